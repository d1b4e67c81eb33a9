import { COST_PER_NAT } from "../../model/cost.js";
import { ArcFlag, COST_PER_SCORE } from "../../model/facts.js";
import { Unpacker } from "../../model/packed.js";
import { MAX_LETTERS, MAX_SEARCH_BUDGET, MAX_SEARCH_LIMIT } from "../../model/settings.js";
import { Trees } from "../trees.js";
import { FEATURES, Feature } from "./features.js";

export enum Setting {
  /** The language model's weight in the best path, in 256ths. 0 if the scores already hold its gain. */
  PathWeight,
  /** The least log-odds of a change, as a cost, unless the caller names a confidence. */
  MinMargin,
  // An unseen word's prior, as a cost: a bias, another for a split, a gain for each letter, and a loss
  // for each unit of Feature.Channel and of Fact.Rarity.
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
export const SETTINGS = 11;

export const MAX_PATH_WEIGHT = 1024;
/** Keeps a lattice's arc costs within 32 bits. */
export const MAX_SCORE = 4096 * COST_PER_NAT;

/** Gives an option its log-odds against keeping the word, as a cost: a weighted sum, plus boosted trees. */
export class Scorer {
  readonly settings: Int32Array;
  readonly letters: string;
  private readonly weights: Int32Array;
  private readonly trees: Trees;

  constructor(bytes: Uint8Array) {
    const arrays = new Unpacker(bytes, "scorer");
    this.settings = arrays.next(Int32Array);
    this.weights = arrays.next(Int32Array);
    this.trees = new Trees(arrays, FEATURES);
    const letters = arrays.next(Uint16Array);
    arrays.check(
      this.settings.length === SETTINGS &&
        this.weights.length === FEATURES &&
        letters.length <= MAX_LETTERS &&
        this.settings[Setting.PathWeight] >>> 0 <= MAX_PATH_WEIGHT &&
        this.settings[Setting.SearchLimit] >>> 0 <= MAX_SEARCH_LIMIT &&
        this.settings[Setting.SearchBudget] >>> 0 <= MAX_SEARCH_BUDGET &&
        this.settings[Setting.SearchBeam] >>> 0 <= MAX_SCORE &&
        this.settings[Setting.SearchCost] >>> 0 <= MAX_SCORE,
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
    const score = this.weighted(features) + (flags & ArcFlag.Unranked ? 0 : this.trees.sum(features));
    return Math.max(-MAX_SCORE, Math.min(MAX_SCORE, score));
  }
}
