import { host } from "../host.js";

/** Work that yields every few milliseconds, so that it can run at once or share the event loop. */
export type Steps<Result> = Generator<void, Result, void>;

/** A step reads about this many characters. */
export const STEP_LENGTH = 1 << 14;

export function runAtOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export async function runInTurns<Result>(steps: Steps<Result>): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await host().nextTurn();
  }
}
