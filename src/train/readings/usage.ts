/** A word or a phrase of a corpus. */
export interface Term {
  /** Token keys joined by spaces. */
  key: string;
  /** Its uses in the corpus and in the clean text. */
  uses: number;
  cleanUses: number;
  /** The shares of its uses, among words in small letters, that are all capitals and that start with one. */
  shouted: number;
  capitalised: number;
  /** For a phrase, the share of its uses that stand alone between punctuation, counting a bit for one free end. */
  wholeness: number;
}

/** A common term that is written in much the same places as a form. */
export interface Peer {
  key: string;
  cosine: number;
}

export interface Likeness {
  cosine: number;
  /** How many common words have a cosine as high. Unlike the cosine, this means the same in any corpus. */
  closer: number;
  /** Mean log of how much likelier the form's neighbours are beside the terms than anywhere, and the reverse. */
  fit: number;
  backFit: number;
}

/** A form's peers, and a measure of how like it some terms are, taken together. */
export interface Surroundings {
  peers: Peer[];
  likenessOf(terms: readonly Term[]): Likeness;
}

/** The words before and after one use of a form, nearest first. */
export type Sides = readonly [before: string[], after: string[]];

/** How a corpus uses its words: a domain's few rows, held whole, or a language's millions, held as vectors. */
export interface Usage {
  /** The number of words in the corpus and in the clean text. */
  readonly size: number;
  readonly cleanSize: number;
  readonly words: ReadonlyMap<string, Term>;
  readonly phrases: ReadonlyMap<string, Term>;
  /** Whether all that is known of the language was learnt from this same corpus. */
  readonly isWholeLanguage: boolean;
  /** Those of an even sample of the form's uses. */
  sidesOf(form: Term): Sides[];
  /** Compares terms by their neighbours, each of which stands for its meaning. */
  comparer(meaningOf: (key: string) => string): (form: Term) => Surroundings;
}

export function termOf({ words, phrases }: Usage, key: string): Term | undefined {
  return words.get(key) ?? phrases.get(key);
}

/** In the corpus and the clean text together. */
export function usesOf(term: Term | undefined): number {
  return term ? term.uses + term.cleanUses : 0;
}

/** How many of a form's uses are looked at. */
export function sampleSize(uses: number): number {
  return Math.min(uses, Math.ceil(4 * Math.sqrt(uses)), 100);
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}
