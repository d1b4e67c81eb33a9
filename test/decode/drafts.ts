import type { BackendName } from "../../src/backend.js";
import { Model, toSections } from "../../src/decode/model.js";
import { openDecoder } from "../../src/decode/open-decoder.js";
import type { DecodeSettings, Rewrite } from "../../src/decode/rewrite.js";
import { estimateNgrams } from "../../src/lm/estimate.js";
import { packLanguageModel } from "../../src/lm/pack.js";
import type { EditKind } from "../../src/model/edit-kind.js";
import { COST_PER_SCORE } from "../../src/model/facts.js";
import type { Entries } from "../../src/model/lexicon.js";
import type { Sections } from "../../src/model/model-file.js";
import { SENTENCE_END, UNKNOWN } from "../../src/model/word-ids.js";
import { Feature } from "../../src/rank/features.js";
import { TOKENIZER_VERSION } from "../../src/text/tokenizer.js";
import { addArc, type Draft, entryOf, NOTHING, newEntries, packDraft } from "../../src/train/draft.js";

export type ArcRow = readonly [source: string, target: string, prior: number, kind?: EditKind];

/** A draft in which an arc's score is its prior. */
export function draftOf(arcs: readonly ArcRow[]): Draft {
  const entries = newEntries();
  for (const [source, target, prior, kind = "spelling"] of arcs) addArc(entries, source, target, kind, prior);
  const scorer = { settings: {}, weights: { [Feature.Prior]: COST_PER_SCORE }, trees: [], letters: "" };
  return { entries, scorer, lm: NOTHING, channel: NOTHING };
}

export function idsOf(entries: Entries, words: readonly string[]): number[] {
  const known = [...entries.keys()];
  return words.map((word) => (entries.has(word) ? known.indexOf(word) : UNKNOWN));
}

export function addLanguageModel(draft: Draft, lines: readonly string[], order = 3): void {
  const sentences = lines.map((line) => line.split(" "));
  for (const word of sentences.flat()) entryOf(draft.entries, word);
  const text = Uint32Array.from(sentences.flatMap((words) => [...idsOf(draft.entries, words), SENTENCE_END]));
  const ngrams = estimateNgrams([text], { order, vocabularySize: draft.entries.size }, "reference");
  draft.lm = packLanguageModel(ngrams, { quantize: false });
}

export function sectionsOf(draft: Draft): Sections {
  const info = {
    format: 1,
    tokenizer: TOKENIZER_VERSION,
    method: "auto",
    options: {},
    sources: {},
    sizes: {},
  };
  return toSections({ info, tables: packDraft(draft), overrides: new Map(), keep: [], vectors: undefined });
}

export const modelOf = (draft: Draft): Model => new Model("draft", sectionsOf(draft));

export const DEFAULTS: DecodeSettings = { skip: [], minConfidence: undefined };

export function decode(
  model: Model,
  backend: BackendName,
  texts: readonly string[],
  settings: Partial<DecodeSettings> = {},
): Rewrite[][] {
  const decoder = openDecoder(model, backend, 1);
  try {
    return texts.map((text) => decoder.decode(text, { ...DEFAULTS, ...settings }));
  } finally {
    decoder.close();
  }
}

export function applied(text: string, rewrites: readonly Rewrite[]): string {
  return rewrites.reduceRight(
    (rest, { start, end, target }) => rest.slice(0, start) + target + rest.slice(end),
    text,
  );
}
