import { Passage } from "../candidates/passage.js";
import { kindIndex, targetRarity, targetText } from "../candidates/reading.js";
import type { PackedTables } from "../candidates/tables.js";
import { toCost } from "../model/cost.js";
import { EDIT_KINDS, type EditKind } from "../model/edit-kind.js";
import { ArcFlag, COST_PER_SCORE, Evidence } from "../model/facts.js";
import { marginOf, toConfidence } from "../rank/margin.js";
import { type Option, optionsOf } from "../rank/ranker.js";
import { PassageDecoder } from "./decoder.js";
import { channelCost, type Rates } from "./noise.js";

export interface Reading {
  target: string;
  kind: EditKind;
  confidence: number;
}

/** Noisy text taken all together, by Process. Habits were measured in it, so they count at face value. */
const ORDINARY_RATES: Rates = {
  kept: 0,
  processes: [1, 0.02, 0.002].map((rate) => toCost(-Math.log(rate))),
};

/** What a model makes of a word or phrase out of context. */
export class Readings {
  private readonly decoder: PassageDecoder;

  constructor(packed: PackedTables) {
    this.decoder = new PassageDecoder(packed);
  }

  /** Best first. */
  of(word: string): Reading[] {
    const senses = this.decoder.layer?.table.sensesOf(word) ?? [];
    if (senses.length > 0)
      return senses
        .filter(({ text }) => text !== word)
        .map(({ text, kind, share }) => ({ target: text, kind, confidence: share }));
    const options = this.optionsOf(word);
    const scores = options.map(({ score }) => score);
    return options
      .map(({ reading }, index) => ({
        target: targetText(this.decoder.tables.lexicon, reading, word),
        kind: EDIT_KINDS[kindIndex(reading)],
        confidence: toConfidence(marginOf(scores, index)),
      }))
      .sort((a, b) => b.confidence - a.confidence);
  }

  /** The options that rewrite all of `word`, with their scores. */
  optionsOf(word: string): Option[] {
    const { tables, proposer } = this.decoder;
    const passage = new Passage(word, tables);
    const spans = passage.tokens.length > 0 ? proposer.spansAt(passage, 0) : [];
    const options = spans.filter(({ end }) => end === passage.tokens.length).flatMap(optionsOf);
    for (const option of options) {
      const { form, reading } = option;
      if (reading.evidence[Evidence.Flags] & ArcFlag.Fixed)
        option.score = reading.evidence[Evidence.Prior] * COST_PER_SCORE;
      else
        option.score =
          form.own - channelCost(reading, ORDINARY_RATES) - targetRarity(tables.lexicon, reading);
    }
    return options;
  }
}
