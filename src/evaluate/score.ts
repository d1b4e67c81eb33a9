import { type GoldSentence, isKnown } from "../text/gold-sentence.js";

/** Counts of tokens. Those for precision and recall are W-NUT 2015's, and those for ERR are MultiLexNorm's. */
export interface Counts {
  tokens: number;
  /** In lower case, and leaving out blanks: changes that the gold has, that were made, and that agree. */
  needed: number;
  changed: number;
  correct: number;
  /** With blanks, and case unless it is ignored: tokens that were wrong, those put right, and right ones changed. */
  wrong: number;
  mended: number;
  harmed: number;
}

/** In percent. */
export interface Metrics {
  precision: number;
  recall: number;
  f1: number;
  /** Error reduction rate: (mended - harmed) / wrong. */
  err: number;
}

export type Score = Metrics & Counts;

export function emptyCounts(): Counts {
  return { tokens: 0, needed: 0, changed: 0, correct: 0, wrong: 0, mended: 0, harmed: 0 };
}

export function countToken(
  counts: Counts,
  input: string,
  gold: string,
  predicted: string,
  ignoreCase: boolean,
): void {
  const lower = [input.toLowerCase(), gold.toLowerCase(), predicted.toLowerCase()];
  counts.tokens++;
  if (lower[1] !== lower[0] && gold !== "") counts.needed++;
  if (lower[2] !== lower[0] && predicted !== "") {
    counts.changed++;
    if (lower[2] === lower[1]) counts.correct++;
  }
  const [before, right, after] = ignoreCase ? lower : [input, gold, predicted];
  if (right !== before) {
    counts.wrong++;
    if (after === right) counts.mended++;
  } else if (after !== before) {
    counts.harmed++;
  }
}

const percent = (part: number, whole: number): number => (whole === 0 ? 0 : (100 * part) / whole);

export function toScore(counts: Counts): Score {
  return {
    precision: percent(counts.correct, counts.changed),
    recall: percent(counts.correct, counts.needed),
    f1: percent(2 * counts.correct, counts.changed + counts.needed),
    err: percent(counts.mended - counts.harmed, counts.wrong),
    ...counts,
  };
}

export function countSentence(
  { input, output }: GoldSentence,
  predicted: readonly string[],
  ignoreCase: boolean,
): Counts {
  const counts = emptyCounts();
  input.forEach((token, index) => {
    if (isKnown(token, output[index])) countToken(counts, token, output[index], predicted[index], ignoreCase);
  });
  return counts;
}

export function sumCounts(parts: readonly Counts[]): Counts {
  const sum = emptyCounts();
  for (const part of parts) {
    sum.tokens += part.tokens;
    sum.needed += part.needed;
    sum.changed += part.changed;
    sum.correct += part.correct;
    sum.wrong += part.wrong;
    sum.mended += part.mended;
    sum.harmed += part.harmed;
  }
  return sum;
}

/** Scores one predicted form for each token of each sentence. */
export function score(
  sentences: readonly GoldSentence[],
  predictions: readonly (readonly string[])[],
  { ignoreCase = false } = {},
): Score {
  return toScore(
    sumCounts(sentences.map((sentence, at) => countSentence(sentence, predictions[at], ignoreCase))),
  );
}
