import { EDIT_KINDS, type EditKind } from "../model/edit-kind.js";
import { Evidence, Fact, RARITY_PER_NAT, SCORE_PER_NAT } from "../model/facts.js";
import { UNKNOWN } from "../model/word-ids.js";
import { Feature } from "../rank/features.js";
import { TokenClass } from "../text/token.js";
import { tokenize } from "../text/tokenizer.js";
import { describe, targetText } from "./describe.js";
import { marginOf, toConfidence } from "./margin.js";
import { type Option, Proposer } from "./proposer.js";
import { Sentence } from "./sentence.js";
import type { Tables } from "./tables.js";

export interface Reading {
  target: string;
  kind: EditKind;
  confidence: number;
}

/** An imagined context: how far it favours the rewrite, in nats, and how much shorthand it has. */
export interface Surroundings {
  gain: number;
  shorthand: number;
  informality: number;
}

const ORDINARY: Surroundings = { gain: 1, shorthand: 1, informality: 8 };

/** What a model makes of a word or phrase out of context. */
export class Readings {
  private readonly proposer: Proposer;

  constructor(private readonly tables: Tables) {
    this.proposer = new Proposer(tables);
  }

  /** Best first. */
  of(word: string): Reading[] {
    const options = this.optionsOf(word);
    const scores = options.map(([option, features]) => this.scoreIn(ORDINARY, option, features));
    return options
      .map(([{ target, second, evidence }], index) => ({
        target: targetText(this.tables.lexicon, target, second),
        kind: EDIT_KINDS[evidence[Evidence.Kind] & 3],
        confidence: toConfidence(marginOf(scores, index)),
      }))
      .sort((a, b) => b.confidence - a.confidence);
  }

  /** The options that rewrite all of `word`, with their features. */
  optionsOf(word: string): [Option, Int16Array][] {
    const sentence = new Sentence(word, this.tables.lexicon, tokenize(word, this.tables.tokenizer));
    const options = sentence.tokens.length > 0 ? this.proposer.propose(sentence, 0) : [];
    return options
      .filter(({ end }) => end === sentence.tokens.length)
      .map((option) => [option, describe({ ...this.tables, lm: undefined }, sentence, option)]);
  }

  /** Overwrites the features that come from the context. */
  scoreIn({ gain, shorthand, informality }: Surroundings, option: Option, features: Int16Array): number {
    const { lexicon, lm, scorer } = this.tables;
    if (lm) {
      const kept = lexicon.fact(lm.knows(option.source) ? option.source : UNKNOWN, Fact.Rarity);
      const commoner = ((kept - features[Feature.TargetRarity]) * SCORE_PER_NAT) / RARITY_PER_NAT;
      features[Feature.ContextGain] = gain * SCORE_PER_NAT;
      features[Feature.OnwardGain] = (gain * SCORE_PER_NAT) / 2;
      features[Feature.OwnGain] = commoner + features[Feature.OnwardGain];
      features[Feature.Gain] = commoner + features[Feature.ContextGain];
    }
    features[Feature.Before] = features[Feature.After] = TokenClass.Word;
    features[Feature.LineWords] = 12;
    features[Feature.LineUnlisted] = 8 * shorthand;
    features[Feature.LineShorthand] = shorthand;
    features[Feature.LineInformality] = informality;
    return scorer.score(features, option.evidence[Evidence.Flags]);
  }
}
