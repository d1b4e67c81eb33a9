import { pack, Unpacker } from "../model/packed.js";
import { RESERVED_WORDS, SENTENCE_END, UNKNOWN } from "../model/word-ids.js";
import { LanguageModel } from "./language-model.js";

export const MAX_SPELLING_ALPHABET = 256;

/** A word as a sentence of letters. Letter i of the alphabet has the i-th id after the reserved ones. */
export function lettersAsIds(word: string, alphabet: string): number[] {
  const ids = word.split("").map((letter) => alphabet.indexOf(letter));
  return [...ids.map((index) => (index < 0 ? UNKNOWN : index + RESERVED_WORDS.length)), SENTENCE_END];
}

export function packSpellingModel(alphabet: string, lm: Uint8Array): Uint8Array {
  return pack([Uint16Array.from(alphabet.split(""), (letter) => letter.charCodeAt(0)), lm]);
}

/** An n-gram model of the letters of rare right words, by which a name looks like a word and a typo does not. */
export class SpellingModel {
  private readonly alphabet: string;
  private readonly lm: LanguageModel;

  constructor(bytes: Uint8Array) {
    const arrays = new Unpacker(bytes, "spelling model");
    const alphabet = arrays.next(Uint16Array);
    arrays.check(alphabet.length <= MAX_SPELLING_ALPHABET);
    this.alphabet = String.fromCharCode(...alphabet);
    this.lm = new LanguageModel(arrays.next(Uint8Array));
  }

  /** The cost of the word's letters and of its end. */
  cost(word: string): number {
    return this.lm.sentenceCost(lettersAsIds(word, this.alphabet));
  }
}
