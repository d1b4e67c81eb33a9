import { warn } from "./print.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs long work that Ctrl-C and its like abort. The process then says so, and ends by that signal. */
export async function untilInterrupted<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const abort = (name: NodeJS.Signals): void => controller.abort(name);
  for (const name of SIGNALS) process.once(name, abort);
  const { signal } = controller;
  return work(signal)
    .finally(() => {
      for (const name of SIGNALS) process.off(name, abort);
    })
    .catch((error) => {
      if (signal.aborted) {
        warn(`interrupted by ${signal.reason}; the output was not written`);
        process.kill(process.pid, signal.reason);
      }
      throw error;
    });
}
