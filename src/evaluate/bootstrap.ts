import { Random } from "../random.js";
import { type Counts, type Metrics, sumCounts, toScore } from "./score.js";

export type Intervals = Record<keyof Metrics, [low: number, high: number]>;

const RESAMPLES = 1000;
const SEED = 1;

/** 95% percentile intervals, from the counts of each sentence drawn with replacement. */
export function bootstrap(sentences: readonly Counts[]): Intervals {
  const random = new Random(SEED);
  const scores = Array.from({ length: RESAMPLES }, () =>
    toScore(sumCounts(sentences.map(() => sentences[random.below(sentences.length)]))),
  );
  const interval = (metric: keyof Metrics): [number, number] => {
    const sorted = Float64Array.from(scores, (score) => score[metric]).sort();
    return [sorted[0.025 * RESAMPLES], sorted[0.975 * RESAMPLES - 1]];
  };
  return {
    precision: interval("precision"),
    recall: interval("recall"),
    f1: interval("f1"),
    err: interval("err"),
  };
}
