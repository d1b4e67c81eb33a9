import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { invalidArgument, LonghandError } from "../../errors.js";
import { LANGUAGES, MODEL_URL, PACKAGED_MODELS } from "../../model/model-source.js";
import { HOLDINGS, type Holding } from "../../train/examples/sources.js";
import { STAGE_NAMES, STAGES, type StageName } from "../../train/stages.js";
import type { RecipeSettings } from "../../train/training.js";
import { ioError } from "../files/file-errors.js";

/** A list of misspellings in a recipe. */
export interface TypoFile {
  file: string;
  weight: number;
}

/** A file of the ranker's examples. */
export interface ExampleFile extends TypoFile {
  holds: Holding;
}

const NAME_KINDS = ["surname", "place", "given", "brand", "word"] as const;

export interface NameFile {
  file: string;
  kind: (typeof NAME_KINDS)[number];
}

/** What a recipe can set beside the options of `train`. docs/training.md describes each. */
export interface RecipeExtras extends RecipeSettings {
  stages?: string;
  pin?: Partial<Record<StageName, string>>;
  typos?: TypoFile[];
  abbreviations?: string | string[];
  acronyms?: string | string[];
  glossary?: string | string[];
  examples?: ExampleFile[];
  names?: NameFile[];
  /** The folder that its files are named from. */
  data?: string;
  frequencies?: string;
  scorer?: string;
  otherLanguages?: string | string[];
  policy?: boolean;
}

const isName = (value: unknown): boolean => typeof value === "string" && value !== "";
const isNames = (value: unknown): boolean => [value].flat().every(isName);
const isShare = (value: unknown): boolean => typeof value === "number" && value > 0 && value <= 1;
const isWeight = (value: unknown): boolean => Number.isFinite(value) && Number(value) > 0;
const isFiles =
  <T extends { file: string }>(isValid: (item: T) => boolean) =>
  (items: T[]): boolean =>
    Array.isArray(items) && items.every((item) => isName(item?.file) && isValid(item));
const isCount = (least: number) => (value: unknown) => Number.isSafeInteger(value) && Number(value) >= least;
const SWITCH = ["true or false", (value: unknown): boolean => typeof value === "boolean"] as const;

const EXTRAS: Record<keyof RecipeExtras, readonly [string, (value: never) => boolean]> = {
  data: ["a folder's name", isName],
  stages: ["a folder's name", isName],
  pin: [
    `a hash of 16 digits for any of the stages ${STAGE_NAMES.join(", ")}`,
    (pins: object) =>
      Object.entries(pins ?? [0]).every(([stage, hash]) => stage in STAGES && /^[\da-f]{16}$/.test(hash)),
  ],
  typos: [
    'a list of { "file", "weight" }, with weights above 0 and up to 1',
    isFiles<TypoFile>(({ weight }) => isShare(weight)),
  ],
  abbreviations: ["one or more names", isNames],
  acronyms: ["one or more names", isNames],
  glossary: ["one or more names", isNames],
  examples: [
    `a list of { "file", "holds", "weight" }, which hold ${HOLDINGS.join(", ")} and have weights above 0`,
    isFiles<ExampleFile>(({ holds, weight }) => HOLDINGS.includes(holds) && isWeight(weight)),
  ],
  names: [
    `a list of { "file", "kind" }, of the kinds ${NAME_KINDS.join(", ")}`,
    isFiles<NameFile>(({ kind }) => NAME_KINDS.includes(kind)),
  ],
  madeUpWeight: ["a number above 0", isWeight],
  frequencies: ["a name", isName],
  scorer: ["a name", isName],
  otherLanguages: ["one or more names", isNames],
  maxWords: ["a whole number from 1000 up", isCount(1000)],
  trimTo: ["a whole number from 1000 up", isCount(1000)],
  maxNgrams: ["a whole number from 1000 up", isCount(1000)],
  networkExamples: ["a whole number from 0 up", isCount(0)],
  minConfidence: ["a number above 0 and up to 1", isShare],
  minRows: ["a whole number from 1 to 100", (value) => isCount(1)(value) && value <= 100],
  holdOut: SWITCH,
  policy: SWITCH,
  storeVectors: SWITCH,
};
export const RECIPE_OPTIONS: readonly string[] = Object.keys(EXTRAS);

/** These, and labels, are found from the recipe's own folder, and all other files from its data folder. */
const OWN_FILES = ["out", "stages", "base", "glossary", "language"];

export function readJsonObject(path: string, contents: string): Record<string, unknown> {
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw ioError("read", path, error);
  }
  try {
    const value = JSON.parse(text);
    if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  } catch (error) {
    throw new LonghandError("FORMAT", `${path} is not JSON: ${(error as Error).message}`);
  }
  throw new LonghandError("FORMAT", `${path} must hold one JSON object of ${contents}`);
}

/** A recipe's options, with whole paths for those in `fileOptions`. */
export function readRecipe(path: string, fileOptions: readonly string[]): Record<string, unknown> {
  const recipe = readJsonObject(path, "training options");
  for (const [name, [expected, isValid]] of Object.entries(EXTRAS)) {
    if (name in recipe && !isValid(recipe[name] as never))
      throw invalidArgument(`"${name}" in ${path}`, expected, recipe[name]);
  }
  const { data, ...options } = recipe;
  const home = dirname(path);
  const root = data === undefined ? home : (process.env.LONGHAND_DATA ?? resolve(home, data as string));
  const locate = (folder: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((each) => locate(folder, each));
    const { file, holds } = (value ?? {}) as ExampleFile;
    if (isName(file))
      return { ...(value as object), file: resolve(holds === "labels" ? home : folder, file) };
    return isName(value) ? resolve(folder, value as string) : value;
  };
  for (const name of new Set([...fileOptions, ...OWN_FILES])) {
    if (name === "base" && (PACKAGED_MODELS.has(options.base) || MODEL_URL.test(String(options.base))))
      continue;
    if (name === "language" && LANGUAGES.includes(options.language as string)) continue;
    if (name in options) options[name] = locate(OWN_FILES.includes(name) ? home : root, options[name]);
  }
  return { ...options, data: resolve(root) };
}
