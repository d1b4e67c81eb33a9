import type { Passage } from "../candidates/passage.js";
import { Proposer } from "../candidates/proposer.js";
import { sentencesOf } from "../candidates/sentence.js";
import { openTables, type PackedTables, type Tables } from "../candidates/tables.js";
import { Layer } from "../layer/layer.js";
import { LayerTable } from "../layer/table.js";
import { type Choice, type Option, optionsOf } from "../rank/ranker.js";
import { openTrees, TreeRanker } from "../rank/tree-ranker.js";
import { BestPaths, type Path } from "./best-paths.js";
import { Noise } from "./noise.js";
import { Posteriors } from "./posteriors.js";
import { weighPriors } from "./priors.js";
import { screen } from "./screen.js";
import { askNetwork } from "./second-opinion.js";

/** Decodes one passage at a time: candidates, the lattice's posteriors, the ranker, and the best path. */
export class PassageDecoder {
  readonly tables: Tables;
  readonly proposer: Proposer;
  readonly noise: Noise;
  readonly ranker: TreeRanker;
  readonly layer: Layer | undefined;
  private readonly posteriors: Posteriors;
  private readonly paths: BestPaths;

  constructor(packed: PackedTables) {
    this.tables = openTables(packed);
    this.proposer = new Proposer(this.tables);
    this.noise = new Noise(this.tables);
    this.posteriors = new Posteriors(this.tables, this.proposer);
    this.ranker = new TreeRanker(this.tables, this.proposer, openTrees(packed.trees));
    this.layer = packed.layer && new Layer(new LayerTable(packed.layer), this.tables, this.proposer);
    this.paths = new BestPaths(this.tables);
  }

  /** Each token that has readings, with all that the ranker needs to know of them. */
  weigh(passage: Passage): Choice[] {
    const { tables, proposer } = this;
    return sentencesOf(passage, tables.lexicon).flatMap((sentence) => {
      const choices: Choice[] = [];
      for (let first = sentence.first; first < sentence.end; first++) {
        const options = proposer.spansAt(passage, first).flatMap(optionsOf);
        if (options.length > 0) choices.push({ sentence, first, options, levels: [] });
      }
      if (choices.length === 0) return choices;
      weighPriors(tables, proposer, this.noise, sentence, choices);
      // A word on its own is a query or a label, of which running text knows nothing.
      if (sentence.words === 1) return choices;
      if (tables.lm) screen(tables.lm, tables, sentence, choices);
      this.posteriors.weigh(sentence, choices);
      if (tables.network) askNetwork(tables.network, tables, sentence, choices);
      return choices;
    });
  }

  /** Every option, in order. Those that are live have their margins. Bit k of `kinds` allows EDIT_KINDS[k]. */
  rank(passage: Passage, kinds: number): Option[] {
    const choices = this.weigh(passage);
    this.ranker.rank(choices, kinds);
    return choices.flatMap(({ options }) => options);
  }

  /** The ranked options that have at least `minMargin`, with overlaps settled. */
  choose(passage: Passage, options: readonly Option[], minMargin: number): Option[] {
    const allowed = options.filter(({ live, margin }) => live && margin >= minMargin);
    if (allowed.length === 0) return [];
    // Every allowed option must beat keeping, even one at under even odds.
    const costOf = ({ margin }: Option): number => minMargin - margin - 1;
    return this.paths.find(passage, allowed, costOf, 1)[0].options;
  }

  /** The likeliest readings of the whole passage, whatever the cut-off. */
  bestPaths(passage: Passage, options: readonly Option[], count: number): Path[] {
    return this.paths.find(
      passage,
      options.filter(({ live }) => live),
      ({ score }) => -score,
      count,
    );
  }
}
