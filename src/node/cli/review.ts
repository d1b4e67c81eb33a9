import { type ReviewOptions, review } from "../review/review.js";
import { noteBackend, printLines } from "./print.js";

export async function run(model: string, corpus: string[], flags: ReviewOptions): Promise<void> {
  noteBackend(undefined);
  const { rows } = await review({ ...flags, model, corpus });
  printLines([`Wrote ${flags.out}: ${rows.length} rows to review. Open it in a browser.`], process.stderr);
}
