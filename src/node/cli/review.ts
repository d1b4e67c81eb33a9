import { type ReviewOptions, review } from "../../index.js";
import { noteBackend } from "./open-normalizer.js";
import { printLines } from "./print.js";

export async function run(model: string, corpus: string[], flags: ReviewOptions): Promise<void> {
  await noteBackend(undefined);
  const { rows } = await review({ ...flags, model, corpus });
  const next = /\.html?$/i.test(flags.out) ? " Open it in a browser." : "";
  printLines(
    [`Wrote ${flags.out}: ${rows} ${flags.uses ? "uses" : "rows"} to review.${next}`],
    process.stderr,
  );
}
