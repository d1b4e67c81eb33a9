import type { Proposer } from "../candidates/proposer.js";
import { isOwed, rarityOf, targetRarity, targetWords } from "../candidates/reading.js";
import type { Sentence } from "../candidates/sentence.js";
import type { Tables } from "../candidates/tables.js";
import { COST_PER_NAT, either, NEVER } from "../model/cost.js";
import { SENTENCE_END, UNKNOWN } from "../model/word-ids.js";
import type { Choice, Option } from "../rank/ranker.js";
import { isWordLike } from "../text/token.js";
import { forwardBackward, type LatticeArc, NO_PATH } from "./lattice.js";

/** Keeping a word is taken to be at most this far behind its best reading, though the beam may have cut it off. */
export const HOPELESS = 16 * COST_PER_NAT;

/** Sets the posteriors of a sentence's live options, running the language model only around them. */
export class Posteriors {
  constructor(
    private readonly tables: Tables,
    private readonly proposer: Proposer,
  ) {}

  /** Choices further apart than the language model looks back cannot sway each other, so each run is done alone. */
  weigh(sentence: Sentence, choices: readonly Choice[]): void {
    const reach = (this.tables.lm?.order ?? 1) - 1;
    let run: Option[] = [];
    let end = 0;
    for (const option of choices.flatMap(({ options }) => options.filter(({ live }) => live))) {
      if (run.length > 0 && option.first >= end + reach) {
        this.weighRun(sentence, run, end + reach, reach);
        run = [];
      }
      run.push(option);
      end = Math.max(end, option.end);
    }
    if (run.length > 0) this.weighRun(sentence, run, end + reach, reach);
  }

  /** The place after the sentence's last token is that of SENTENCE_END. */
  private weighRun(sentence: Sentence, options: readonly Option[], until: number, reach: number): void {
    const { lexicon, lm } = this.tables;
    const { ids } = sentence.passage;
    const { first } = options[0];
    let state = (first - sentence.first < reach ? lm?.start : lm?.empty) ?? 0;
    for (let index = Math.max(sentence.first, first - reach); lm && index < first; index++) {
      lm.cost(state, ids[index]);
      state = lm.next;
    }

    const arcsAt: LatticeArc[][] = [];
    for (let index = first; index < Math.min(until, sentence.end + 1); index++) {
      const isEnd = index === sentence.end;
      const cost = isEnd ? 0 : this.keptCost(sentence, index);
      arcsAt.push([{ end: index + 1 - first, words: [isEnd ? SENTENCE_END : ids[index]], cost, through: 0 }]);
    }
    const arcs = options.map((option) => {
      const words = targetWords(lexicon, option.reading);
      // With no language model, only a phrase's own rarity says that its words go together.
      const cost = lm
        ? words.reduce((sum, id) => sum + this.unmodelled(id, rarityOf(lexicon, id)), option.channel)
        : option.channel + targetRarity(lexicon, option.reading);
      const arc = { end: option.end - first, words, cost, through: 0 };
      arcsAt[option.first - first].push(arc);
      return arc;
    });
    forwardBackward(arcsAt, lm, state);

    // A token is not rewritten by its own options if it is kept, or if a merge from before takes it in.
    const otherwise = arcsAt.map(([kept]) => kept.through);
    options.forEach((option, index) => {
      for (let place = option.first + 1 - first; place < option.end - first; place++)
        otherwise[place] = either(otherwise[place], arcs[index].through);
    });
    options.forEach((option, index) => {
      const place = option.first - first;
      const best = arcsAt[place].reduce((least, { through }) => Math.min(least, through), NO_PATH);
      const isReached = arcs[index].through < Math.min(best + NEVER, NO_PATH);
      option.live = isReached || isOwed(option.reading);
      if (isReached) option.posterior = Math.min(otherwise[place], best + HOPELESS) - arcs[index].through;
      else if (option.live) option.posterior = -HOPELESS;
    });
  }

  private keptCost({ passage: { tokens, ids } }: Sentence, index: number): number {
    return isWordLike(tokens[index])
      ? this.unmodelled(ids[index], this.proposer.formOf(tokens[index].key).own)
      : 0;
  }

  /** What the language model leaves out of a word's cost: its share of <unk>, or with no model all of it. */
  private unmodelled(id: number, rarity: number): number {
    const { lexicon, lm } = this.tables;
    if (!lm) return rarity;
    return lm.knows(id) ? 0 : rarity - rarityOf(lexicon, UNKNOWN);
  }
}
