import { availableParallelism } from "node:os";
import { BACKENDS, type BackendName, defaultBackend, MAX_THREADS } from "../../backend.js";
import {
  EMBEDDING_LIMITS,
  EMBEDDING_LOSSES,
  type EmbeddingLoss,
} from "../../embeddings/embedding-options.js";
import { invalidArgument, LonghandError } from "../../errors.js";
import { checkOptionNames, toPaths } from "../../normalizer/check-options.js";
import { ENGLISH, type Language } from "../../text/language.js";
import type { Similarity } from "../../text/similarity.js";
import { DEFAULT_MIN_ROWS } from "../../train/corpus/privacy.js";
import { DEFAULT_MEMORY } from "../../train/memory.js";
import { readLanguage } from "./read-language.js";
import { RECIPE_OPTIONS, type RecipeExtras, readRecipe, type TypoFile } from "./recipe.js";

type OneOrMore = string | readonly string[];

export interface Progress {
  stage: string;
  /** How much of the stage is done, from 0 to 1. */
  share: number;
}

export interface EmbedOptions {
  /** Raw text: files, .gz files or folders. */
  corpus: OneOrMore;
  out: string;
  /** The columns (CSV, TSV, .xlsx) or fields (JSON, JSON Lines) of the corpus that hold text. */
  column?: OneOrMore;
  field?: OneOrMore;
  /** The corpus's encoding, if it is not UTF-8. */
  encoding?: string;
  loss?: EmbeddingLoss;
  dim?: number;
  /** Context words on each side. */
  window?: number;
  epochs?: number;
  /** Rarer words get no vector. */
  minCount?: number;
  /** Megabytes that training may take, 4096 by default. Under 2048, only its buffers shrink. */
  memory?: number;
  seed?: number;
  threads?: number;
  backend?: BackendName;
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

export type Method = "auto" | "paper" | "channel";
const METHODS: readonly Method[] = ["auto", "paper", "channel"];
const SMOOTHINGS = ["kneser-ney", "additive"] as const;
const SEGMENTATIONS = ["sum", "max"] as const;

export interface TrainOptions extends Omit<EmbedOptions, "corpus"> {
  /** A JSON file of these options and more. Those given here replace its own. */
  recipe?: string;
  corpus?: OneOrMore;
  method?: Method;
  /** Standard text, for the language model and to tell which listed words are misused. With a base, spelt-out text of the domain. */
  clean?: OneOrMore;
  /** Lists of standard words. The default is that of the language's model. */
  words?: OneOrMore;
  /** Labelled text. */
  gold?: OneOrMore;
  /** Rows of noisy form, standard form and an optional count. */
  pairs?: OneOrMore;
  /** Phrases that acronyms may stand for, one a line. */
  phrases?: OneOrMore;
  /** A model to adapt or refit: a path, a URL, "builtin" or "small". */
  base?: string;
  /** Word vectors to use in place of learning them. */
  vectors?: string;
  /** An ARPA language model to use in place of learning one. */
  lm?: string;
  /** Overrides and keep lists to store in the model. */
  overrides?: OneOrMore;
  keep?: OneOrMore;
  /** A pack to store in the model: "support", "maintenance" or a folder. The default is the base's. */
  domain?: string;
  /** The language model's order, up to 5, or 0 for no language model. */
  order?: number;
  smoothing?: (typeof SMOOTHINGS)[number];
  /** Whether the channel learns from all of a pair's segmentations or from its likeliest. */
  segmentation?: (typeof SEGMENTATIONS)[number];
  /** A shipped language's code, a language's folder, or rules that replace English's or the base's one by one. */
  language?: string | Partial<Language>;
  /** Replaces the lexical similarity measure. */
  similarity?: Similarity;
}

const LISTS = [
  "corpus",
  "column",
  "field",
  "clean",
  "words",
  "gold",
  "pairs",
  "phrases",
  "overrides",
  "keep",
  "abbreviations",
  "acronyms",
  "glossary",
  "otherLanguages",
] as const;
/** The options that name files to learn from. */
export const FILE_OPTIONS = [
  "corpus",
  "clean",
  "words",
  "gold",
  "pairs",
  "phrases",
  "vectors",
  "lm",
  "overrides",
  "keep",
  "typos",
  "abbreviations",
  "acronyms",
  "glossary",
  "examples",
  "names",
  "frequencies",
  "scorer",
  "otherLanguages",
] as const;
type Defaulted =
  "method" | "memory" | "seed" | "threads" | "backend" | "order" | "smoothing" | "segmentation" | "dim";

/** Checked options that can cross to a worker thread. What is still optional depends on the method or the data. */
export type Settings = Omit<
  TrainOptions & RecipeExtras,
  (typeof LISTS)[number] | "recipe" | "language" | "similarity" | "onProgress" | "signal"
> &
  Required<Pick<TrainOptions, Defaulted>> &
  Record<(typeof LISTS)[number], string[]> & {
    language: Language;
    givenRules: Partial<Language>;
    minRows: number;
  };

export function filesOf(settings: Settings, names: readonly (keyof Settings)[] = FILE_OPTIONS): string[] {
  const values = names.flatMap<unknown>((name) => settings[name] ?? []) as (string | TypoFile)[];
  return values.map((value) => (typeof value === "string" ? value : value.file));
}

const SHARED = [
  "corpus",
  "out",
  "column",
  "field",
  "encoding",
  "loss",
  "dim",
  "window",
  "epochs",
  "minCount",
  "memory",
  "seed",
  "threads",
  "backend",
  "onProgress",
  "signal",
];
const TRAINING = [
  "method",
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
  "domain",
  "order",
  "smoothing",
  "segmentation",
  "language",
  "similarity",
];

const RANGES = {
  dim: [1, EMBEDDING_LIMITS.dim],
  window: [1, EMBEDDING_LIMITS.window],
  epochs: [1, EMBEDDING_LIMITS.epochs],
  minCount: [1, 2 ** 31 - 1],
  memory: [1, 2 ** 20],
  seed: [0, 2 ** 32 - 1],
  threads: [1, MAX_THREADS],
  order: [0, 5],
} as const;
const CHOICES = {
  loss: EMBEDDING_LOSSES,
  backend: BACKENDS,
  method: METHODS,
  smoothing: SMOOTHINGS,
  segmentation: SEGMENTATIONS,
};

const isString = (value: unknown): boolean => typeof value === "string";
const isStrings = (value: unknown): boolean =>
  Array.isArray(value) && value.every((item) => isString(item) && item !== "");

const withoutUndefined = (options: object): object =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));

