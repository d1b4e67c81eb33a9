/** Lines are held out in runs, as neighbours often come from one document and share its rare words. */
const RUN_LINES = 200;
const RUNS = 100;
const RANKER_RUNS = [12, 37, 62, 87];
const TEST_RUN = 50;

export enum Part {
  Training,
  /** Kept from the vocabulary and the language model, so that the ranker meets it as it will a user's text. */
  Ranker,
  /** Under a recipe's `holdOut`, kept from everything. */
  Test,
}

/** The part of a file of text that a line is in, counting from 0. */
export function partOfLine(index: number): Part {
  const run = Math.floor(index / RUN_LINES) % RUNS;
  return run === TEST_RUN ? Part.Test : RANKER_RUNS.includes(run) ? Part.Ranker : Part.Training;
}
