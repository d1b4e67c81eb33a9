import type { BackendName } from "../backend.js";
import type { WordPair } from "../channel/learn-channel.js";
import type { Segmentation } from "../channel/segmentations.js";
import type { Model } from "../decode/model.js";
import type { EmbeddingLoss } from "../embeddings/embedding-options.js";
import type { Vectors } from "../embeddings/vectors.js";
import type { Pack } from "../layer/build/contents.js";
import type { Ngrams } from "../lm/ngrams.js";
import type { Named } from "../model/facts.js";
import type { ReportShare } from "../progress.js";
import type { Language } from "../text/language.js";
import type { WordList } from "./corpus/word-list.js";
import type { Source } from "./examples/sources.js";
import type { Labelled } from "./labels.js";
import type { Glossary } from "./lexicon/glossary.js";
import type { Scorer } from "./readings/score.js";
import type { StageName } from "./stages.js";

/** The settings that only a recipe gives. */
export interface RecipeSettings {
  maxWords?: number;
  trimTo?: number;
  maxNgrams?: number;
  networkExamples?: number;
  minConfidence?: number;
  /** What a word of the text with made-up errors counts for in the ranker. */
  madeUpWeight?: number;
  /** Whether parts of the text are left out: one to label for the ranker, and one to measure the model by. */
  holdOut?: boolean;
  storeVectors?: boolean;
  /** A word or n-gram of the corpus is stored only if so many distinct rows have it. */
  minRows?: number;
}

/** The options that shape a model. What is optional depends on the method or the data. */
export interface TrainingSettings extends RecipeSettings {
  loss?: EmbeddingLoss;
  dim: number;
  window?: number;
  epochs?: number;
  minCount?: number;
  minRows: number;
  order: number;
  smoothing: "kneser-ney" | "additive";
  segmentation: Segmentation;
  language: Language;
  memory: number;
  seed: number;
  threads: number;
  backend: BackendName;
}

/** What each step of training is handed. */
export interface Training {
  settings: TrainingSettings;
  /** Announces a stage, and returns how to report on it. */
  stage(name: string): ReportShare;
  warn(message: string): void;
  /** The lexical similarity of each [noisy, canonical]. */
  measure(pairs: readonly [string, string][]): number[];
  /** A stage's plain data: from an earlier run with the same inputs if a recipe kept it, or else from `make`. */
  keep<T>(stage: StageName, make: () => T | Promise<T>): Promise<T>;
}

/** Reads one file's texts, in batches. */
export type TextFile = () => AsyncIterable<readonly string[]>;

/** A list of real misspellings. */
export interface TypoList {
  pairs: WordPair[];
  /** What one of its rows counts for, from 0 to 1, beside a misspelling that someone was seen to make. */
  weight: number;
}

/** All that a model learns from. The small files are read first, so that a fault in one shows before long work. */
export interface Inputs {
  base: Model | undefined;
  /** The rules that were given, over the base's or English's. */
  language: Language;
  /** The same, but that a model of an unnamed language does not pass English's rules on. */
  storedLanguage: Language;
  scorer: Scorer;
  corpus: TextFile[];
  clean: TextFile[];
  /** An even sample of the corpus or the clean text, and how many texts it was drawn from. */
  sample(part: "corpus" | "clean"): Promise<{ texts: string[]; total: number }>;
  /** With a base, only the words to add to its own. */
  list: WordList;
  gold: Labelled[];
  pairs: WordPair[];
  phrases: string[];
  overrides: Map<string, string>;
  keep: string[];
  /** The forms that a review gave several readings. */
  choices: Map<string, string[]>;
  /** The pack that will be laid over the model. */
  pack: Pack | undefined;
  typos: TypoList[];
  /** Labelled text in which words were shortened freely. */
  abbreviations: Labelled[];
  glossary: Glossary;
  /** Labelled text that a recipe names, beside `gold`. */
  examples: Source[];
  names: Map<string, Named>;
  /** Each word's share of a far larger corpus. */
  frequencies: Map<string, number>;
  /** The words that only one side of the Atlantic spells so. Empty for another language. */
  regions: { british: string[]; american: string[] };
  /** False for an unnamed language, and for a benchmark model, which must write whatever its gold does. */
  hasPolicy: boolean;
  vectors: { name: string; read(): Promise<{ words: string[]; vectors: Vectors }> } | undefined;
  lm: { name: string; read(): Promise<{ words: string[]; ngrams: Ngrams }> } | undefined;
}
