import type { Proposer } from "../candidates/proposer.js";
import { targetRarity, targetText, targetWords } from "../candidates/reading.js";
import { isOperator, type Sentence } from "../candidates/sentence.js";
import type { Tables } from "../candidates/tables.js";
import { isShorthand, regionOf } from "../candidates/traits.js";
import { ArcFlag, Evidence, Fact, Gloss, Listing } from "../model/facts.js";
import type { Lexicon } from "../model/lexicon.js";
import { UNKNOWN } from "../model/word-ids.js";
import { isWordLike, LetterCase, TokenClass } from "../text/token.js";
import { FEATURES, Feature, MAX_FEATURE, toScore } from "./features.js";
import { describeLikeness, editsBetween } from "./likeness.js";
import type { Choice, Option } from "./ranker.js";

/** Counts of a sentence's words stop here. */
export const MOST_WORDS = 30;
/** How many tokens away a repeat of the word, or a strange word, is looked for. */
export const REPEAT_REACH = 12;
export const SHORTEST_STEM = 4;
export const LONGEST_ENDING = 4;
export const LEVEL_FEATURES = Feature.Foreign - Feature.Level0;

/** All the features of an option but its Base and Lead, which need the other options. */
export function describe(
  { lexicon }: Tables,
  proposer: Proposer,
  choice: Choice,
  option: Option,
): Int16Array {
  const features = new Int16Array(FEATURES);
  describeReading(lexicon, proposer, option, features);
  describeToken(lexicon, choice.sentence, option, features);
  describeSentence(lexicon, choice, features);
  const lift = option.posterior - option.prior;
  features[Feature.Channel] = toScore(option.channel);
  features[Feature.Prior] = toScore(option.prior);
  features[Feature.Posterior] = toScore(option.posterior);
  features[Feature.Lift] = toScore(lift);
  features[Feature.Network] = toScore(option.network ?? lift);
  features[Feature.Context] = toScore(Math.trunc((lift + (option.network ?? lift)) / 2));
  features[Feature.FitBefore] = toScore(option.fit.before);
  features[Feature.FitAfter] = toScore(option.fit.after);
  features[Feature.KeptFit] = toScore(option.fit.kept);
  features[Feature.UnknownFit] = toScore(option.fit.unknown);
  features[Feature.NetworkFit] = option.network === undefined ? MAX_FEATURE : toScore(option.networkFit);
  return features;
}

/** What is the same in every context. */
function describeReading(
  lexicon: Lexicon,
  proposer: Proposer,
  { form, reading }: Option,
  features: Int16Array,
): void {
  const { target, evidence } = reading;
  features[Feature.Attested] = Number((evidence[Evidence.Flags] & ArcFlag.Attested) !== 0);
  for (let at = Evidence.Kind; at <= Evidence.GoldShare; at++) features[Feature.Attested + at] = evidence[at];
  if (form.id !== UNKNOWN) {
    features[Feature.Seen] = 1;
    for (let at = Fact.Listing; at <= Fact.Frequency; at++)
      features[Feature.Seen + at] = lexicon.fact(form.id, at);
    for (let at = Fact.Gloss; at <= Fact.Named; at++)
      features[Feature.Gloss + at - Fact.Gloss] = lexicon.fact(form.id, at);
  } else [features[Feature.Frequency], features[Feature.Named]] = lexicon.hearsay.of(form.text);
  features[Feature.GlossShare] = evidence[Evidence.GlossShare];
  const text = targetText(lexicon, reading, form.text);
  describeLikeness(form.text, text, features.subarray(Feature.Length));
  features[Feature.Strangeness] = toScore(Math.trunc(form.spelling / (form.text.length + 1)));
  if (!`${form.text}${text}`.includes(" "))
    features[Feature.StrangenessGain] = toScore(form.spelling - proposer.spellingOf(text));
  features[Feature.HasDigit] = Number(/\d/.test(form.text));
  features[Feature.TargetListing] = lexicon.fact(target, Fact.Listing);
  features[Feature.TargetRarity] = toScore(targetRarity(lexicon, reading));
  features[Feature.TargetCapitalised] = lexicon.fact(target, Fact.Capitalised);
  features[Feature.TargetNoisiness] = lexicon.fact(target, Fact.Noisiness);
  features[Feature.CountGain] = lexicon.fact(target, Fact.Count) - features[Feature.Count];
  features[Feature.FrequencyGain] = lexicon.fact(target, Fact.Frequency) - features[Feature.Frequency];
  features[Feature.TargetGloss] = lexicon.fact(target, Fact.Gloss);
  features[Feature.TargetNamed] = lexicon.fact(target, Fact.Named);
  features[Feature.Edits] = editsBetween(form.text, text);
  if (features[Feature.Listing] === Listing.None) features[Feature.Stem] = stemOf(lexicon, form.text);
  const frequencies = targetWords(lexicon, reading).map((word) => lexicon.fact(word, Fact.Frequency));
  features[Feature.RarerGain] = Math.min(...frequencies) - features[Feature.Frequency];
}

