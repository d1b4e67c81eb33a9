import type { BackendName } from "../../backend.js";
import { dot, type Vectors } from "../../embeddings/vectors.js";
import type { Language } from "../../text/language.js";
import type { Corpus } from "../corpus/corpus.js";
import type { WordList } from "../corpus/word-list.js";
import type { Phrase } from "./phrases.js";

export interface Machine {
  backend: BackendName;
  threads: number;
}

export interface ListedCorpus {
  corpus: Corpus;
  list: WordList;
}

/** All that is known of a corpus before any pair is found. Ids past the corpus's words are phrases. */
export interface Study extends ListedCorpus {
  phrases: readonly Phrase[];
  /** Of length 1, or zero for a word with too few uses. */
  vectors: Vectors;
  language: Language;
  /** The lexical similarity of each [noisy, canonical]. */
  measure(pairs: readonly [string, string][]): number[];
  machine: Machine;
}

export function cosineOf({ vectors: { data, dim } }: Study, a: number, b: number): number {
  return dot(data, a * dim, data, b * dim, dim);
}

export function phraseOf({ corpus, phrases }: Study, id: number): Phrase | undefined {
  return id < corpus.words.length ? undefined : phrases[id - corpus.words.length];
}

export function textOf(study: Study, id: number): string {
  return phraseOf(study, id)?.text ?? study.corpus.words[id];
}

export function countOf(study: Study, id: number): number {
  return phraseOf(study, id)?.count ?? study.corpus.usage[id].noisy + study.corpus.usage[id].clean;
}

/** ln(rate in noisy text / rate in clean text), which is 0 where there is too little to tell. */
export function noisinessOf({ corpus }: ListedCorpus, id: number): number {
  const { noisy, clean } = corpus.usage[id];
  const expected = (noisy * corpus.cleanWords) / (corpus.noisyWords || 1);
  return Math.log((expected + 1) / (clean + 1));
}
