import type { EmbedOptions } from "../train/options.js";
import { embed } from "../train/train.js";
import { noteBackend, printLines } from "./print.js";
import { withProgress } from "./progress.js";

export async function run(corpus: string[], flags: EmbedOptions): Promise<void> {
  noteBackend(flags.backend);
  const { words, vocabulary } = await withProgress((onProgress) => embed({ ...flags, corpus, onProgress }));
  printLines([`Wrote ${flags.out}: ${vocabulary} vectors, from ${words} words.`], process.stderr);
}
