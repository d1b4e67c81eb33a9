import { type Reading, targetText, targetWords } from "../../candidates/reading.js";
import type { Tables } from "../../candidates/tables.js";
import { isShorthand } from "../../candidates/traits.js";
import type { LanguageModel } from "../../lm/language-model.js";
import { COST_PER_RARITY, EVIDENCE, Evidence, Fact, Listing } from "../../model/facts.js";
import { FORMAT_1_FACTS, type Lexicon } from "../../model/lexicon.js";
import { UNKNOWN } from "../../model/word-ids.js";
import { LetterCase } from "../../text/token.js";
import { toScore } from "../features.js";
import { describeLikeness } from "../likeness.js";
import { FEATURES, Feature, MAX_CONTEXT_GAIN } from "./features.js";
import type { Line } from "./line.js";

/** A reading of the tokens from `first` up to `end`, with its evidence as format 1 has it. */
export interface Candidate extends Reading {
  first: number;
  end: number;
  /** What those tokens spell, and its id or UNKNOWN. */
  text: string;
  source: number;
  /** The best prior among the source's other arcs. */
  rival: number;
}

export const MAX_GAIN = 1000;
export const MAX_LINE_WORDS = 30;

export function describe(tables: Tables, line: Line, option: Candidate): Int16Array {
  const { lexicon } = tables;
  const features = new Int16Array(FEATURES);
  describeWords(lexicon, option, features);
  describeLikeness(option.text, targetText(lexicon, option), features.subarray(Feature.Length));
  describeGain(tables, line, option, features);
  describeToken(line, option, features);
  describeLine(lexicon, line, line.passage.ids[option.first], features);
  features[Feature.Bias] = 1;
  return features;
}

function describeWords(
  lexicon: Lexicon,
  { source, target, evidence, rival }: Candidate,
  features: Int16Array,
): void {
  for (let at = Evidence.Kind; at < EVIDENCE; at++)
    features[Feature.Kind + at - Evidence.Kind] = evidence[at];
  for (let at = Fact.Listing; at < FORMAT_1_FACTS && source !== UNKNOWN; at++) {
    features[Feature.Listing + at - Fact.Listing] = lexicon.fact(source, at);
  }
  features[Feature.TargetListing] = lexicon.fact(target, Fact.Listing);
  features[Feature.TargetRarity] = lexicon.fact(target, Fact.Rarity);
  features[Feature.TargetCapitalised] = lexicon.fact(target, Fact.Capitalised);
  features[Feature.TargetGoldCount] = lexicon.fact(target, Fact.GoldCount);
  features[Feature.CountGain] = lexicon.fact(target, Fact.Count) - features[Feature.Count];
  features[Feature.PriorLead] = evidence[Evidence.Prior] - rival;
}

/** The costs of some words in place of a span of tokens: their own, and those of the words that look back at them. */
function contextCost(
  lm: LanguageModel,
  { context, contextStart }: Line,
  first: number,
  end: number,
  words: readonly number[],
): { own: number; onward: number } {
  const reach = lm.order - 1;
  const from = contextStart[first];
  let state = from < reach ? lm.start : lm.empty;
  const read = (word: number): number => {
    const cost = lm.cost(state, word);
    state = lm.next;
    return cost;
  };
  for (let at = Math.max(0, from - reach); at < from; at++) read(context[at]);
  const cost = { own: 0, onward: 0 };
  for (const word of words) cost.own += read(word);
  const to = contextStart[end];
  for (let at = to; at < Math.min(context.length, to + reach); at++) cost.onward += read(context[at]);
  return cost;
}

function describeGain({ lm, lexicon }: Tables, line: Line, option: Candidate, features: Int16Array): void {
  if (!lm) return;
  const { first, end } = option;
  const words = targetWords(lexicon, option);
  const kept = contextCost(lm, line, first, end, line.passage.ids.slice(first, end));
  const changed = contextCost(lm, line, first, end, words);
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

function describeToken(line: Line, { first, end, source }: Candidate, features: Int16Array): void {
  const { tokens } = line.passage;
  const token = tokens[first];
  features[Feature.Before] = first > 0 ? tokens[first - 1].class : -1;
  features[Feature.After] = end < tokens.length ? tokens[end].class : -1;
  features[Feature.UnseenCapital] = Number(source === UNKNOWN && token.case !== LetterCase.Lower);
  features[Feature.MixedCase] = Number(token.case === LetterCase.Mixed);
  if (!line.caseTells()) return;
  const titled = token.case === LetterCase.Title && !line.opensSentence(first);
  features[token.key.length === 1 ? Feature.LoneCapital : Feature.Capital] = Number(titled);
  features[Feature.Shout] = Number(token.case === LetterCase.Upper);
}

/** The word `id` itself is left out, as the other features speak for it. */
function describeLine(lexicon: Lexicon, line: Line, id: number, features: Int16Array): void {
  const others = line.words - 1;
  if (others === 0) return;
  const unlisted = line.unlisted - Number(lexicon.fact(id, Fact.Listing) === Listing.None);
  const shorthand = line.shorthand - Number(isShorthand(lexicon, id));
  features[Feature.LineWords] = Math.min(others, MAX_LINE_WORDS);
  features[Feature.LineUnlisted] = Math.trunc((100 * unlisted) / others);
  features[Feature.LineShorthand] = Math.min(shorthand, MAX_LINE_WORDS);
  features[Feature.LineInformality] = Math.trunc(
    (line.informality - lexicon.fact(id, Fact.Informality)) / others,
  );
}
