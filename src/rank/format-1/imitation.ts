import { toNats } from "../../model/cost.js";
import { KIND_INDEX } from "../../model/edit-kind.js";
import { NO_PRIOR, RARITY_PER_NAT, SCORE_PER_NAT } from "../../model/facts.js";
import { LetterCase, TokenClass } from "../../text/token.js";
import { Feature } from "../features.js";
import { TREE_DEPTH, TREE_LEAVES, type Tree } from "../trees.js";
import { Feature as Old } from "./features.js";
import { LONGEST_CREDITED, setLift } from "./out-of-context.js";
import { type Scorer, Setting } from "./scorer.js";

/** Rows of format 1's features that stand for a model's stored arcs, and for its guesses at unseen words. */
export interface Samples {
  arcs: Int16Array[];
  guesses: Int16Array[];
}

/** In nats, for a feature's value. */
type Curve = (value: number) => number;

/** Rules out a reading, in nats. */
const BARRED = -32;
const FLAT: Curve = () => 0;

const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
const range = (from: number, to: number, step = 1): number[] =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, at) => from + at * step);

function treeOf(questions: [Feature, number][], leafOf: (answers: boolean[]) => number): Tree {
  return {
    features: questions.map(([feature]) => feature),
    thresholds: questions.map(([, threshold]) => threshold),
    leaves: range(0, TREE_LEAVES - 1).map((leaf) =>
      leafOf(questions.map((_, level) => ((leaf >> level) & 1) === 1)),
    ),
  };
}

/** Trees that add up to a curve at the nearest of some points. Only a stored arc has a prior, by which they tell it from a guess. */
function treesOf(feature: Feature, points: number[], ofArc: Curve, ofGuess: Curve): Tree[] {
  const curves = [points.map(ofGuess), points.map(ofArc)];
  const steps = TREE_DEPTH - 1;
  const last = points.length - 1;
  return range(0, last - 1, steps).map((first) => {
    const above = range(first, first + steps - 1).map((at): [Feature, number] => {
      const below = Math.min(at, last - 1);
      return [feature, Math.ceil((points[below] + points[below + 1]) / 2) - 1];
    });
    return treeOf([[Feature.Mined, NO_PRIOR], ...above], ([isArc, ...passed]) => {
      const curve = curves[Number(isArc)];
      return curve[Math.min(last, first + passed.filter(Boolean).length)] - (first === 0 ? 0 : curve[first]);
    });
  });
}

/**
 * Makes trees over today's features that score much as a scorer of format 1 did. They take away the lattice's odds,
 * put back the arc's score out of context, and add what each feature of the context did to the samples on average.
 */
export class Imitation {
  constructor(
    private readonly scorer: Scorer,
    private readonly samples: Samples,
  ) {}

  /** No option's odds from the lattice are under `-doubt` nats. */
  trees(doubt: number, surest: number): Tree[] {
    const nats: Curve = (score) => score / SCORE_PER_NAT;
    const undone: Curve = (score) => -nats(score);
    const of = (old: Old) => (row: Int16Array, value: number) => row.fill(value, old, old + 1);
    const classes = range(-1, TokenClass.Symbol);
    return [
      ...treesOf(Feature.Base, range(-doubt * SCORE_PER_NAT, surest * SCORE_PER_NAT, 2), undone, undone),
      ...treesOf(
        Feature.Mined,
        [...range(-120, -36, 12), ...range(-24, 24), ...range(28, 124, 8)],
        nats,
        FLAT,
      ),
      ...this.guessTrees(),
      ...this.responses(Feature.Lift, [-96, -72, ...range(-48, 48, 4), 72, 96], (row, lift) =>
        setLift(row, lift, SCORE_PER_NAT),
      ),
      ...this.responses(Feature.Unlisted, [0, 4, 8, 12, 16, 22, 30, 40, 55, 75, 100], of(Old.LineUnlisted)),
      ...this.responses(
        Feature.LineInformality,
        [-24, -16, -10, -6, -3, 0, 3, 6, 10, 16, 24],
        of(Old.LineInformality),
      ),
      ...this.responses(Feature.Shorthand, range(0, 5), of(Old.LineShorthand)),
      ...this.responses(Feature.Before, classes, of(Old.Before)),
      ...this.responses(Feature.After, classes, of(Old.After)),
      this.caseTree(),
    ];
  }

