import { rmSync } from "node:fs";

// signal-exit cannot do this job. It does not count a host's `process.once` listener, which is gone by the time
// that its own runs, and so it kills a server in the middle of a graceful shutdown.
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const temporaryPaths = new Set<string>();

function removeAll(): void {
  for (const path of temporaryPaths) remove(path);
}

function onSignal(signal: NodeJS.Signals): void {
  // A host with a listener of its own decides whether to exit, and the exit listener tidies up if it does.
  if (process.listenerCount(signal) > 1) return;
  removeAll();
  process.kill(process.pid, signal);
}

function remove(path: string): void {
  temporaryPaths.delete(path);
  rmSync(path, { force: true, recursive: true, maxRetries: 3 });
  if (temporaryPaths.size > 0) return;
  process.off("exit", removeAll);
  for (const signal of SIGNALS) process.off(signal, onSignal);
}

/**
 * Runs `work`, and removes the file or folder `path` when it ends, when the process exits, or on Ctrl-C.
 * Only the main thread hears signals.
 */
export async function withTemporaryPath<T>(path: string, work: () => Promise<T>): Promise<T> {
  if (temporaryPaths.size === 0) {
    process.on("exit", removeAll);
    for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  }
  temporaryPaths.add(path);
  try {
    return await work();
  } finally {
    remove(path);
  }
}
