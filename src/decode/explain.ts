import { toNats } from "../model/cost.js";
import { EDIT_KINDS, type EditKind, kindsWithout } from "../model/edit-kind.js";
import { CHANNEL_PER_NAT, Evidence, SCORE_PER_NAT } from "../model/facts.js";
import { Feature } from "../rank/features.js";
import { fold } from "../text/alphabet.js";
import { ENGLISH } from "../text/language.js";
import { isAcronymOf, lexicalSimilarity } from "../text/similarity.js";
import { isWordLike } from "../text/token.js";
import { tokenize } from "../text/tokenizer.js";
import { type ScoredOption, SentenceDecoder } from "./decoder.js";
import { targetText } from "./describe.js";
import { toConfidence } from "./margin.js";
import type { Model } from "./model.js";
import { minMarginOf } from "./open-decoder.js";
import type { DecodeSettings } from "./rewrite.js";
import { Sentence } from "./sentence.js";

/** Costs are in nats, and lower is better. */
export interface ExplainedCandidate {
  original: string;
  target: string;
  kind: EditKind;
  /** 0 where the model has no vectors for the pair. */
  cosine: number;
  /** From 0 to 1, by the default measure even if the model was trained with another. A phrase's initials score 1. */
  lexical: number;
  channel: number;
  /** What the sentence costs with the target, less what it costs as it is. */
  languageModel: number;
  confidence: number;
  chosen: boolean;
}

export interface Explanation {
  tokens: { text: string; candidates: ExplainedCandidate[] }[];
  /** Best first, whatever the cut-off, with the rewrites in lower case and each one's cost above the best. */
  sentences: { text: string; cost: number }[];
}

/** Shows the reference decoder's work on one text. */
export function explain(model: Model, input: string, settings: DecodeSettings, nBest: number): Explanation {
  const text = input.normalize();
  const { lexicon } = model.tables;
  const decoder = new SentenceDecoder(model.tables);
  const kinds = kindsWithout(settings.skip);
  const sentence = new Sentence(text, lexicon, tokenize(text, model.tables.tokenizer));
  const chosen = decoder.choose(sentence, kinds, minMarginOf(model, settings.minConfidence));
  const similarity = lexicalSimilarity(ENGLISH);
  const spanOf = ({ first, end }: ScoredOption): [number, number] => [
    sentence.tokens[first].start,
    sentence.tokens[end - 1].end,
  ];
  const targetOf = ({ target, second }: ScoredOption): string => targetText(lexicon, target, second);
  const keyOf = (option: ScoredOption): string => `${option.first} ${option.end} ${targetOf(option)}`;
  const chosenKeys = new Set(chosen.map(keyOf));

  const explainOption = (option: ScoredOption): ExplainedCandidate => {
    const [original, target] = [text.slice(...spanOf(option)), targetOf(option)];
    return {
      original,
      target,
      kind: EDIT_KINDS[option.evidence[Evidence.Kind] & 3],
      cosine: option.evidence[Evidence.Cosine] / 100,
      lexical: isAcronymOf(fold(original), target, ENGLISH) ? 1 : similarity(fold(original), target),
      channel: option.evidence[Evidence.Channel] / CHANNEL_PER_NAT,
      languageModel: 0 - option.features[Feature.Gain] / SCORE_PER_NAT,
      confidence: toConfidence(option.margin),
      chosen: chosenKeys.has(keyOf(option)),
    };
  };
  const rewritten = (options: readonly ScoredOption[]): string => {
    const starts = [0, ...options.map((option) => spanOf(option)[1])];
    return (
      options
        .map((option, index) => text.slice(starts[index], spanOf(option)[0]) + targetOf(option))
        .join("") + text.slice(starts.at(-1))
    );
  };

  const options = sentence.tokens.map((_, first) =>
    decoder.optionsAt(sentence, first, kinds).sort((a, b) => b.margin - a.margin),
  );
  const paths = decoder.bestPaths(sentence, options.flat(), (option) => decoder.arcCost(option), nBest);
  return {
    tokens: sentence.tokens.flatMap((token, index) =>
      isWordLike(token)
        ? [{ text: text.slice(token.start, token.end), candidates: options[index].map(explainOption) }]
        : [],
    ),
    sentences: paths.map((path) => ({
      text: rewritten(path.options),
      cost: toNats(path.cost - paths[0].cost),
    })),
  };
}