  private scoreOf(row: Int16Array): number {
    return toNats(this.scorer.score(row, 0));
  }

  /** What a change to some rows does to their mean score. */
  private responseOf(rows: Int16Array[]): (change: (row: Int16Array) => void) => number {
    const before = mean(rows.map((row) => this.scoreOf(row)));
    return (change) => {
      const changed = rows.map((row) => row.slice());
      changed.forEach(change);
      return mean(changed.map((row) => this.scoreOf(row))) - before;
    };
  }

  private responses(
    feature: Feature,
    points: number[],
    set: (row: Int16Array, value: number) => void,
  ): Tree[] {
    const [ofArc, ofGuess] = [this.samples.arcs, this.samples.guesses].map((rows): Curve => {
      const response = this.responseOf(rows);
      return (value) => response((row) => set(row, value));
    });
    return treesOf(feature, points, ofArc, ofGuess);
  }

  /** A guess's prior is a sum of four terms. Its score is taken to be the line through the samples' priors and scores. */
  private guessTrees(): Tree[] {
    const { guesses } = this.samples;
    const priors = guesses.map((row) => row[Old.Prior] / SCORE_PER_NAT);
    const scores = guesses.map((row) => this.scoreOf(row));
    const [prior, score] = [mean(priors), mean(scores)];
    // One nat's worth of doubt holds the slope at 1 where the samples say little.
    const slope =
      (1 + mean(priors.map((each, at) => (each - prior) * (scores[at] - score)))) /
      (1 + mean(priors.map((each) => (each - prior) ** 2)));
    const term = (setting: Setting, times: number): number =>
      slope * toNats(this.scorer.settings[setting] * times);
    const bias: Curve = (kind) =>
      score - slope * prior + term(kind === KIND_INDEX.split ? Setting.GuessSplit : Setting.GuessBias, 1);
    return [
      ...treesOf(Feature.Kind, range(0, KIND_INDEX.split), FLAT, bias),
      ...treesOf(Feature.Length, range(1, LONGEST_CREDITED), FLAT, (length) =>
        term(Setting.GuessLetter, length),
      ),
      ...treesOf(
        Feature.Typo,
        [...range(0, 60, 2), ...range(66, 126, 6)],
        FLAT,
        (cost) => -term(Setting.GuessChannel, cost),
      ),
      ...treesOf(
        Feature.TargetRarity,
        [...range(16, 136, 4), ...range(152, 296, 16)],
        FLAT,
        (cost) => -term(Setting.GuessRarity, (cost * RARITY_PER_NAT) / SCORE_PER_NAT),
      ),
    ];
  }

  private caseTree(): Tree {
    const response = this.responseOf(this.samples.arcs);
    const [capital, lone, shout, mixed, unseen] = [
      Old.Capital,
      Old.LoneCapital,
      Old.Shout,
      Old.MixedCase,
      Old.UnseenCapital,
    ].map((old) => response((row) => row.fill(1, old, old + 1)));
    const questions: [Feature, number][] = [
      [Feature.Case, LetterCase.Lower],
      [Feature.Case, LetterCase.Title],
      [Feature.Case, LetterCase.Upper],
      [Feature.StandsOut, 0],
      [Feature.Length, 1],
      [Feature.Seen, 0],
    ];
    return treeOf(questions, ([hasCapital, hasMore, isMixed, standsOut, isLong, isSeen]) => {
      if (!hasCapital) return 0;
      if (isMixed) return mixed;
      if (!standsOut) return isSeen ? 0 : unseen;
      if (hasMore) return shout + (isSeen ? 0 : unseen);
      // An unseen word with a capital at its head in mid-sentence was a name.
      return isSeen ? (isLong ? capital : lone) : BARRED;
    });
  }
}
