import type { Decoder, Spliced } from "../decode/rewrite.js";
import type { CallSettings } from "./call-options.js";
import { inPool } from "./gate.js";
import { plainSource, readSource, rewriteSource } from "./source.js";
import { runInTurns, STEP_LENGTH, type Steps } from "./steps.js";

/** A longer block has a very long line, whose steps are better taken one by one. */
const LONGEST_BLOCK = 1 << 18;

/** Normalizes a block of lines. The few that need more care go, in order, to `normalizeLines`. */
export type Splice = (
  block: string,
  normalizeLines: (lines: string[]) => Promise<string[]>,
) => Promise<string> | undefined;

function* finish({ text, left }: Spliced, done: string[], settings: CallSettings): Steps<string> {
  let output = "";
  let [copied, next, turnAt] = [0, 0, STEP_LENGTH];
  for (const { start, line, rewrites } of left) {
    output += text.slice(copied, start);
    copied = start + line.length;
    if (rewrites) {
      const source = plainSource(line, "text") ?? (yield* readSource(line, "text"));
      output += yield* rewriteSource(source, rewrites, settings, undefined);
    } else output += done[next++];
    if (copied < turnAt) continue;
    turnAt = copied + STEP_LENGTH;
    yield;
  }
  return output + text.slice(copied);
}

/** The decoder's short cut, if it has one and these settings leave its edits as they are. */
export function spliceOf({ spliceAsync }: Decoder, settings: CallSettings): Splice | undefined {
  const { format, swearing, controls } = settings;
  if (!spliceAsync || format !== "text" || !swearing || !controls.isEmpty) return undefined;
  // Half of a surrogate pair would come back from the addon as U+FFFD.
  return (block, normalizeLines) =>
    block.length > LONGEST_BLOCK || !block.isWellFormed()
      ? undefined
      : inPool(() => spliceAsync(block, settings)).then(async (spliced) => {
          const undecoded = spliced.left.filter(({ rewrites }) => !rewrites).map(({ line }) => line);
          const done = undecoded.length > 0 ? await normalizeLines(undecoded) : [];
          return runInTurns(finish(spliced, done, settings));
        });
}
