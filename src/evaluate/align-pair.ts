import { fold } from "../text/alphabet.js";
import { type GoldSentence, UNKNOWN_FORM } from "../text/gold-sentence.js";
import { isWordLike, MAX_WORD_LENGTH, TokenClass } from "../text/token.js";
import { tokenize } from "../text/tokenizer.js";

interface Piece {
  start: number;
  end: number;
  key: string;
  /** Words and numbers may be respelt. Punctuation, links and code only match themselves. */
  isWord: boolean;
}

/** The cheapest alignment of some first pieces of each side, by its last step. */
interface Path {
  cost: number;
  /** How many pieces of each side the last step takes. */
  forms: number;
  words: number;
  before?: Path;
}

/** Shorthand drops letters freely, but seldom a word's first, and seldom adds any. */
const LETTER = { changed: 1, added: 1, repeated: 0.1, dropped: 0.15, droppedFirst: 0.7 };
/** `skipped` is for a word inside a phrase that has no letter in its short form, as "not" in "idk". */
const STEP = { change: 0.2, join: 0.5, skipped: 0.4, insertion: 0.6, deletion: 0.5, mark: 0.3 };
/** A word that is cut in two is seldom misspelt as well, so its letters count for more. */
const MERGED_LETTERS = 2;
const MOST_WORDS = 8;
const MOST_MERGED = 3;
/** A path this far behind the best is given up, which keeps the time linear. */
const BEAM = 20;

function piecesOf(text: string): Piece[] {
  return tokenize(text).map((token) => ({
    start: token.start,
    end: token.end,
    key: fold(text.slice(token.start, token.end)),
    isWord:
      (isWordLike(token) || token.class === TokenClass.Number) && token.end - token.start <= MAX_WORD_LENGTH,
  }));
}

const insertionCost = ({ key, isWord }: Piece): number =>
  isWord ? STEP.insertion + LETTER.dropped * key.length : STEP.mark;

const deletionCost = ({ key, isWord }: Piece): number =>
  isWord ? STEP.deletion * (2 + key.length) : STEP.mark;

/** Given the cost of each start of `form` so far, the costs once `word` has taken at least one letter more. */
function spell(form: string, word: string, before: readonly number[]): number[] {
  const extra = (at: number): number => (form[at] === form[at - 1] ? LETTER.repeated : LETTER.added);
  let untouched = before;
  let costs = before.map(() => Infinity);
  const from = (at: number): number => Math.min(costs[at], untouched[at]);
  for (let at = 0; at < form.length; at++) costs[at + 1] = from(at) + extra(at);
  for (let index = 0; index < word.length; index++) {
    const drop = index === 0 ? LETTER.droppedFirst : LETTER.dropped;
    const next = [Infinity];
    for (let at = 0; at < form.length; at++) {
      const written = from(at) + (form[at] === word[index] ? 0 : LETTER.changed);
      next.push(Math.min(written, costs[at + 1] + drop, next[at] + extra(at)));
    }
    costs = next;
    untouched = untouched.map((cost) => cost + drop);
  }
  return costs;
}

/** What it costs to read `form` as the first one, two and more of `words`. */
function readingCosts(form: string, words: readonly Piece[]): number[] {
  let costs: number[] = Array.from({ length: form.length + 1 }, (_, at) =>
    at === 0 ? STEP.change : Infinity,
  );
  return words.map(({ key }, index) => {
    const spelt = spell(form, key, costs);
    const skip = index === 0 ? Infinity : STEP.skipped + LETTER.dropped * key.length;
    costs = spelt.map((cost, at) => Math.min(cost, costs[at] + skip));
    return spelt[form.length];
  });
}

/** Up to `most` words that stand together from `first` on, with any marks that `form` holds, as "a / b" for "a/b". */
function wordsFrom(pieces: readonly Piece[], first: number, most: number, form = ""): Piece[] {
  const next = pieces.slice(first, first + most);
  const end = next.findIndex(({ key, isWord }, at) => !isWord && (at === 0 || !form.includes(key)));
  return end < 0 ? next : next.slice(0, end);
}

