import { rarityOf } from "../../candidates/reading.js";
import { LonghandError } from "../../errors.js";
import { toCost, toNats } from "../../model/cost.js";
import { UNKNOWN } from "../../model/word-ids.js";
import { fold } from "../../text/alphabet.js";
import { PLAINEST_WORD } from "../genre.js";
import { contextKey, EDGE_KEY } from "../neighbours.js";
import { EntryField, MAX_TOPICS, NO_ENTRY } from "../table.js";
import type { Pack } from "./contents.js";
import type { Entries } from "./entries.js";
import type { Pairs } from "./pairs.js";

const WORD_OR_MARK = /[\p{L}\p{M}\p{N}]+(?:['./-][\p{L}\p{M}\p{N}]+)*|[.!?,;:]/gu;
/** A trade's customers use its words too, so those say little for a note. In nats. */
const TERSEST_WORD = 0.5;
/** A topic's own counts are mixed with this many words that are drawn from all topics. */
const POOLED_WORDS = 600;
/** A word that was seen this often has half of its say about topics. */
const TRUSTED_USES = 1.5;
/** No topic counts for more words than this, so that one large source does not drown the rest. */
const LARGEST_TOPIC = 12_000;

const keyOf = (word: string): string =>
  ".!?".includes(word) ? EDGE_KEY : ",;:".includes(word) ? "," : contextKey(word);

/** A note's words and marks as phrasing knows them, between two edges. */
export function wordsOf(text: string): string[] {
  const words = [EDGE_KEY, ...(fold(text).match(WORD_OR_MARK) ?? []).map(keyOf)];
  return words.at(-1) === EDGE_KEY ? words : [...words, EDGE_KEY];
}

/** What a pack's notes and pairs say of its words: their neighbours, their topics and how terse they are. */
export class Phrasing {
  /** The number of words in all. */
  words = 0;
  private readonly topics = new Map<string, number>();
  private readonly sizes: number[] = [];
  /** Each word's count under each topic. */
  private readonly counts = new Map<number, number[]>();

  constructor(
    { notes, pairs: counted }: Pack,
    private readonly entries: Entries,
    private readonly pairs: Pairs,
  ) {
    const totals = new Map<string, number>();
    for (const [topic] of notes) totals.set(topic, 0);
    for (const [topic, , , count] of counted) totals.set(topic, (totals.get(topic) ?? 0) + count);
    if (totals.size > MAX_TOPICS) throw new LonghandError("LIMIT", `a pack has at most ${MAX_TOPICS} topics`);
    for (const topic of totals.size > 0 ? totals.keys() : [""])
      this.topics.set(topic, this.sizes.push(0) - 1);

    for (const [topic, text] of notes) {
      const words = wordsOf(text).map((word) => entries.addReading(word));
      for (let at = 1; at < words.length; at++) this.add(topic, words[at - 1], words[at], 1);
    }
    for (const row of counted) {
      const weight = Math.min(1, LARGEST_TOPIC / (totals.get(row[0]) as number));
      this.add(row[0], entries.addReading(fold(row[1])), entries.addReading(fold(row[2])), weight * row[3]);
    }
  }

  get topicCount(): number {
    return this.sizes.length;
  }

  /** A word's share of the phrasing, with each topic weighed alike. */
  shareOf(entry: number): number {
    const counts = this.counts.get(entry);
    if (!counts) return 0;
    let share = 0;
    for (let topic = 0; topic < counts.length; topic++)
      share += counts[topic] / (this.sizes[topic] + POOLED_WORDS);
    return share / counts.length;
  }

  /** Sets every entry's Terseness and Topics, and returns the rows of topic costs. */
  describe(): Int32Array {
    const { entries, sizes } = this;
    const costs = new Int32Array((this.counts.size + 1) * sizes.length);
    let row = 0;
    for (const [entry, counts] of this.counts) {
      row += sizes.length;
      entries.set(entry, EntryField.Topics, row);
      const share = this.shareOf(entry);
      const uses = counts.reduce((sum, count) => sum + count);
      const trust = uses / (uses + TRUSTED_USES);
      for (let topic = 0; topic < sizes.length; topic++) {
        const lift = (counts[topic] / share + POOLED_WORDS) / (sizes[topic] + POOLED_WORDS);
        costs[row + topic] = toCost(-Math.log(trust * lift + 1 - trust));
      }
    }
    for (let entry = 1; entry < entries.size; entry++) {
      const first = entries.get(entry, EntryField.First);
      const last = entries.get(entry, EntryField.Last);
      if (first === entry) entries.set(entry, EntryField.Terseness, this.tersenessOf(entry));
      else if (first !== NO_ENTRY) {
        const rarer = this.shareOf(first) < this.shareOf(last) ? first : last;
        entries.set(entry, EntryField.Topics, entries.get(rarer, EntryField.Topics));
      }
    }
    return costs;
  }

  private tersenessOf(entry: number): number {
    const id = this.entries.get(entry, EntryField.Id);
    const expected = id === UNKNOWN ? 0 : this.words * Math.exp(-toNats(rarityOf(this.entries.lexicon, id)));
    const odds = Math.log((this.words * this.shareOf(entry) + 1) / (expected + 1));
    return Math.max(-PLAINEST_WORD, toCost(Math.min(TERSEST_WORD, odds)));
  }

  private add(name: string, first: number, second: number, count: number): void {
    const topic = this.topics.get(name) as number;
    let counts = this.counts.get(second);
    if (!counts) {
      counts = this.sizes.map(() => 0);
      this.counts.set(second, counts);
    }
    counts[topic] += count;
    this.sizes[topic] += count;
    this.words += count;
    this.pairs.addWithEndings(first, second, count);
  }
}
