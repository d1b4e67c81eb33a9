import { COST_PER_NAT } from "./cost.js";
import { pack, Unpacker } from "./packed.js";

/** How a model is decoded. All are costs, but for the counts and switches. The order is part of the file format. */
export enum Setting {
  /** The least log-odds of a change, unless the caller names a confidence. */
  MinMargin,
  // The SearchOptions for an unseen word: as a typo, and as a word with letters dropped.
  TypoLimit,
  TypoBeam,
  TypoCost,
  TypoBudget,
  DroppedLimit,
  DroppedBeam,
  DroppedCost,
  DroppedBudget,
  /** The fewest letters of an unseen word that is searched for. */
  ShortestGuess,
  /** A missing space, given a typo. */
  SplitCost,
  /** A space too many, given a typo. At 0, only the lexicon's phrases are merged. */
  MergeCost,
  /** Which unknown compounds are read as the words that they are made of: a Parts. */
  ReadsParts,
  /** That a word is not in the lexicon, before the cost of its letters. */
  NovelCost,
  /** That a sentence is in another language, before its words are seen. */
  ForeignCost,
  /** Changing a word that has a capital in mid-sentence. */
  NameCost,
  /** Writing one region's spelling in a text that has the other's. */
  RegionCost,
  /** A reading this far behind the best, before any context, stays out of the lattice. */
  Doubt,
  /** A reading this far behind the best, in context, is worth neither the network nor the trees. */
  Close,
}
export const SETTINGS = 19;

export enum Parts {
  None,
  Hyphenated,
  /** Also words joined by slashes or ampersands, as a domain lists them: "excl/lid". */
  Joined,
}

/** The costs of one level of noise: of the level, and at it of a word being kept or going through each Process. */
export enum Level {
  Prior,
  Kept,
  Habit,
  Typo,
  Dropped,
}
export const LEVEL_FIELDS = 5;

export const MAX_LEVELS = 8;
export const MAX_LETTERS = 1 << 16;
export const MAX_SEARCH_LIMIT = 32;
export const MAX_SEARCH_BUDGET = 100_000;
export const MAX_SETTING = 4096 * COST_PER_NAT;
export const MAX_LEVEL_COST = 256 * COST_PER_NAT;

export interface SettingsParts {
  values: Partial<Record<Setting, number>>;
  /** Each is indexed by Level. There is at least one. */
  levels: readonly (readonly number[])[];
  /** An unseen word is searched for only if it is spelt with these. */
  letters: string;
}

export function packSettings({ values, levels, letters }: SettingsParts): Uint8Array {
  return pack([
    Int32Array.from({ length: SETTINGS }, (_, index) => values[index as Setting] ?? 0),
    Int32Array.from(levels.flat()),
    Uint16Array.from(letters.split(""), (letter) => letter.charCodeAt(0)),
  ]);
}

export class Settings {
  readonly values: Int32Array;
  readonly levels: number[][] = [];
  readonly letters: string;

  constructor(bytes: Uint8Array) {
    const arrays = new Unpacker(bytes, "table of settings");
    const values = arrays.next(Int32Array);
    const levels = arrays.next(Int32Array);
    const letters = arrays.next(Uint16Array);
    const atMost = (most: number, ...settings: Setting[]): boolean =>
      settings.every((setting) => values[setting] <= most);
    arrays.check(
      values.length === SETTINGS &&
        values.every((value, setting) => setting === Setting.MinMargin || value >>> 0 <= MAX_SETTING) &&
        atMost(MAX_SEARCH_LIMIT, Setting.TypoLimit, Setting.DroppedLimit) &&
        atMost(MAX_SEARCH_BUDGET, Setting.TypoBudget, Setting.DroppedBudget) &&
        levels.length > 0 &&
        levels.length % LEVEL_FIELDS === 0 &&
        levels.length <= MAX_LEVELS * LEVEL_FIELDS &&
        levels.every((cost) => Math.abs(cost) <= MAX_LEVEL_COST) &&
        letters.length <= MAX_LETTERS,
    );
    this.values = values;
    for (let at = 0; at < levels.length; at += LEVEL_FIELDS)
      this.levels.push([...levels.subarray(at, at + LEVEL_FIELDS)]);
    this.letters = Array.from(letters, (unit) => String.fromCharCode(unit)).join("");
  }

  parts(): SettingsParts {
    return { values: Object.fromEntries(this.values.entries()), levels: this.levels, letters: this.letters };
  }
}
