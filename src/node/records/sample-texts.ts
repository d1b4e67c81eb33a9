import { LonghandError } from "../../errors.js";
import { Random } from "../../random.js";
import { type PlacedText, type RecordOptions, readPlacedTexts, readTexts } from "./read-texts.js";

/** About three million words. Shorthand that so much text lacks is too rare to matter. */
const SAMPLE_LENGTH = 16_000_000;
const SEED = 1;

export interface Sample<Text = string> {
  texts: Text[];
  /** How many texts there were to draw from, blank ones aside. */
  total: number;
}

async function sampleOf<Text extends string | PlacedText>(
  paths: readonly string[],
  batches: AsyncIterable<Text[]>,
  limit: number,
  seed: number,
): Promise<Sample<Text>> {
  const random = new Random(seed);
  let drawn: { item: Text; size: number; lot: number }[] = [];
  let rate = 1;
  let length = 0;
  let total = 0;
  for await (const batch of batches) {
    for (const item of batch) {
      const text = typeof item === "string" ? item : item.text;
      if (text.trim() === "") continue;
      total++;
      const lot = random.fraction();
      if (lot >= rate) continue;
      // A copy, since a slice would keep the whole block that it was cut from in memory.
      drawn.push({ item: rate < 1 ? structuredClone(item) : item, size: text.length, lot });
      length += text.length;
      while (length > limit && drawn.length > 1) {
        rate *= 0.9;
        drawn = drawn.filter((each) => each.lot < rate);
        length = drawn.reduce((sum, each) => sum + each.size, 0);
      }
    }
  }
  if (total === 0) throw new LonghandError("DATA", `there is no text in ${paths.join(", ")}`);
  return { texts: drawn.map(({ item }) => item), total };
}

/** All the texts of a corpus, or an even sample of them if they hold over `limit` characters. */
export function sampleTexts(
  paths: readonly string[],
  options: RecordOptions,
  limit = SAMPLE_LENGTH,
): Promise<Sample> {
  return sampleOf(paths, readTexts(paths, options), limit, SEED);
}

/** The same with each text's place. */
export function samplePlacedTexts(
  paths: readonly string[],
  options: RecordOptions,
  seed = SEED,
): Promise<Sample<PlacedText>> {
  return sampleOf(paths, readPlacedTexts(paths, options), SAMPLE_LENGTH, seed);
}