function stemOf(lexicon: Lexicon, form: string): number {
  for (
    let length = form.length - 1;
    length >= Math.max(SHORTEST_STEM, form.length - LONGEST_ENDING);
    length--
  )
    if (lexicon.fact(lexicon.find(form.slice(0, length)), Fact.Listing) !== Listing.None) return length;
  return 0;
}

function describeToken(lexicon: Lexicon, sentence: Sentence, option: Option, features: Int16Array): void {
  const { tokens, ids, isPart } = sentence.passage;
  const { first, end } = option;
  features[Feature.Region] = sentence.region * regionOf(lexicon, option.reading.target);
  features[Feature.Case] = tokens[first].case;
  features[Feature.StandsOut] = Number(sentence.standsOut(first));
  features[Feature.Opens] = Number(first === sentence.opener);
  features[Feature.Part] = Number(isPart[first]);
  const last = Math.min(sentence.end, first + REPEAT_REACH + 1);
  for (let at = Math.max(sentence.first, first - REPEAT_REACH); at < last; at++) {
    if (at === first) continue;
    if (tokens[at].key === tokens[first].key) features[Feature.Repeated] = 1;
    if (ids[at] === UNKNOWN) features[Feature.NearUnseen]++;
    if (lexicon.fact(ids[at], Fact.Gloss) === Gloss.Foreign) features[Feature.NearForeign]++;
  }
  describeNeighbour(lexicon, sentence, first - 1, features.subarray(Feature.Before));
  describeNeighbour(lexicon, sentence, end, features.subarray(Feature.After));
  const signAt = (index: number, touches: boolean): number =>
    2 * Number(isOperator(sentence.passage, index)) + Number(touches);
  if (first > sentence.first) {
    features[Feature.BeforeSign] = signAt(first - 1, tokens[first - 1].end === tokens[first].start);
    features[Feature.BeforeGloss] = lexicon.fact(ids[first - 1], Fact.Gloss);
    features[Feature.BeforeCapitalised] = lexicon.fact(ids[first - 1], Fact.Capitalised);
  }
  if (end < sentence.end) {
    features[Feature.AfterSign] = signAt(end, tokens[end - 1].end === tokens[end].start);
    features[Feature.AfterGloss] = lexicon.fact(ids[end], Fact.Gloss);
    features[Feature.AfterCapitalised] = lexicon.fact(ids[end], Fact.Capitalised);
  }
}

function describeNeighbour(lexicon: Lexicon, sentence: Sentence, index: number, features: Int16Array): void {
  if (index < sentence.first || index >= sentence.end) {
    features[0] = -1;
    return;
  }
  const [token, id] = [sentence.passage.tokens[index], sentence.passage.ids[index]];
  features[0] = isWordLike(token) && /^\d$/.test(token.key) ? TokenClass.Number : token.class;
  features[1] = Number(sentence.standsOut(index));
  const meant = isShorthand(lexicon, id) ? lexicon.target(lexicon.firstArc(id)) : id;
  features[2] = id === UNKNOWN ? MAX_FEATURE : lexicon.fact(meant, Fact.Rarity);
}

/** The word itself is left out, as the other features speak for it. */
function describeSentence(lexicon: Lexicon, { sentence, first, levels }: Choice, features: Int16Array): void {
  for (let level = 0; level < Math.min(LEVEL_FEATURES, levels.length - 1); level++)
    features[Feature.Level0 + level] = toScore(levels[level]);
  features[Feature.Foreign] = toScore(levels.at(-1) ?? 0);
  features[Feature.Elsewhere] = Math.min(sentence.elsewhere, MOST_WORDS);
  const { tokens } = sentence.passage;
  features[Feature.Operators] = Math.min(sentence.operators, MOST_WORDS);
  features[Feature.Tidy] =
    2 * Number(tokens[sentence.opener].case === LetterCase.Title) +
    Number(tokens[sentence.end - 1].class === TokenClass.Stop);
  const others = sentence.words - 1;
  if (others === 0) return;
  const [token, id] = [sentence.passage.tokens[first], sentence.passage.ids[first]];
  const mean = (sum: number): number => Math.trunc(sum / others);
  features[Feature.Words] = Math.min(others, MOST_WORDS);
  features[Feature.Capitals] = mean(100 * (sentence.capitals - Number(token.case !== LetterCase.Lower)));
  features[Feature.Unlisted] = mean(
    100 * (sentence.unlisted - Number(lexicon.fact(id, Fact.Listing) === Listing.None)),
  );
  features[Feature.Shorthand] = Math.min(sentence.shorthand - Number(isShorthand(lexicon, id)), MOST_WORDS);
  features[Feature.LineInformality] = mean(sentence.informality - lexicon.fact(id, Fact.Informality));
}
