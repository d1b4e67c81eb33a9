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

export interface Uses {
  count: number;
  /** For each replacement that the model made: how often, and the sum of its confidences. */
  changes: Map<string, { count: number; confidence: number }>;
  examples: Example[];
  changedExamples: Example[];
  /** How often each word comes next. */
  followers: Map<string, number>;
}

const EXAMPLES = 3;
const EXAMPLE_REACH = 48;

/** Counts how a corpus uses each word, and what a model did with it. */
export class WordUses {
  readonly byWord = new Map<string, Uses>();
  /** The number of words in the corpus. */
  size = 0;

  /** `isWatched` picks the pairs of words that are counted as well as the words. */
  constructor(
    private readonly isWatched: (pair: string) => boolean,
    private readonly tokenizer: number,
  ) {}

  add(text: string, edits: readonly Edit[]): void {
    const tokens = tokenize(text, this.tokenizer);
    const counted = new Set<string>();
    const count = (key: string, start: number, end: number): Uses => {
      const uses = this.of(key);
      if (!counted.has(`${start} ${end}`)) uses.count++;
      addExample(uses.examples, text, start, end);
      return uses;
    };
    for (const { original, replacement, confidence, start, end } of edits) {
      const { changes, changedExamples } = count(keyOf(original), start, end);
      const change = changes.get(keyOf(replacement)) ?? { count: 0, confidence: 0 };
      changes.set(keyOf(replacement), {
        count: change.count + 1,
        confidence: change.confidence + confidence,
      });
      addExample(changedExamples, text, start, end);
      counted.add(`${start} ${end}`);
    }
    tokens.forEach((token, index) => {
      if (!isWordLike(token)) return;
      this.size++;
      const { followers } = count(token.key.normalize("NFC"), token.start, token.end);
      const next = tokens[index + 1];
      if (!next || !isWordLike(next)) return;
      followers.set(next.key, (followers.get(next.key) ?? 0) + 1);
      const pair = `${token.key} ${next.key}`;
      if (this.isWatched(pair)) count(pair, token.start, next.end);
    });
  }

  private of(key: string): Uses {
    let uses = this.byWord.get(key);
    if (!uses) {
      uses = { count: 0, changes: new Map(), examples: [], changedExamples: [], followers: new Map() };
      this.byWord.set(key, uses);
    }
    return uses;
  }
}

function keyOf(written: string): string {
  return fold(written.normalize("NFC")).replace(/\s+/g, " ");
}

/** Keeps the first few uses that differ in the words beside them, since exports repeat themselves. */
function addExample(examples: Example[], text: string, start: number, end: number): void {
  if (examples.length >= EXAMPLES) return;
  const from = Math.max(0, start - EXAMPLE_REACH);
  const to = end + EXAMPLE_REACH;
  const example = {
    before: from > 0 ? `…${text.slice(from, start).replace(/^\S*/, "")}` : text.slice(0, start),
    word: text.slice(start, end),
    after: to < text.length ? `${text.slice(end, to).replace(/\S*$/, "")}…` : text.slice(end),
  };
  const gist = ({ before, after }: Example): string =>
    `${before.slice(-6)} ${after.slice(0, 6)}`.toLowerCase();
  if (!examples.some((other) => gist(other) === gist(example))) examples.push(example);
}
