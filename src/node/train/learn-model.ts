import { basename } from "node:path";
import { learnNoisyChannel } from "../../baselines/channel.js";
import { learnPaper } from "../../baselines/paper.js";
import { type ModelInfo, toSections } from "../../decode/model.js";
import { Readings } from "../../decode/readings.js";
import { openTables, type PackedTables } from "../../decode/tables.js";
import { countNgrams } from "../../lm/ngrams.js";
import { unpackNgrams } from "../../lm/unpack.js";
import { Fact, fromCountByte } from "../../model/facts.js";
import { encodeSections, FORMAT_VERSION, withModelName } from "../../model/model-file.js";
import { TOKENIZER_VERSION } from "../../text/tokenizer.js";
import { type Draft, packDraft } from "../../train/draft.js";
import type { Learnt } from "../../train/learnt.js";
import { learnAuto } from "../../train/method-auto.js";
import { type Inputs, readInputs } from "./inputs.js";
import type { LearntPair, Training, TrainSummary } from "./job.js";
import type { Settings } from "./options.js";

const LEARNERS = { auto: learnAuto, paper: learnPaper, channel: learnNoisyChannel };
const SOURCES = [
  "corpus",
  "clean",
  "words",
  "gold",
  "pairs",
  "phrases",
  "base",
  "vectors",
  "lm",
  "overrides",
  "keep",
] as const;
const EMBEDDING = ["loss", "dim", "window", "epochs", "minCount"] as const;
const RECORDED = ["order", "smoothing", "segmentation", "seed"] as const;
const TOP_PAIRS = 40;

function usualPairs({ entries }: Draft, tables: PackedTables): LearntPair[] {
  const readings = new Readings(openTables(tables));
  const pairs: LearntPair[] = [];
  for (const [original, { facts, arcs }] of entries) {
    const [best] = arcs.length > 0 ? readings.of(original) : [];
    if (!best || best.confidence < 0.5) continue;
    const count = fromCountByte(Math.max(facts[Fact.Count], facts[Fact.GoldCount]));
    pairs.push({ original, replacement: best.target, kind: best.kind, confidence: best.confidence, count });
  }
  return pairs.sort((a, b) => b.count - a.count);
}

/** Sources are recorded by their last name alone, as a model may travel further than its owner's paths should. */
function describe(settings: Settings, { draft, words }: Learnt, pairs: number): ModelInfo {
  const sources = SOURCES.map(
    (name) => [name, [settings[name] ?? []].flat().map((path) => basename(path))] as const,
  );
  const ngrams = draft.lm.length > 0 ? countNgrams(unpackNgrams(draft.lm)) : 0;
  return {
    format: FORMAT_VERSION,
    tokenizer: TOKENIZER_VERSION,
    method: settings.method,
    options: Object.fromEntries(
      [...(settings.base ? [] : EMBEDDING), ...RECORDED].map((name) => [name, settings[name]]),
    ),
    sources: Object.fromEntries(sources.filter(([, names]) => names.length > 0)),
    sizes: {
      corpusWords: words,
      vocabulary: draft.entries.size,
      pairs,
      ngrams,
      trees: draft.scorer.trees.length,
    },
  };
}

export function encodeModel(
  settings: Settings,
  learnt: Learnt,
  { overrides, keep }: Inputs,
): { summary: TrainSummary; chunks: Uint8Array[] } {
  const { draft, words, vectors, perplexity } = learnt;
  const tables = packDraft(draft);
  const pairs = learnt.pairs ?? usualPairs(draft, tables);
  const info = describe(settings, learnt, pairs.length);
  return {
    summary: {
      method: settings.method,
      words,
      pairs: pairs.length,
      top: pairs.slice(0, TOP_PAIRS),
      perplexity,
    },
    chunks: encodeSections(toSections({ info, tables, overrides, keep, vectors })),
  };
}

export async function learnModel(
  training: Training,
): Promise<{ summary: TrainSummary; chunks: Uint8Array[] }> {
  const inputs = await readInputs(training.settings);
  try {
    const learnt = await LEARNERS[training.settings.method](training, inputs);
    training.stage("writing");
    return encodeModel(training.settings, learnt, inputs);
  } catch (error) {
    // Some damage to a base shows only when its tables are unpacked.
    throw inputs.base ? withModelName(inputs.base.path, error) : error;
  }
}
