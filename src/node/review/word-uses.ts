import type { Edit } from "../../normalizer/edit.js";
import { fold } from "../../text/alphabet.js";
import { isWordLike } from "../../text/token.js";
import { tokenize } from "../../text/tokenizer.js";

/** One use of a word, with the text on either side. */
export interface Example {
  before: string;
  word: string;
  after: string;
}

export interface Tally {
  count: number;
  examples: Example[];
}

export interface ReadingTally extends Tally {
  /** The sum over its uses. */
  confidence: number;
}

export interface Uses {
  count: number;
  /** The uses that the model changed, by replacement. */
  changes: Map<string, ReadingTally>;
  /** The uses that it left. */
  kept: Tally;
  /** Those of them for which it had a reading too weak to apply, by reading. */
  guesses: Map<string, ReadingTally>;
  /** How often each word comes next. */
  followers: Map<string, number>;
}

interface Span {
  start: number;
  end: number;
}

const EXAMPLES = 3;
const EXAMPLE_REACH = 40;

export function noUses(): Uses {
  const kept = { count: 0, examples: [] };
  return { count: 0, changes: new Map(), kept, guesses: new Map(), followers: new Map() };
}

export function keyOf(written: string): string {
  return fold(written.normalize("NFC")).replace(/\s+/g, " ");
}

/** Counts how a corpus uses each word, and what a model did with it. */
export class WordUses {
  readonly byWord = new Map<string, Uses>();
  /** The number of words in the corpus. */
  size = 0;

  /** `isWatched` picks the pairs of words that are counted as well as the words. */
  constructor(private readonly isWatched: (pair: string) => boolean) {}

  /** `guesses` are the edits that the model makes of the same text at a low cut-off. */
  add(text: string, edits: readonly Edit[], guesses: readonly Edit[]): void {
    const edited = new Uint8Array(text.length);
    for (const edit of edits) {
      const uses = this.of(edit.original);
      uses.count++;
      addReading(uses.changes, text, edit);
      edited.fill(1, edit.start, edit.end);
    }
    const isLeft = ({ start, end }: Span): boolean => !edited.subarray(start, end).includes(1);
    for (const guess of guesses.filter(isLeft)) addReading(this.of(guess.original).guesses, text, guess);

    const addKept = (key: string, span: Span): void => {
      if (!isLeft(span)) return;
      const uses = this.of(key);
      uses.count++;
      addUse(uses.kept, text, span);
    };
    tokenize(text).forEach((token, index, tokens) => {
      if (!isWordLike(token)) return;
      this.size++;
      addKept(token.key, token);
      const next = tokens[index + 1];
      if (!next || !isWordLike(next)) return;
      const { followers } = this.of(token.key);
      followers.set(next.key, (followers.get(next.key) ?? 0) + 1);
      const pair = `${token.key} ${next.key}`;
      if (this.isWatched(pair)) addKept(pair, { start: token.start, end: next.end });
    });
  }

  private of(written: string): Uses {
    const key = this.byWord.has(written) ? written : keyOf(written);
    const uses = this.byWord.get(key) ?? noUses();
    this.byWord.set(key, uses);
    return uses;
  }
}

function addReading(readings: Map<string, ReadingTally>, text: string, edit: Edit): void {
  const target = keyOf(edit.replacement);
  const tally = readings.get(target) ?? { count: 0, confidence: 0, examples: [] };
  readings.set(target, tally);
  tally.confidence += edit.confidence;
  addUse(tally, text, edit);
}

/** The examples are the first few uses that differ in the words beside them, since exports repeat themselves. */
function addUse(tally: Tally, text: string, { start, end }: Span): void {
  tally.count++;
  if (tally.examples.length >= EXAMPLES) return;
  const from = Math.max(0, start - EXAMPLE_REACH);
  const to = end + EXAMPLE_REACH;
  const example = {
    before: from > 0 ? `…${text.slice(from, start).replace(/^[^\s,]*[\s,]*/, "")}` : text.slice(0, start),
    word: text.slice(start, end),
    after:
      to < text.length
        ? `${text
            .slice(end, to)
            .replace(/[^\s,]*$/, "")
            .trimEnd()}…`
        : text.slice(end),
  };
  const gist = ({ before, after }: Example): string =>
    `${before.slice(-6)} ${after.slice(0, 6)}`.toLowerCase();
  if (!tally.examples.some((other) => gist(other) === gist(example))) tally.examples.push(example);
}
