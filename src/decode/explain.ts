import { Passage } from "../candidates/passage.js";
import { costBy, kindIndex, targetText } from "../candidates/reading.js";
import { NEVER, toNats } from "../model/cost.js";
import { EDIT_KINDS, type EditKind, kindsWithout } from "../model/edit-kind.js";
import { Evidence, Process } from "../model/facts.js";
import { toConfidence } from "../rank/margin.js";
import { isAllowed, type Option } from "../rank/ranker.js";
import { fold } from "../text/alphabet.js";
import { ENGLISH } from "../text/language.js";
import { isAcronymOf, lexicalSimilarity } from "../text/similarity.js";
import { isWordLike } from "../text/token.js";
import { PassageDecoder } from "./decoder.js";
import type { Model } from "./model.js";
import { minMarginOf } from "./open-decoder.js";
import type { DecodeSettings } from "./rewrite.js";

/** Costs are in nats, and lower is better. Log-odds are in nats against keeping the word, and higher is better. */
export interface ExplainedCandidate {
  original: string;
  target: string;
  kind: EditKind;
  /** The cost of writing the original for the target, by each source that proposes it. */
  sources: { habit?: number; typo?: number; dropped?: number };
  /** 0 where the model has no vectors for the pair. */
  cosine: number;
  /** From 0 to 1, by the default measure even if the model was trained with another. A phrase's initials score 1. */
  lexical: number;
  /** The cost by all sources, at the rates that the sentence's noise gives them. */
  channel: number;
  /** The log-odds before any context. */
  prior: number;
  /** What the context adds to the target's cost, against the original's. 0 if the prior was too low to ask. */
  languageModel: number;
  /** The log-odds after the language model. */
  posterior: number;
  /** The same cost by the context network, or null if the choice was not close enough to ask. */
  network: number | null;
  /** What the trees add to the log-odds, and the result. Null if it was too far behind to be ranked. */
  trees: number | null;
  score: number | null;
  confidence: number;
  chosen: boolean;
}

export interface Explanation {
  /** The least confidence of an edit. */
  cutOff: number;
  tokens: { text: string; candidates: ExplainedCandidate[] }[];
  /** Best first, whatever the cut-off, with the rewrites in lower case and each one's cost above the best. */
  sentences: { text: string; cost: number }[];
}

const SOURCES = { habit: Process.Habit, typo: Process.Typo, dropped: Process.Dropped };
const similarity = lexicalSimilarity(ENGLISH);

function explainOption(model: Model, option: Option, original: string, chosen: boolean): ExplainedCandidate {
  const { reading, live, prior, posterior, network } = option;
  const target = targetText(model.tables.lexicon, reading);
  // Format 1 has one channel, and other evidence in the places of the rest.
  const isOld = model.packed.scorer.length > 0;
  const costs = Object.entries(SOURCES)
    .filter(([, process]) => !isOld || process === Process.Typo)
    .map(([name, process]) => [name, costBy(reading, process)] as const);
  return {
    original,
    target,
    kind: EDIT_KINDS[kindIndex(reading)],
    sources: Object.fromEntries(
      costs.filter(([, cost]) => cost < NEVER).map(([name, cost]) => [name, toNats(cost)]),
    ),
    cosine: reading.evidence[Evidence.Cosine] / 100,
    lexical: isAcronymOf(fold(original), target, ENGLISH) ? 1 : similarity(fold(original), target),
    channel: toNats(isOld ? costs[0][1] : option.channel),
    prior: toNats(prior),
    languageModel: toNats(prior - posterior),
    posterior: toNats(posterior),
    network: network === undefined ? null : 0 - toNats(network),
    trees: live ? toNats(option.boost) : null,
    score: live ? toNats(option.score) : null,
    confidence: live ? toConfidence(option.margin) : 0,
    chosen,
  };
}

/** Shows the reference decoder's work on one text. */
export function explain(model: Model, input: string, settings: DecodeSettings, nBest: number): Explanation {
  const text = input.normalize();
  const decoder = new PassageDecoder(model.packed);
  const passage = new Passage(text, decoder.tables);
  const { tokens } = passage;
  const kinds = kindsWithout(settings.skip);
  const options = decoder.rank(passage, kinds).filter((option) => isAllowed(option, kinds));
  const minMargin = minMarginOf(model, settings.minConfidence);
  const chosen = new Set(decoder.choose(passage, options, minMargin));

  const candidates = tokens.map((): ExplainedCandidate[] => []);
  for (const option of options.toSorted((a, b) => b.margin - a.margin || b.posterior - a.posterior)) {
    const original = text.slice(tokens[option.first].start, tokens[option.end - 1].end);
    candidates[option.first].push(explainOption(model, option, original, chosen.has(option)));
  }
  const rewritten = (path: readonly Option[]): string => {
    let [result, copied] = ["", 0];
    for (const { first, end, reading } of path) {
      result += text.slice(copied, tokens[first].start) + targetText(model.tables.lexicon, reading);
      copied = tokens[end - 1].end;
    }
    return result + text.slice(copied);
  };
  const paths = decoder.bestPaths(passage, options, nBest);
  return {
    cutOff: toConfidence(minMargin),
    tokens: tokens.flatMap((token, index) =>
      isWordLike(token) ? [{ text: text.slice(token.start, token.end), candidates: candidates[index] }] : [],
    ),
    sentences: paths.map((path) => ({
      text: rewritten(path.options),
      cost: toNats(path.cost - paths[0].cost),
    })),
  };
}
