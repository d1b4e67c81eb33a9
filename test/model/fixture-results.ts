import { loadNormalizer } from "../../src/index.js";
import type { DECODERS } from "../support/backends.js";

/** An input, its output, and each edit's confidence to four places. */
export type Result = [string, string, number[]];

/** What a model makes of the inputs of these results. */
export async function resultsOf(model: string, backend: (typeof DECODERS)[number], expected: Result[]) {
  const normalizer = await loadNormalizer({ model, backend });
  const results = expected.map(([input]) => {
    const { text, edits } = normalizer.analyze(input);
    return [input, text, edits.map(({ confidence }) => Number(confidence.toFixed(4)))];
  });
  normalizer.close();
  return results;
}
