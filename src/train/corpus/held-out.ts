/** Lines are set aside in runs, as neighbours often come from one document and share its rare words. */
const RUN_LINES = 200;
const RUNS = 100;
const DRILL_RUNS = [12, 37, 62, 87];
const TEST_RUN = 50;
const TYPOS_ONE_IN = 12;

export enum Part {
  Training,
  /** Kept from the vocabulary and the language model, so that the ranker meets it as it will a user's text. */
  Drill,
  /** Under a recipe's `holdOut`, kept from everything. */
  Test,
}

/** The part of a file of clean text that a line is in, counting from 0. */
export function partOfLine(index: number): Part {
  const run = Math.floor(index / RUN_LINES) % RUNS;
  return run === TEST_RUN ? Part.Test : DRILL_RUNS.includes(run) ? Part.Drill : Part.Training;
}

/** Whether a recipe's `holdOut` keeps this misspelling of its first list out of all its lists. */
export function isHeldOutTypo(noisy: string): boolean {
  let hash = 0x811c9dc5;
  for (let index = 0; index < noisy.length; index++)
    hash = Math.imul(hash ^ noisy.charCodeAt(index), 0x01000193);
  return (hash >>> 8) % TYPOS_ONE_IN === 0;
}
