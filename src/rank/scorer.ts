import type { SearchOptions } from "../channel/word-search.js";
import { COST_PER_NAT, toCost, toNats } from "../model/cost.js";
import { ArcFlag, COST_PER_SCORE } from "../model/facts.js";
import { pack, Unpacker } from "../model/packed.js";
import { FEATURES, Feature } from "./features.js";

/** Each level of a tree asks all its nodes one question, so a leaf's index is six comparisons. */
export const TREE_DEPTH = 6;
export const TREE_LEAVES = 1 << TREE_DEPTH;

export interface Tree {
  features: number[];
  /** Level i sets bit i of the leaf's index if its feature is above its threshold. */
  thresholds: number[];
  /** In nats. */
  leaves: number[];
}

export enum Setting {
  /** The language model's weight in the best path, in 256ths. 0 if the scores already hold its gain. */
  PathWeight,
  /** The least log-odds of a change, as a cost, unless the caller names a confidence. */
  MinMargin,
  // An unseen word's prior, as a cost: a bias, another for a split, a gain for each letter, and a loss
  // for each unit of Evidence.Channel and of Fact.Rarity.
  GuessBias,
  GuessSplit,
  GuessLetter,
  GuessChannel,
  GuessRarity,
  // The SearchOptions for an unseen word.
  SearchLimit,
  SearchBeam,
  SearchCost,
  SearchBudget,
}
const SETTINGS = 11;

/** Weights and leaves stay this small so that no sum leaves the integers that a double holds. */
const MAX_TREES = 1 << 16;
const MAX_LETTERS = 1 << 16;
const MAX_PATH_WEIGHT = 1024;
const MAX_SEARCH = { limit: 32, budget: 100_000 };
/** Keeps a lattice's arc costs within 32 bits. */
const MAX_SCORE = 4096 * COST_PER_NAT;

export interface ScorerParts {
  settings: Partial<Record<Setting, number>>;
  /** The cost units that one unit of each feature adds to the log-odds. */
  weights: Partial<Record<Feature, number>>;
  trees: readonly Tree[];
  /** An unseen word is searched for only if it is spelt with these. */
  letters: string;
}

export function searchSettings({ limit, beam, maxCost, budget }: SearchOptions): ScorerParts["settings"] {
  return {
    [Setting.SearchLimit]: limit,
    [Setting.SearchBeam]: beam,
    [Setting.SearchCost]: maxCost,
    [Setting.SearchBudget]: budget,
  };
}

const dense = (values: Partial<Record<number, number>>, length: number): Int32Array =>
  Int32Array.from({ length }, (_, index) => Math.round(values[index] ?? 0));

export function packScorer({ settings, weights, trees, letters }: ScorerParts): Uint8Array {
  return pack([
    dense(settings, SETTINGS),
    dense(weights, FEATURES),
    Uint8Array.from(trees.flatMap((tree) => tree.features)),
    Int16Array.from(trees.flatMap((tree) => tree.thresholds)),
    Int32Array.from(trees.flatMap((tree) => tree.leaves).map(toCost)),
    Buffer.from(letters, "utf16le"),
  ]);
}

/** Gives an option its log-odds against keeping the word, as a cost: a weighted sum, plus boosted trees. */
export class Scorer {
  readonly settings: Int32Array;
  readonly letters: string;
  private readonly weights: Int32Array;
  private readonly features: Uint8Array;
  private readonly thresholds: Int16Array;
  private readonly leaves: Int32Array;

  constructor(bytes: Uint8Array) {
    const arrays = new Unpacker(bytes, "scorer");
    this.settings = arrays.next(Int32Array);
    this.weights = arrays.next(Int32Array);
    this.features = arrays.next(Uint8Array);
    this.thresholds = arrays.next(Int16Array);
    this.leaves = arrays.next(Int32Array);
    const letters = arrays.next(Uint16Array);
    const trees = Math.floor(this.leaves.length / TREE_LEAVES);
    arrays.check(
      this.settings.length === SETTINGS &&
        this.weights.length === FEATURES &&
        trees <= MAX_TREES &&
        letters.length <= MAX_LETTERS &&
        this.settings[Setting.PathWeight] >>> 0 <= MAX_PATH_WEIGHT &&
        this.settings[Setting.SearchLimit] >>> 0 <= MAX_SEARCH.limit &&
        this.settings[Setting.SearchBudget] >>> 0 <= MAX_SEARCH.budget &&
        this.settings[Setting.SearchBeam] >>> 0 <= MAX_SCORE &&
        this.settings[Setting.SearchCost] >>> 0 <= MAX_SCORE &&
        this.leaves.length === trees * TREE_LEAVES &&
        this.features.length === trees * TREE_DEPTH &&
        this.thresholds.length === trees * TREE_DEPTH &&
        this.features.every((feature) => feature < FEATURES),
    );
    this.letters = Array.from(letters, (unit) => String.fromCharCode(unit)).join("");
  }

  private weighted(features: Int16Array): number {
    let score = 0;
    for (let feature = 0; feature < FEATURES; feature++) score += this.weights[feature] * features[feature];
    return score;
  }

  /** An option's score, by as much of the scorer as its ArcFlag bits allow. */
  score(features: Int16Array, flags: number): number {
    if (flags & ArcFlag.Fixed) return features[Feature.Prior] * COST_PER_SCORE;
    const score = this.weighted(features) + (flags & ArcFlag.Unranked ? 0 : this.boosted(features));
    return Math.max(-MAX_SCORE, Math.min(MAX_SCORE, score));
  }

  private boosted(features: Int16Array): number {
    let score = 0;
    for (let tree = 0; tree * TREE_LEAVES < this.leaves.length; tree++) {
      let leaf = 0;
      for (let level = 0, at = tree * TREE_DEPTH; level < TREE_DEPTH; level++, at++) {
        leaf |= Number(features[this.features[at]] > this.thresholds[at]) << level;
      }
      score += this.leaves[tree * TREE_LEAVES + leaf];
    }
    return score;
  }

  searchOptions(): SearchOptions {
    const [limit, beam, maxCost, budget] = this.settings.subarray(Setting.SearchLimit);
    return { limit, beam, maxCost, budget };
  }

  parts(): ScorerParts {
    const trees = Array.from({ length: this.leaves.length / TREE_LEAVES }, (_, tree) => ({
      features: [...this.features.subarray(tree * TREE_DEPTH, (tree + 1) * TREE_DEPTH)],
      thresholds: [...this.thresholds.subarray(tree * TREE_DEPTH, (tree + 1) * TREE_DEPTH)],
      leaves: Array.from(this.leaves.subarray(tree * TREE_LEAVES, (tree + 1) * TREE_LEAVES), toNats),
    }));
    const record = (values: Int32Array): Record<number, number> => Object.fromEntries(values.entries());
    return { settings: record(this.settings), weights: record(this.weights), trees, letters: this.letters };
  }
}
