import type { Command } from "commander";
import { LonghandError, type TrainOptions, type TrainSummary, train } from "../../index.js";
import { untilInterrupted } from "./interrupt.js";
import { noteTrainingBackend } from "./open-normalizer.js";
import { columns, printLines } from "./print.js";
import { withProgress } from "./progress.js";

function describeDoubts({ uses, settled, next, rows }: Required<TrainSummary>["doubts"]): string[] {
  const percent = (count: number): string => `${Math.floor((100 * count) / uses)}%`;
  const advice = `Answering the first ${rows} rows of \`longhand review\` would bring that to about ${percent(settled + next)}.`;
  return ["", `Settled ${percent(settled)} of the ${uses} doubtful uses.`, ...(next > 0 ? [advice] : [])];
}

function report({ method, words, pairs, top, perplexity, doubts }: TrainSummary, out: string): string[] {
  const rows = top.map((pair) => [pair.count, pair.original, pair.replacement, pair.confidence.toFixed(2)]);
  return [
    `Wrote ${out}: ${pairs} pairs by the ${method} method${words > 0 ? `, from ${words} words` : ""}.`,
    ...(perplexity === undefined ? [] : [`Perplexity on held-out sentences: ${perplexity.toFixed(1)}.`]),
    ...(rows.length > 0
      ? ["", ...columns([["count", "original", "replacement", "confidence"], ...rows])]
      : []),
    ...(doubts?.uses ? describeDoubts(doubts) : []),
  ];
}

export async function run(corpus: string[], flags: TrainOptions, command: Command): Promise<void> {
  if (flags.out === undefined && flags.recipe === undefined)
    throw new LonghandError("USAGE", "required option '--out <file>' not specified");
  // The flag's default must not replace a recipe's encoding.
  if (flags.recipe !== undefined && command.getOptionValueSource("encoding") === "default")
    flags.encoding = undefined;
  await noteTrainingBackend(flags.backend);
  const summary = await untilInterrupted((signal) =>
    withProgress((onProgress) => train({ ...flags, corpus, onProgress, signal })),
  );
  printLines(report(summary, flags.out ?? `the model of ${flags.recipe}`), process.stderr);
}
