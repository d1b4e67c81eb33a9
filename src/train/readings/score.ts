import { LonghandError } from "../../errors.js";
import { FEATURE_NAMES } from "./features.js";

export const DEPTH = 4;
export const SPLITS = 2 ** DEPTH - 1;

/**
 * Boosted trees that give the log-odds of a reading against keeping its form. Their file has a row for each tree:
 * its questions ("cosine>0.3") level by level, each followed in the next level by its no and its yes, and then its leaves.
 */
export class Scorer {
  private readonly features: Uint8Array;
  /** For each node, its threshold, or for a leaf what it adds. */
  private readonly values: Float32Array;

  constructor(name: string, text: string) {
    const cells = text.split(/\s+/).filter(Boolean);
    const parts = cells.map((cell) => cell.split(">"));
    const isSound = (part: string[], at: number): boolean =>
      Number.isFinite(Number(part.at(-1))) &&
      (at % (2 * SPLITS + 1) < SPLITS ? FEATURE_NAMES.includes(part[0]) : part.length === 1);
    if (cells.length === 0 || cells.length % (2 * SPLITS + 1) !== 0 || !parts.every(isSound))
      throw new LonghandError("FORMAT", `${name} is not a scorer of readings that this release can use`);
    this.features = Uint8Array.from(parts, ([feature]) => FEATURE_NAMES.indexOf(feature));
    this.values = Float32Array.from(parts, (part) => Number(part.at(-1)));
  }

  score(row: Float32Array): number {
    const { features, values } = this;
    let total = 0;
    for (let root = 0; root < values.length; root += 2 * SPLITS + 1) {
      let node = 0;
      while (node < SPLITS) node = 2 * node + (row[features[root + node]] > values[root + node] ? 2 : 1);
      total += values[root + node];
    }
    return total;
  }
}
