import { type EmbedOptions, embed } from "../../index.js";
import { untilInterrupted } from "./interrupt.js";
import { noteTrainingBackend } from "./open-normalizer.js";
import { printLines } from "./print.js";
import { withProgress } from "./progress.js";

export async function run(corpus: string[], flags: EmbedOptions): Promise<void> {
  await noteTrainingBackend(flags.backend);
  const { words, vocabulary } = await untilInterrupted((signal) =>
    withProgress((onProgress) => embed({ ...flags, corpus, onProgress, signal })),
  );
  printLines([`Wrote ${flags.out}: ${vocabulary} vectors, from ${words} words.`], process.stderr);
}
