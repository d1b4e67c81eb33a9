import { rarityOf } from "../candidates/reading.js";
import { addLogs, either, NEVER, toCost } from "../model/cost.js";
import type { Lexicon } from "../model/lexicon.js";
import type { Word } from "./chain.js";
import { EntryField, type LayerTable, LayerValue, NO_ENTRY } from "./table.js";

/** The log-odds that a line is a terse note before its words are seen, given that a pack was asked for. */
export const TERSE_PRIOR = toCost(1.5);
/** Ordinary text has a trade's shorthand too, at this part of its rate in notes, and notes have ordinary words. */
export const MOST_PROSE = toCost(8);
export const MOST_TERSE = toCost(4);
/** No one word speaks more against a note. */
export const PLAINEST_WORD = toCost(1.5);

/** What kind of line a pack is reading: how terse it is, and which of the pack's topics it is about. */
export class Genre {
  private terseness = TERSE_PRIOR;
  /** The cost of each topic. */
  private readonly topics: number[];

  constructor(
    private readonly table: LayerTable,
    private readonly lexicon: Lexicon,
  ) {
    this.topics = new Array(table.values[LayerValue.Topics]).fill(0);
  }

  /** Takes a word as it was written. One that the phrasing lacks speaks against a note if it is common. */
  hearStyle({ id, entry }: Word): void {
    const { table } = this;
    if (entry !== NO_ENTRY) this.terseness += table.field(entry, EntryField.Terseness);
    else {
      const expected = table.values[LayerValue.Words] - rarityOf(this.lexicon, id);
      this.terseness -= Math.min(PLAINEST_WORD, addLogs(0, expected));
    }
  }

  /** Takes a word or reading that is not in doubt. */
  hearTopic(entry: number): void {
    for (const topic of this.topics.keys()) this.topics[topic] += this.table.topicCost(entry, topic);
  }

  /** The log-odds that the line is a note, by all its words but this one. */
  terseWithout(entry: number): number {
    const odds = this.terseness - this.table.field(entry, EntryField.Terseness);
    return Math.max(-MOST_PROSE, Math.min(MOST_TERSE, odds));
  }

  /** -ln(how much likelier the line's topics make an entry). */
  topicCost(entry: number): number {
    if (this.topics.length === 0) return 0;
    const least = Math.min(...this.topics);
    let [all, joint] = [NEVER, NEVER];
    this.topics.forEach((cost, topic) => {
      all = either(all, cost - least);
      joint = either(joint, cost - least + this.table.topicCost(entry, topic));
    });
    return joint - all;
  }
}
