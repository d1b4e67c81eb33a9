import { LonghandError } from "../../errors.js";
import { Random } from "../../random.js";
import { type RecordOptions, readTexts } from "./read-texts.js";

/** About three million words. Shorthand that so much text lacks is too rare to matter. */
const SAMPLE_LENGTH = 16_000_000;
const SEED = 1;

export interface Sample {
  texts: string[];
  /** How many texts there were to draw from, blank ones aside. */
  total: number;
}

/** All the texts of a corpus, or an even sample of them if they hold over `limit` characters. */
export async function sampleTexts(
  paths: readonly string[],
  options: RecordOptions,
  limit = SAMPLE_LENGTH,
): Promise<Sample> {
  const random = new Random(SEED);
  let drawn: { text: string; lot: number }[] = [];
  let rate = 1;
  let length = 0;
  let total = 0;
  for await (const batch of readTexts(paths, options)) {
    for (const text of batch) {
      if (text.trim() === "") continue;
      total++;
      const lot = random.fraction();
      if (lot >= rate) continue;
      // A copy, since a slice would keep the whole block that it was cut from in memory.
      drawn.push({ text: rate < 1 ? structuredClone(text) : text, lot });
      length += text.length;
      while (length > limit && drawn.length > 1) {
        rate *= 0.9;
        drawn = drawn.filter((each) => each.lot < rate);
        length = drawn.reduce((sum, each) => sum + each.text.length, 0);
      }
    }
  }
  if (total === 0) throw new LonghandError("DATA", `there is no text in ${paths.join(", ")}`);
  return { texts: drawn.map(({ text }) => text), total };
}
