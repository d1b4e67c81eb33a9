import { ArcFlag, COST_PER_SCORE, Evidence } from "../model/facts.js";
import { Feature } from "../rank/features.js";
import { Setting } from "../rank/scorer.js";
import { describe, targetWords } from "./describe.js";
import { PathSearch, WEIGHT_ONE } from "./fst/path-search.js";
import { EPSILON, Transducer } from "./fst/transducer.js";
import { marginOf } from "./margin.js";
import { type Option, Proposer } from "./proposer.js";
import type { Sentence } from "./sentence.js";
import type { Tables } from "./tables.js";

export interface ScoredOption extends Option {
  features: Int16Array;
  /** Log-odds as costs: against keeping the tokens, and against that and every other option there. */
  score: number;
  margin: number;
}

export interface Path {
  options: ScoredOption[];
  cost: number;
}

/** Decodes one passage at a time: options, then their scores, then the best path through them. */
export class SentenceDecoder {
  private readonly proposer: Proposer;
  private readonly lattice = new Transducer();
  private readonly search = new PathSearch();
  private readonly pathWeight: number;

  constructor(private readonly tables: Tables) {
    this.proposer = new Proposer(tables);
    this.pathWeight = tables.lm ? tables.scorer.settings[Setting.PathWeight] : 0;
  }

  /** The rewrites that have at least `minMargin`, in order. */
  choose(sentence: Sentence, kinds: number, minMargin: number): ScoredOption[] {
    const options = sentence.tokens.flatMap((_, first) => this.optionsAt(sentence, first, kinds));
    const allowed = options.filter(({ margin }) => margin >= minMargin);
    if (allowed.length === 0) return [];
    // Where the scores alone decide, every allowed option must beat keeping, even one at under even odds.
    const cost = (option: ScoredOption): number =>
      this.pathWeight > 0 ? this.arcCost(option) : minMargin - option.margin - 1;
    return this.bestPaths(sentence, allowed, cost, 1)[0].options;
  }

  optionsAt(sentence: Sentence, first: number, kinds?: number): ScoredOption[] {
    const options = this.proposer.propose(sentence, first, kinds);
    const features = options.map((option) => describe(this.tables, sentence, option));
    const scores = options.map(({ evidence }, index) =>
      this.tables.scorer.score(features[index], evidence[Evidence.Flags]),
    );
    return options.map((option, index) => ({
      ...option,
      features: features[index],
      score: scores[index],
      margin: marginOf(scores, index),
    }));
  }

  /** Where the path adds the language model's costs, the score's own share of them is taken out. */
  arcCost({ score, features, evidence }: ScoredOption): number {
    const counted = this.pathWeight > 0 && !(evidence[Evidence.Flags] & ArcFlag.Fixed);
    return (counted ? (features[Feature.Gain] * COST_PER_SCORE * this.pathWeight) / WEIGHT_ONE : 0) - score;
  }

  /** State i of the lattice lies before token i. An arc's input label is its option's index. */
  bestPaths(
    sentence: Sentence,
    options: readonly ScoredOption[],
    costOf: (option: ScoredOption) => number,
    count: number,
  ): Path[] {
    const { lattice, search } = this;
    lattice.clear();
    sentence.ids.forEach((id, token) => {
      lattice.addArc(lattice.addState(), { input: EPSILON, output: id, cost: 0, next: token + 1 });
    });
    lattice.setFinal(lattice.addState());
    options.forEach((option, input) => {
      const words = targetWords(this.tables.lexicon, option);
      let state = option.first;
      words.forEach((output, index) => {
        const next = index === words.length - 1 ? option.end : lattice.addState();
        lattice.addArc(
          state,
          index === 0
            ? { input, output, cost: costOf(option), next }
            : { input: EPSILON, output, cost: 0, next },
        );
        state = next;
      });
    });
    const found = search.find(
      lattice,
      count,
      this.pathWeight > 0 ? this.tables.lm : undefined,
      this.pathWeight,
    );
    return Array.from({ length: found }, (_, path) => {
      const labels = Array.from({ length: search.length(path) }, (_, at) =>
        lattice.input(search.arc(path, at)),
      );
      return {
        options: labels.filter((label) => label !== EPSILON).map((label) => options[label]),
        cost: search.cost(path),
      };
    });
  }
}
