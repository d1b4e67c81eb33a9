import type { MemoryPlan } from "./memory.js";

/** The slow stages, whose results a recipe keeps. None of them reads labels or a glossary. */
export const STAGE_NAMES = [
  "vectors",
  "variants",
  "confusions",
  "language-model",
  "network",
  "lexicon",
  "set-aside",
] as const;
export type StageName = (typeof STAGE_NAMES)[number];

/** All that a stage's result depends on. If any of it changes, the stage runs again. */
export interface Stage {
  /** The stages whose results it reads. */
  after: readonly StageName[];
  /** The modules that do its work, named from this folder. What they import counts too. */
  code: readonly string[];
  /** The options that it reads. One that names files stands for their contents. */
  options: readonly string[];
  /** The limits that it takes from the `memory` option. */
  limits?: readonly (keyof MemoryPlan)[];
}

const TEXT = ["corpus", "column", "field", "encoding", "clean", "holdOut"];
const NGRAMS = ["lm", "order", "smoothing"];
const CONTEXT = ["lexicon/standard-words", "context/language-model"];

export const STAGES: Record<StageName, Stage> = {
  vectors: {
    after: [],
    code: ["context/vectors"],
    options: [
      ...TEXT,
      ...["method", "words", "maxWords", "minCount", "minRows", "phrases", "vectors", "language"],
      ...["loss", "dim", "window", "epochs", "seed"],
    ],
  },
  variants: {
    after: ["vectors"],
    code: ["readings/mine-variants"],
    options: ["pairs", "scorer", ...NGRAMS],
    limits: ["ngrams"],
  },
  confusions: { after: ["variants"], code: ["channels/confusions"], options: ["segmentation"] },
  "language-model": { after: ["confusions"], code: CONTEXT, options: ["trimTo", "maxNgrams"] },
  network: {
    after: ["confusions"],
    code: CONTEXT,
    options: ["trimTo", "networkExamples"],
    limits: ["networkTokens"],
  },
  lexicon: {
    after: ["confusions", "language-model"],
    code: ["lexicon/complete"],
    options: ["typos", "abbreviations", "frequencies", "names", "policy", "storeVectors"],
  },
  "set-aside": { after: [], code: ["corpus/set-aside"], options: TEXT, limits: ["setAsideCharacters"] },
};