function checkValues(options: TrainOptions): void {
  const check = (name: string, expected: string, isValid: (value: never) => boolean): void => {
    const value = options[name as keyof TrainOptions];
    if ((value !== undefined || name === "out") && !isValid(value as never))
      throw invalidArgument(name, expected, value);
  };
  for (const [name, [least, most]] of Object.entries(RANGES)) {
    check(
      name,
      `a whole number from ${least} to ${most}`,
      (value) => Number.isInteger(value) && value >= least && value <= most,
    );
  }
  for (const [name, choices] of Object.entries(CHOICES))
    check(name, `one of ${choices.join(", ")}`, (value) => choices.includes(value));
  for (const name of ["out", "base", "domain", "vectors", "lm", "encoding"])
    check(name, "a name", (value) => isStrings([value]));
  for (const name of ["onProgress", "similarity"])
    check(name, "a function", (value) => typeof value === "function");
  check("signal", "an AbortSignal", (value: unknown) => value instanceof AbortSignal);
}

function resolve(options: TrainOptions & RecipeExtras, names: readonly string[]): Settings {
  checkOptionNames(options, names);
  checkValues(options);
  const { onProgress: _progress, signal: _signal, similarity: _similarity, language, ...plain } = options;
  const { rules, files } = readLanguage(language);
  const lists = LISTS.map((name) => [name, toPaths(name, options[name] ?? [])] as const);
  return {
    method: "auto",
    memory: DEFAULT_MEMORY,
    seed: 1,
    threads: Math.min(availableParallelism(), 16),
    backend: defaultBackend(),
    order: 3,
    smoothing: "kneser-ney",
    segmentation: "sum",
    dim: 100,
    minRows: DEFAULT_MIN_ROWS,
    ...withoutUndefined(plain),
    ...Object.fromEntries(lists),
    // A base has its language's words and glossary already.
    ...(options.base === undefined && files),
    ...Object.fromEntries(lists.filter(([, paths]) => paths.length > 0)),
    language: { ...ENGLISH, ...rules },
    givenRules: rules,
  } as Settings;
}

function demand(holds: boolean, message: string): void {
  if (!holds) throw new LonghandError("USAGE", message);
}

export function embedSettings(options: EmbedOptions): Settings {
  const settings = resolve(options, SHARED);
  demand(settings.corpus.length > 0, "there is no corpus to learn from");
  return settings;
}

function withRecipe({ recipe, ...options }: Partial<TrainOptions>): TrainOptions {
  if (recipe === undefined) return options as TrainOptions;
  if (!isStrings([recipe])) throw invalidArgument("recipe", "a name", recipe);
  const given = Object.entries(options).filter(([, value]) => [value ?? []].flat().length > 0);
  return { ...readRecipe(recipe, FILE_OPTIONS), ...Object.fromEntries(given) } as unknown as TrainOptions;
}

export function trainSettings(options: Partial<TrainOptions>): Settings {
  checkOptionNames(options, [...SHARED, ...TRAINING, "recipe"]);
  const settings = resolve(withRecipe(options), [...SHARED, ...TRAINING, ...RECIPE_OPTIONS]);
  const { method, base, corpus, gold, pairs, vectors, lm, phrases } = settings;
  demand(
    base !== undefined || corpus.length + gold.length + pairs.length > 0,
    "there is nothing to learn from: give a corpus, gold or pairs",
  );
  demand(
    method === "auto" || (base === undefined && gold.length === 0),
    `the ${method} method takes no base and no gold; use the auto method`,
  );
  demand(method !== "channel" || pairs.length > 0, "the channel method needs pairs to learn from");
  demand(
    base === undefined || (phrases.length === 0 && !vectors && !lm),
    "a base brings its own phrases, vectors and language model",
  );
  demand(
    !vectors || (corpus.length > 0 && method !== "channel"),
    "vectors are used only with a corpus, by the auto and paper methods",
  );
  demand(!lm || settings.order > 0, "a language model was given, but order 0 asks for none");
  return settings;
}
