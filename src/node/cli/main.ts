#!/usr/bin/env node
import "../host.js";
import { getSystemErrorMap } from "node:util";

// Static imports are all read before the addon loads, by threads whose arenas can use up a `ulimit -v`.
const [{ CommanderError }, { warn }, { createProgram, flagsOf }] = await Promise.all([
  import("commander"),
  import("./print.js"),
  import("./program.js"),
]);

const FAILED = 1;
const WRONG_USAGE = 2;

const program = createProgram();

/** The API names an option in camel case, but the user typed a flag. */
function withFlagNames(message: string): string {
  return message.replace(/(?<= for )\w+(?=, but received)/, (name) => flagsOf(program).get(name) ?? name);
}

async function exitStatusOf(error: unknown): Promise<number> {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  const { LonghandError } = await import("../../index.js");
  if (!(error instanceof LonghandError)) throw error;
  warn(withFlagNames(error.message));
  return error.code === "USAGE" ? WRONG_USAGE : FAILED;
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit(0);
  warn(`cannot write standard output: ${getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message}`);
  process.exit(FAILED);
});
process.stderr.on("error", () => {});
process.removeAllListeners("warning").on("warning", ({ message }) => warn(message));

try {
  await program.parseAsync();
} catch (error) {
  const status = await exitStatusOf(error);
  // Standard input may still be open, so the process would not end by itself.
  process.stdout.write("", () => process.stderr.write("", () => process.exit(status)));
}
