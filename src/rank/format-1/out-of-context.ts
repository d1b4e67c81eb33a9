import type { LanguageModel } from "../../lm/language-model.js";
import { COST_PER_SCORE, Evidence, Fact, RARITY_PER_NAT, SCORE_PER_NAT, toByte } from "../../model/facts.js";
import type { Lexicon } from "../../model/lexicon.js";
import { UNKNOWN } from "../../model/word-ids.js";
import { TokenClass } from "../../text/token.js";
import { describeLikeness } from "../likeness.js";
import { FEATURES, Feature, MAX_CONTEXT_GAIN } from "./features.js";
import { type Scorer, Setting } from "./scorer.js";

/** A long word is unlikely to be near a listed one by chance, but only up to a point. */
export const LONGEST_CREDITED = 10;
const NO_RIVAL = -127;

/** Changes what the context adds to a row's target, in SCORE_PER_NAT. Each side of the word gives half. */
export function setLift(row: Int16Array, lift: number, from: number): void {
  row[Feature.ContextGain] = Math.max(-MAX_CONTEXT_GAIN, Math.min(MAX_CONTEXT_GAIN, lift));
  row[Feature.Gain] += lift - from;
  row[Feature.OwnGain] += (lift - from) / 2;
  row[Feature.OnwardGain] += (lift - from) / 2;
}

/** What a scorer of format 1 sees of a reading in an imagined informal line, which favours it by one nat. */
export class OutOfContext {
  constructor(
    private readonly lexicon: Lexicon,
    private readonly lm: LanguageModel | undefined,
    private readonly scorer: Scorer,
  ) {}

  rowOfArc(source: number, arc: number): Int16Array {
    const { lexicon } = this;
    const row = this.rowOf(lexicon.word(source), source, lexicon.target(arc));
    for (let at = Evidence.Kind; at <= Evidence.GoldShare; at++)
      row[Feature.Kind + at - Evidence.Kind] = lexicon.evidence(arc, at);
    let rival = NO_RIVAL;
    for (let other = lexicon.firstArc(source); other < lexicon.firstArc(source + 1); other++)
      if (other !== arc) rival = Math.max(rival, lexicon.evidence(other, Evidence.Prior));
    row[Feature.PriorLead] = row[Feature.Prior] - rival;
    return row;
  }

  /** The same reading as a search would find it, had the model never seen its form. */
  rowOfGuess(source: number, arc: number): Int16Array {
    const { lexicon } = this;
    const { settings } = this.scorer;
    const row = this.rowOf(lexicon.word(source), UNKNOWN, lexicon.target(arc));
    row[Feature.Channel] = lexicon.evidence(arc, Evidence.Typo);
    const prior =
      settings[Setting.GuessBias] +
      settings[Setting.GuessLetter] * Math.min(row[Feature.Length], LONGEST_CREDITED) -
      settings[Setting.GuessChannel] * row[Feature.Channel] -
      settings[Setting.GuessRarity] * row[Feature.TargetRarity];
    row[Feature.Prior] = toByte(prior / COST_PER_SCORE);
    row[Feature.PriorLead] = row[Feature.Prior] - NO_RIVAL;
    return row;
  }

  private rowOf(form: string, source: number, target: number): Int16Array {
    const { lexicon, lm } = this;
    const row = new Int16Array(FEATURES);
    for (let at = Fact.Listing; at <= Fact.GoldKept && source !== UNKNOWN; at++)
      row[Feature.Listing + at - Fact.Listing] = lexicon.fact(source, at);
    row[Feature.TargetListing] = lexicon.fact(target, Fact.Listing);
    row[Feature.TargetRarity] = lexicon.fact(target, Fact.Rarity);
    row[Feature.TargetCapitalised] = lexicon.fact(target, Fact.Capitalised);
    row[Feature.TargetGoldCount] = lexicon.fact(target, Fact.GoldCount);
    row[Feature.CountGain] = lexicon.fact(target, Fact.Count) - row[Feature.Count];
    describeLikeness(form, lexicon.word(target), row.subarray(Feature.Length));
    if (lm) {
      const kept = lexicon.fact(lm.knows(source) ? source : UNKNOWN, Fact.Rarity);
      const commoner = ((kept - row[Feature.TargetRarity]) * SCORE_PER_NAT) / RARITY_PER_NAT;
      row[Feature.Gain] = row[Feature.OwnGain] = commoner;
      setLift(row, SCORE_PER_NAT, 0);
    }
    row[Feature.Before] = row[Feature.After] = TokenClass.Word;
    row[Feature.LineWords] = 12;
    row[Feature.LineUnlisted] = row[Feature.LineInformality] = 8;
    row[Feature.LineShorthand] = row[Feature.Bias] = 1;
    return row;
  }
}
