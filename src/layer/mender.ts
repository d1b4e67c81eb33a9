import type { Form } from "../candidates/proposer.js";
import type { Tables } from "../candidates/tables.js";
import { Channel } from "../channel/channel.js";
import { DropSearch } from "../channel/drop-search.js";
import type { FoundWord, SearchOptions } from "../channel/shortlist.js";
import { WordSearch } from "../channel/word-search.js";
import { WordTrie } from "../channel/word-trie.js";
import { either, toCost } from "../model/cost.js";
import { detached } from "../text/batch.js";
import { EntryField, EntryFlag, type LayerTable } from "./table.js";

/** A word of the layer that a form may be, and the log-odds of keeping the form against that. */
export interface Mending {
  entry: number;
  cost: number;
}

/** A shorter form is one slip from too many words. */
export const SHORTEST_MENDED = 4;
/** That a word is mistyped, and that a word of a terse note is shortened in a way that no list holds. */
export const MISTYPED_COST = toCost(2.5);
export const SHORTENED_COST = toCost(3);
/** Any one slip is near, and so are two likely ones. */
export const NEAR_COST = toCost(10);
/** No word of a layer costs more. */
export const RAREST_WORD = toCost(11);
/** A word that is this far behind keeping the form is not proposed. */
export const MENDING_DOUBT = toCost(2);
export const MENDING_BEAM = toCost(4);
export const MOST_MENDINGS = 4;
export const MENDING_BUDGET = 300;
export const MENDER_CACHE = 1 << 16;

/** Searches a layer's words for what an unlisted form may be. */
export class Mender {
  private readonly typos: WordSearch | undefined;
  private readonly drops: DropSearch | undefined;
  private readonly found = new Map<string, Mending[]>();

  constructor(
    private readonly table: LayerTable,
    { drops }: Tables,
  ) {
    if (table.trie.length === 0) return;
    const trie = new WordTrie(table.trie);
    this.typos = new WordSearch(new Channel(table.channel), trie);
    if (drops && table.isPack) this.drops = new DropSearch(drops.drops, trie);
  }

  /** A form with a digit is a code, and one slip from its neighbours in a catalogue. */
  mendingsOf({ text, own }: Form): Mending[] {
    if (!this.typos || text.length < SHORTEST_MENDED || /[0-9]/.test(text)) return [];
    let mendings = this.found.get(text);
    if (mendings) return mendings;
    mendings = [];
    this.add(mendings, this.typos.find(text, optionsFor(own - MISTYPED_COST)), MISTYPED_COST - own, true);
    if (this.drops)
      this.add(
        mendings,
        this.drops.find(text, optionsFor(own - SHORTENED_COST)),
        SHORTENED_COST - own,
        false,
      );
    if (this.found.size >= MENDER_CACHE) this.found.clear();
    this.found.set(detached(text), mendings);
    return mendings;
  }

  private add(mendings: Mending[], words: readonly FoundWord[], offset: number, isTypo: boolean): void {
    for (const { id: entry, cost: channel } of words) {
      if (channel > NEAR_COST || (!isTypo && this.table.has(entry, EntryFlag.Own))) continue;
      const cost = offset + channel + this.table.field(entry, EntryField.Rarity);
      const same = mendings.find((mending) => mending.entry === entry);
      if (same) same.cost = either(same.cost, cost);
      else mendings.push({ entry, cost });
    }
  }
}

function optionsFor(evenCost: number): SearchOptions {
  const maxCost = Math.min(evenCost + MENDING_DOUBT, RAREST_WORD + NEAR_COST);
  return { limit: MOST_MENDINGS, beam: MENDING_BEAM, maxCost, budget: MENDING_BUDGET };
}
