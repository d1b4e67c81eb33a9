import type { Passage } from "../candidates/passage.js";
import { costBy, kindIndex, targetText, targetWords } from "../candidates/reading.js";
import type { Sentence } from "../candidates/sentence.js";
import { NEVER, toNats } from "../model/cost.js";
import { EDIT_KINDS, type EditKind } from "../model/edit-kind.js";
import { ArcFlag, Evidence, Process } from "../model/facts.js";
import { SENTENCE_END } from "../model/word-ids.js";
import { toConfidence } from "../rank/margin.js";
import type { Choice, Option } from "../rank/ranker.js";
import { fold } from "../text/alphabet.js";
import { isAcronymOf, lexicalSimilarity } from "../text/similarity.js";
import type { PassageDecoder } from "./decoder.js";
import type { Model } from "./model.js";
import type { Rewrite } from "./rewrite.js";

/** Costs are in nats, and lower is better. Log-odds are in nats against keeping the word, and higher is better. */
export interface CandidateEvidence {
  original: string;
  target: string;
  kind: EditKind;
  /** Whether its score was set in training, and holds in any context. */
  fixed: boolean;
  /**
   * The cost of writing the original for the target, by each source that proposes it. Where the lists given at load
   * read a word, it is the cost of a `listed` reading, of a `pack`'s, of a `near` word of theirs, or of the `model`'s.
   */
  sources: Partial<Record<"habit" | "typo" | "dropped" | "listed" | "pack" | "near" | "model", number>>;
  /** 0 where the model has no vectors for the pair. */
  cosine: number;
  /** From 0 to 1, by the default measure even if the model was trained with another. A phrase's initials score 1. */
  lexical: number;
  /** The cost by all sources, at the rates that the sentence's noise gives them. */
  channel: number;
  /** The log-odds before any context. */
  prior: number;
  /** What the sentence costs with the target, less what it costs as it is. */
  languageModel: number;
  /** The log-odds after the language model, with the other words' readings summed over. */
  posterior: number;
  /** What the context adds to the target's cost by the network, or null if the choice was not close enough to ask. */
  network: number | null;
  /** What the trees add to the log-odds, and the result. Null if it was not ranked. */
  trees: number | null;
  score: number | null;
  confidence: number;
}

/** A factor on every habit, the shares of words that are mistyped and shortened, and the chance of another language. */
export interface NoiseRates {
  habit: number;
  typo: number;
  dropped: number;
  foreign: number;
}

const SOURCES = { habit: Process.Habit, typo: Process.Typo, dropped: Process.Dropped };

export const likenessOf = ({ language }: Model, original: string, target: string): number =>
  isAcronymOf(fold(original), fold(target), language)
    ? 1
    : lexicalSimilarity(language)(fold(original), fold(target));

export function rewriteOf(
  { tables }: Model,
  { tokens }: Passage,
  { first, end, form, reading, margin }: Option,
): Rewrite {
  return {
    start: tokens[first].start,
    end: tokens[end - 1].end,
    target: targetText(tables.lexicon, reading, form.text),
    kind: EDIT_KINDS[kindIndex(reading)],
    confidence: toConfidence(margin),
  };
}

/** The language model's cost of an option, less that of the words it replaces, with all others as written. */
function costInPlace(
  { tables: { lm, lexicon } }: Model,
  sentence: Sentence,
  { first, end, reading }: Option,
): number {
  if (!lm) return 0;
  const { ids } = sentence.passage;
  const reach = lm.order - 1;
  const before = ids.slice(Math.max(sentence.first, first - reach), first);
  const after = [...ids.slice(end, Math.min(sentence.end, end + reach)), SENTENCE_END].slice(0, reach);
  const costOf = (words: number[]): number => {
    let [state, total] = [before.length < reach ? lm.start : lm.empty, 0];
    for (const id of [...before, ...words, ...after]) {
      total += lm.cost(state, id);
      state = lm.next;
    }
    return total;
  };
  return costOf(targetWords(lexicon, reading)) - costOf(ids.slice(first, end));
}

export function evidenceOf(model: Model, sentence: Sentence, option: Option): CandidateEvidence {
  const { passage } = sentence;
  const { reading, channel, prior, posterior, network } = option;
  const { start, end, target, kind, confidence } = rewriteOf(model, passage, option);
  const original = passage.text.slice(start, end);
  const isRanked = option.score !== -NEVER;
  const costs = Object.entries(SOURCES).map(([name, process]) => [name, costBy(reading, process)] as const);
  return {
    original,
    target,
    kind,
    fixed: (reading.evidence[Evidence.Flags] & ArcFlag.Fixed) !== 0,
    sources: Object.fromEntries(
      costs.filter(([, cost]) => cost < NEVER).map(([name, cost]) => [name, toNats(cost)]),
    ),
    cosine: reading.evidence[Evidence.Cosine] / 100,
    lexical: likenessOf(model, original, target),
    channel: toNats(channel),
    prior: toNats(prior),
    languageModel: toNats(costInPlace(model, sentence, option)),
    posterior: toNats(posterior),
    network: network === undefined ? null : 0 - toNats(network),
    trees: isRanked ? toNats(option.boost) : null,
    score: isRanked ? toNats(option.score) : null,
    confidence: isRanked ? confidence : 0,
  };
}

export function noiseAt(
  { noise, proposer }: PassageDecoder,
  { sentence, first, levels }: Choice,
): NoiseRates {
  const { processes } = noise.ratesFor(proposer.formOf(sentence.passage.tokens[first].key), levels);
  const [habit, typo, dropped, foreign] = [...processes, levels[levels.length - 1]].map((cost) =>
    Math.exp(-toNats(cost)),
  );
  return { habit, typo, dropped, foreign };
}