/** Each way to go on from two places: how many pieces it takes of each side, and its cost. */
function* stepsFrom(
  input: Piece[],
  at: number,
  expected: Piece[],
  to: number,
): Generator<[number, number, number]> {
  if (at < input.length && input[at].key === expected[to]?.key) yield [1, 1, 0];
  if (at < input.length) yield [1, 0, deletionCost(input[at])];
  const forms = wordsFrom(input, at, MOST_MERGED);
  const words = wordsFrom(expected, to, MOST_WORDS, forms[0]?.key);
  // A word that stands on both sides is no part of a change: the words beside it were added or taken out.
  if (forms.length === 0 || words.length === 0 || forms[0].key === words[0].key) return;
  const [single, ...phrases] = readingCosts(forms[0].key, words);
  yield [1, 1, Math.min(single, deletionCost(forms[0]) + insertionCost(words[0]) - LETTER.repeated)];
  for (const [index, cost] of phrases.entries()) {
    if (words[index + 1].key !== forms[0].key) yield [1, index + 2, cost];
  }
  for (let count = 2; count <= forms.length && forms[count - 1].key !== words[0].key; count++) {
    const joined = forms.slice(0, count).reduce((text, { key }) => text + key, "");
    yield [count, 1, MERGED_LETTERS * readingCosts(joined, [words[0]])[0] + STEP.join * (count - 1)];
  }
}

function bestPath(input: Piece[], expected: Piece[]): Path {
  const rows = Array.from({ length: input.length + 1 }, () => new Map<number, Path>());
  const offer = (
    at: number,
    to: number,
    before: Path,
    [forms, words, cost]: [number, number, number],
  ): void => {
    const path = { cost: before.cost + cost, forms, words, before };
    if (path.cost < (rows[at + forms].get(to + words)?.cost ?? Infinity))
      rows[at + forms].set(to + words, path);
  };
  rows[0].set(0, { cost: 0, forms: 0, words: 0 });
  rows.forEach((row, at) => {
    const isLast = at === input.length;
    const limit = isLast ? Infinity : Math.min(...Array.from(row.values(), ({ cost }) => cost)) + BEAM;
    for (let to = Math.min(...row.keys()), seen = 0; seen < row.size; to++) {
      const path = row.get(to);
      if (path) seen++;
      if (!path || path.cost > limit) continue;
      if (to < expected.length) offer(at, to, path, [0, 1, insertionCost(expected[to])]);
      for (const step of stepsFrom(input, at, expected, to)) offer(at, to, path, step);
    }
    if (!isLast) row.clear();
  });
  return rows[input.length].get(expected.length) as Path;
}

/**
 * Finds what each token of a sentence became in its corrected copy. A normalizer keeps a writer's words and
 * punctuation, so added words and changed punctuation are passed over, and a word that was taken out is unknown.
 */
export function alignPair(text: string, corrected: string): GoldSentence {
  const [pieces, expected] = [piecesOf(text), piecesOf(corrected)];
  const input = pieces.map(({ start, end }) => text.slice(start, end));
  const gaps = [...pieces, undefined].map((piece, at) => text.slice(pieces[at - 1]?.end ?? 0, piece?.start));
  if (text === corrected) return { input, output: [...input], gaps };
  const output = input.map(() => "");
  const droppedDots: number[] = [];
  let [at, to] = [pieces.length, expected.length];
  for (let path = bestPath(pieces, expected); path.before; path = path.before) {
    at -= path.forms;
    to -= path.words;
    if (path.forms === 0) continue;
    if (path.words === 0 && input[at] === "." && gaps[at] === "") droppedDots.push(at);
    if (path.words === 0) output[at] = /[\p{L}\p{N}]/u.test(input[at]) ? UNKNOWN_FORM : input[at];
    else if (input[at].replaceAll("’", "'") === writtenAt(to, path.words).replaceAll("’", "'"))
      output[at] = input[at];
    else output[at] = writtenAt(to, path.words);
  }
  // A short form's dot may go with it: "dept. head".
  for (const dot of droppedDots) if (output[dot - 1] !== input[dot - 1]) output[dot] = UNKNOWN_FORM;
  return { input, output, gaps };

  function writtenAt(first: number, count: number): string {
    return corrected.slice(expected[first].start, expected[first + count - 1].end).replace(/\s+/g, " ");
  }
}
