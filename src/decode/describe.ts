import { COST_PER_NAT } from "../model/cost.js";
import { COST_PER_SCORE, EVIDENCE, Evidence, FACTS, Fact, Listing, RARITY_PER_NAT } from "../model/facts.js";
import type { Lexicon } from "../model/lexicon.js";
import { UNKNOWN } from "../model/word-ids.js";
import { FEATURES, Feature, MAX_CONTEXT_GAIN } from "../rank/features.js";
import { LetterCase } from "../text/token.js";
import { contextCost } from "./context-cost.js";
import type { Option } from "./proposer.js";
import { type Sentence, usualTarget, wordsOf } from "./sentence.js";
import { describeSpelling } from "./spelling.js";
import type { Tables } from "./tables.js";

const COST_PER_RARITY = Math.trunc(COST_PER_NAT / RARITY_PER_NAT);
const MAX_GAIN = 1000;
const MAX_LINE_WORDS = 30;

const clamp = (value: number, bound: number): number => Math.max(-bound, Math.min(bound, value));
const toScore = (cost: number, bound: number): number => clamp(Math.trunc(cost / COST_PER_SCORE), bound);

export function targetWords(lexicon: Lexicon, { target, second }: Option): number[] {
  return second === UNKNOWN ? wordsOf(lexicon, target) : [target, second];
}

export function targetText(lexicon: Lexicon, target: number, second: number): string {
  return second === UNKNOWN ? lexicon.word(target) : `${lexicon.word(target)} ${lexicon.word(second)}`;
}

export function describe(tables: Tables, sentence: Sentence, option: Option): Int16Array {
  const { lexicon } = tables;
  const features = new Int16Array(FEATURES);
  describeWords(lexicon, option, features);
  const source = option.source === UNKNOWN ? sentence.tokens[option.first].key : lexicon.word(option.source);
  describeSpelling(source, targetText(lexicon, option.target, option.second), features);
  describeGain(tables, sentence, option, features);
  describeToken(sentence, option, features);
  describeLine(lexicon, sentence, sentence.ids[option.first], features);
  features[Feature.Bias] = 1;
  return features;
}

function describeWords(
  lexicon: Lexicon,
  { source, target, evidence, rival }: Option,
  features: Int16Array,
): void {
  for (let at = Evidence.Kind; at < EVIDENCE; at++)
    features[Feature.Kind + at - Evidence.Kind] = evidence[at];
  for (let at = Fact.Listing; at < FACTS && source !== UNKNOWN; at++) {
    features[Feature.Listing + at - Fact.Listing] = lexicon.fact(source, at);
  }
  features[Feature.TargetListing] = lexicon.fact(target, Fact.Listing);
  features[Feature.TargetRarity] = lexicon.fact(target, Fact.Rarity);
  features[Feature.TargetCapitalised] = lexicon.fact(target, Fact.Capitalised);
  features[Feature.TargetGoldCount] = lexicon.fact(target, Fact.GoldCount);
  features[Feature.CountGain] = lexicon.fact(target, Fact.Count) - features[Feature.Count];
  features[Feature.PriorLead] = evidence[Evidence.Prior] - rival;
}

function describeGain(
  { lm, lexicon }: Tables,
  sentence: Sentence,
  option: Option,
  features: Int16Array,
): void {
  if (!lm) return;
  const { first, end } = option;
  const words = targetWords(lexicon, option);
  const kept = contextCost(lm, sentence, first, end, sentence.ids.slice(first, end));
  const changed = contextCost(lm, sentence, first, end, words);
  // A phrase has a rarity of its own. A word that the language model lacks is as rare as <unk>.
  const rarity = (id: number, phrase: boolean): number =>
    lexicon.fact(phrase || lm.knows(id) ? id : UNKNOWN, Fact.Rarity);
  const target =
    option.second === UNKNOWN
      ? rarity(option.target, words.length > 1)
      : rarity(option.target, false) + rarity(option.second, false);
  const rarer = (target - rarity(option.source, end - first > 1)) * COST_PER_RARITY;
  const gain = kept.own + kept.onward - changed.own - changed.onward;
  features[Feature.Gain] = toScore(gain, MAX_GAIN);
  features[Feature.OwnGain] = toScore(kept.own - changed.own, MAX_GAIN);
  features[Feature.OnwardGain] = toScore(kept.onward - changed.onward, MAX_GAIN);
  features[Feature.ContextGain] = toScore(gain + rarer, MAX_CONTEXT_GAIN);
}

function describeToken(sentence: Sentence, { first, end, source }: Option, features: Int16Array): void {
  const { tokens } = sentence;
  const token = tokens[first];
  features[Feature.Before] = first > 0 ? tokens[first - 1].class : -1;
  features[Feature.After] = end < tokens.length ? tokens[end].class : -1;
  features[Feature.UnseenCapital] = Number(source === UNKNOWN && token.case !== LetterCase.Lower);
  features[Feature.MixedCase] = Number(token.case === LetterCase.Mixed);
  if (!sentence.caseTells()) return;
  const titled = token.case === LetterCase.Title && !sentence.opensSentence(first);
  features[token.key.length === 1 ? Feature.LoneCapital : Feature.Capital] = Number(titled);
  features[Feature.Shout] = Number(token.case === LetterCase.Upper);
}

/** The word `id` itself is left out, as the other features speak for it. */
function describeLine(lexicon: Lexicon, sentence: Sentence, id: number, features: Int16Array): void {
  const others = sentence.words - 1;
  if (others === 0) return;
  const unlisted = sentence.unlisted - Number(lexicon.fact(id, Fact.Listing) === Listing.None);
  const shorthand = sentence.shorthand - Number(usualTarget(lexicon, id) !== UNKNOWN);
  features[Feature.LineWords] = Math.min(others, MAX_LINE_WORDS);
  features[Feature.LineUnlisted] = Math.trunc((100 * unlisted) / others);
  features[Feature.LineShorthand] = Math.min(shorthand, MAX_LINE_WORDS);
  features[Feature.LineInformality] = Math.trunc(
    (sentence.informality - lexicon.fact(id, Fact.Informality)) / others,
  );
}
