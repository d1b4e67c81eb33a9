import { SENTENCE_END, UNKNOWN } from "../../model/word-ids.js";
import { type Batch, detached, textAt } from "../../text/batch.js";
import { isWordLike, LetterCase, type Token, TokenClass } from "../../text/token.js";
import { tokenize } from "../../text/tokenizer.js";

/** What is counted of each word. */
export enum Tally {
  Noisy,
  Clean,
  /** Uses in mid-sentence in lines whose case tells something, and how they were written. */
  Cased,
  Capitalised,
  Shouted,
  /** 1 if it is in the word list. */
  Listed,
}
export const TALLIES = 6;

/** A line of this many words, under a third of them listed, is taken for another language. */
const FOREIGN_WORDS = 6;

/** Numbers the words of a corpus as they come, and counts how each is used. */
export class Census {
  private readonly ids = new Map<string, number>();
  private readonly words: string[] = [];
  private readonly counts: number[] = [];
  private readonly hasList: boolean;

  /**
   * `fixed` are numbered first, in order, and `listed` next. With none listed, no line is foreign. Types past the
   * first `maxTypes` are read as unknown.
   */
  constructor(
    fixed: Batch,
    listed: Batch,
    private readonly maxTypes: number,
  ) {
    this.hasList = listed.ends.length > 0;
    for (const index of fixed.ends.keys()) this.idOf(textAt(fixed, index));
    for (const index of listed.ends.keys())
      this.counts[this.idOf(textAt(listed, index)) * TALLIES + Tally.Listed] = 1;
  }

  /** The batch's sentences as ids, without those that have no word or seem to be in another language. */
  read(batch: Batch, clean: boolean): Uint32Array {
    const block: number[] = [];
    for (const index of batch.ends.keys()) {
      const tokens = tokenize(textAt(batch, index));
      const ids = tokens.map((token) => this.idOf(token.key));
      const words = tokens.filter(isWordLike).length;
      let listed = 0;
      for (const id of ids) {
        this.counts[id * TALLIES + (clean ? Tally.Clean : Tally.Noisy)]++;
        listed += this.counts[id * TALLIES + Tally.Listed];
      }
      this.countCase(tokens, ids, words);
      if (words === 0 || (this.hasList && words >= FOREIGN_WORDS && 3 * listed < words)) continue;
      for (const id of ids) block.push(id);
      block.push(SENTENCE_END);
    }
    return Uint32Array.from(block);
  }

  /** TALLIES numbers for each id. */
  tallies(): Float64Array {
    return Float64Array.from(this.counts);
  }

  word(id: number): string {
    return this.words[id];
  }

  close(): void {}

  /** A line with no capitals, or with one on most words, says nothing about which words are names. */
  private countCase(tokens: readonly Token[], ids: readonly number[], words: number): void {
    const capitals = tokens.filter((token) => token.case !== LetterCase.Lower).length;
    if (capitals === 0 || 5 * capitals > 3 * words) return;
    let opening = true;
    tokens.forEach((token, index) => {
      if (token.class === TokenClass.Stop) opening = true;
      if (!isWordLike(token)) return;
      if (!opening) {
        const at = ids[index] * TALLIES;
        this.counts[at + Tally.Cased]++;
        if (token.case !== LetterCase.Lower)
          this.counts[at + (token.case === LetterCase.Upper ? Tally.Shouted : Tally.Capitalised)]++;
      }
      opening = false;
    });
  }

  private idOf(key: string): number {
    const known = this.ids.get(key);
    if (known !== undefined) return known;
    if (this.words.length >= this.maxTypes) return UNKNOWN;
    const word = detached(key);
    this.ids.set(word, this.words.length);
    for (let tally = 0; tally < TALLIES; tally++) this.counts.push(0);
    return this.words.push(word) - 1;
  }
}
