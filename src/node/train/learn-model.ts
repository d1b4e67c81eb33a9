import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { learnNoisyChannel } from "../../baselines/channel.js";
import { learnPaper } from "../../baselines/paper.js";
import type { PackedTables } from "../../candidates/tables.js";
import { type ModelInfo, toSections } from "../../decode/model.js";
import { Readings } from "../../decode/readings.js";
import { countPackedNgrams } from "../../lm/unpack.js";
import { Fact, fromCountByte } from "../../model/facts.js";
import { Lexicon } from "../../model/lexicon.js";
import { encodeSections, FORMAT_VERSION, withModelName } from "../../model/model-file.js";
import { openTrees } from "../../rank/tree-ranker.js";
import { TOKENIZER_VERSION } from "../../text/tokenizer.js";
import { learnAuto } from "../../train/assemble/method-auto.js";
import { withdrawnForms } from "../../train/domain/withdrawn.js";
import { packDraft } from "../../train/draft.js";
import type { Learnt } from "../../train/learnt.js";
import type { Inputs, Training } from "../../train/training.js";
import { readInputs } from "./inputs.js";
import type { LearntPair, TrainSummary } from "./job.js";
import { FILE_OPTIONS, filesOf, type Settings } from "./options.js";

const LEARNERS = { auto: learnAuto, paper: learnPaper, channel: learnNoisyChannel };
const EMBEDDING = ["loss", "dim", "window", "epochs", "minCount"] as const;
const RECORDED = ["order", "smoothing", "segmentation", "seed", "holdOut", "minRows"] as const;
const TOP_PAIRS = 40;

function usualPairs(tables: PackedTables): LearntPair[] {
  const readings = new Readings(tables);
  const lexicon = new Lexicon(tables.lexicon);
  const pairs: LearntPair[] = [];
  for (let id = 0; id < lexicon.size; id++) {
    const original = lexicon.word(id);
    const [best] = lexicon.firstArc(id) < lexicon.firstArc(id + 1) ? readings.of(original) : [];
    if (!best || best.confidence < 0.5) continue;
    const count = fromCountByte(Math.max(lexicon.fact(id, Fact.Count), lexicon.fact(id, Fact.GoldCount)));
    pairs.push({ original, replacement: best.target, kind: best.kind, confidence: best.confidence, count });
  }
  return pairs.sort((a, b) => b.count - a.count);
}

/** Sources are recorded by their last name alone, as a model may travel further than its owner's paths should. */
function describe(
  settings: Settings,
  inputs: Inputs,
  tables: PackedTables,
  words: number,
  pairs: number,
): ModelInfo {
  const sources = ([...FILE_OPTIONS, "base", "domain"] as const).map(
    (name) => [name, filesOf(settings, [name]).map((path) => basename(path))] as const,
  );
  const options = [...(settings.base ? [] : EMBEDDING), ...RECORDED].map((name) => [name, settings[name]]);
  return {
    format: FORMAT_VERSION,
    tokenizer: TOKENIZER_VERSION,
    method: settings.method,
    options: Object.fromEntries([...options, ["policy", inputs.hasPolicy]]),
    sources: Object.fromEntries(sources.filter(([, names]) => names.length > 0)),
    sizes: {
      corpusWords: words,
      vocabulary: new Lexicon(tables.lexicon).size,
      pairs,
      ngrams: tables.lm.length > 0 ? countPackedNgrams(tables.lm) : 0,
      trees: openTrees(tables.trees)?.size ?? 0,
    },
  };
}

/** A base that is only given overrides or words to keep goes on deciding exactly as it did. */
async function learnTables(
  training: Training,
  settings: Settings,
  inputs: Inputs,
): Promise<Omit<Learnt, "draft"> & { tables: PackedTables }> {
  const { base, choices } = inputs;
  const lessons = filesOf(
    settings,
    FILE_OPTIONS.filter((name) => name !== "overrides" && name !== "keep"),
  );
  const isAnswered = isDeepStrictEqual(choices, base?.choices) && settings.minConfidence === undefined;
  if (base && lessons.length === 0 && isAnswered && withdrawnForms(inputs).length === 0)
    return { tables: base.packed, words: 0, vectors: base.vectors() };
  const { draft, ...learnt } = await LEARNERS[settings.method](training, inputs);
  training.stage("writing");
  return { ...learnt, tables: packDraft(draft) };
}

export async function learnModel(
  training: Training,
  settings: Settings,
): Promise<{ summary: TrainSummary; chunks: Uint8Array[] }> {
  const inputs = await readInputs(settings);
  try {
    const {
      tables,
      words,
      vectors,
      perplexity,
      doubts,
      pairs = usualPairs(tables),
    } = await learnTables(
      { ...training, settings: { ...training.settings, language: inputs.language } },
      settings,
      inputs,
    );
    const { overrides, keep, choices, pack, storedLanguage: language } = inputs;
    const info = describe(settings, inputs, tables, words, pairs.length);
    return {
      summary: {
        method: settings.method,
        words,
        pairs: pairs.length,
        top: pairs.slice(0, TOP_PAIRS),
        perplexity,
        doubts,
      },
      chunks: encodeSections(toSections({ info, language, tables, overrides, keep, choices, pack, vectors })),
    };
  } catch (error) {
    // Some damage to a base shows only when its tables are unpacked.
    throw inputs.base ? withModelName(inputs.base.path, error) : error;
  }
}
