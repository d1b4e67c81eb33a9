import { rarityOf } from "../candidates/reading.js";
import type { Tables } from "../candidates/tables.js";
import { either, NEVER, toCost } from "../model/cost.js";
import { UNKNOWN } from "../model/word-ids.js";
import { EntryField, type LayerTable, NO_ENTRY } from "./table.js";

/** A word as the model and the layer know it. */
export interface Word {
  id: number;
  entry: number;
  ending: number;
}

/** One way to read a place. */
export interface Link {
  first: Word;
  last: Word;
  /** -ln(its weight before its neighbours are heard). */
  cost: number;
  /** Set by `Chain.weigh`: the costs of the ways to reach it, itself included, and to go on from it. */
  forward: number;
  backward: number;
}

/** In 16ths. Under a pack the text is unlike what the model's language model saw, which then counts for less. */
export const GENERAL_WEIGHT = 11;
export const ENDING_WEIGHT = 6;
/** No one pair of words counts for more by the model's language model. */
export const MOST_LIFT = toCost(8);

const weighed = (cost: number, sixteenths: number): number => Math.trunc((cost * sixteenths) / 16);

/**
 * Weighs the readings of neighbouring places together. A share already says how common a reading is, so context
 * adds only its lift: P(word | the word before) / P(word).
 */
export class Chain {
  constructor(
    private readonly table: LayerTable,
    private readonly tables: Tables,
  ) {}

  /** Sums over all ways to take one link of each place, between two words. */
  weigh(before: Word, places: readonly (readonly Link[])[], after: Word): void {
    places.forEach((links, place) => {
      for (const link of links) {
        let cost = place === 0 ? this.cost(before, link.first) : NEVER;
        for (const earlier of places[place - 1] ?? [])
          cost = either(cost, earlier.forward + this.cost(earlier.last, link.first));
        link.forward = cost + link.cost;
      }
      const least = Math.min(...links.map(({ forward }) => forward));
      for (const link of links) link.forward -= least;
    });
    for (let place = places.length - 1; place >= 0; place--) {
      for (const link of places[place]) {
        link.backward = place === places.length - 1 ? this.cost(link.last, after) : NEVER;
        for (const later of places[place + 1] ?? [])
          link.backward = either(
            link.backward,
            this.cost(link.last, later.first) + later.cost + later.backward,
          );
      }
      const least = Math.min(...places[place].map(({ backward }) => backward));
      for (const link of places[place]) link.backward -= least;
    }
  }

  /** -ln(lift): by the phrasing's own pair, or else by the model's language model and the words' endings. */
  private cost(a: Word, b: Word): number {
    const { table } = this;
    let general = this.generalCost(a.id, b.id);
    if (table.isPack) {
      const endings =
        this.phrased(a.entry, b.ending, EntryField.EndingBackoff) +
        this.phrased(a.ending, b.entry, EntryField.Backoff);
      general = weighed(general, GENERAL_WEIGHT) + weighed(endings, ENDING_WEIGHT);
    }
    return either(table.pairCost(a.entry, b.entry), table.field(a.entry, EntryField.Backoff) + general);
  }

  private phrased(first: number, second: number, backoff: EntryField): number {
    if (second === NO_ENTRY) return 0;
    return either(this.table.pairCost(first, second), this.table.field(first, backoff));
  }

  /** A smoothed model's cost with no context counts a word's contexts, not its uses, so the lexicon's is used. */
  private generalCost(first: number, second: number): number {
    const { lm, lexicon } = this.tables;
    if (!lm) return 0;
    const word = lm.knows(second) ? second : UNKNOWN;
    const cost = lm.cost(lm.empty, word) - lm.pairLift(first, word) - rarityOf(lexicon, word);
    return Math.max(-MOST_LIFT, Math.min(MOST_LIFT, cost));
  }
}
