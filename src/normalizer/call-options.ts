import type { DecodeSettings } from "../decode/rewrite.js";
import { invalidArgument, LonghandError } from "../errors.js";
import type { Glossary } from "../layer/build/contents.js";
import { EDIT_KINDS, type EditKind } from "../model/edit-kind.js";
import { checkOptionNames } from "./check-options.js";
import type { Controls } from "./controls.js";
import { keepListOf, overridesOf } from "./entries.js";
import { type GivenOverrides, partOverrides } from "./layer-lists.js";
import { OFFSET_UNITS, type OffsetUnit } from "./offsets.js";
import { type ControlLists, Phrases } from "./phrases.js";

export type TextFormat = "text" | "markdown" | "html";
export const TEXT_FORMATS: readonly TextFormat[] = ["text", "markdown", "html"];

/** Options for one call. `keep` and `overrides` add to those of `loadNormalizer`, and the rest replace them. */
export interface CallOptions {
  /** Kinds of edit that the model must not make. */
  skip?: readonly EditKind[];
  /** From 0 to 1. The default is the model's own cut-off. */
  minConfidence?: number;
  /** Words, phrases and patterns to leave alone. */
  keep?: readonly (string | RegExp)[];
  /** Replacements that always apply. */
  overrides?: ReadonlyMap<string, string> | Readonly<Record<string, string>>;
  /** In Markdown and HTML only the prose changes. The default is "text". */
  format?: TextFormat;
  /** If false, the model writes no swear word: "wtf" stays. */
  swearing?: boolean;
  /** Makes `analyze` list up to this many readings of each word in doubt, whether or not it was changed. */
  suggestions?: number;
  /** What the offsets of edits and suggestions count. The default is "utf16". */
  offsets?: OffsetUnit;
}

export const CALL_OPTION_NAMES = [
  "skip",
  "minConfidence",
  "keep",
  "overrides",
  "format",
  "swearing",
  "suggestions",
  "offsets",
];

export interface Choices extends DecodeSettings {
  format: TextFormat;
  /** Where the loader was given none, a file's name chooses it. */
  isFormatGiven?: boolean;
  swearing: boolean;
  suggestions: number | undefined;
  offsets: OffsetUnit;
}

export interface CallSettings extends Choices {
  controls: Controls;
}

const DEFAULT_CHOICES: Choices = {
  skip: [],
  minConfidence: undefined,
  format: "text",
  swearing: true,
  suggestions: undefined,
  offsets: "utf16",
};

export function choicesOf(
  options: Omit<CallOptions, "keep" | "overrides">,
  defaults = DEFAULT_CHOICES,
): Choices {
  const { skip = defaults.skip, minConfidence = defaults.minConfidence } = options;
  const {
    format = defaults.format,
    swearing = defaults.swearing,
    suggestions = defaults.suggestions,
    offsets = defaults.offsets,
  } = options;
  if (!Array.isArray(skip)) throw invalidArgument("skip", "an array of kinds", skip);
  for (const kind of skip) {
    if (!EDIT_KINDS.includes(kind)) throw invalidArgument("skip", `any of ${EDIT_KINDS.join(", ")}`, kind);
  }
  if (
    minConfidence !== undefined &&
    !(Number.isFinite(minConfidence) && minConfidence >= 0 && minConfidence <= 1)
  ) {
    throw invalidArgument("minConfidence", "a number from 0 to 1", minConfidence);
  }
  if (!TEXT_FORMATS.includes(format))
    throw invalidArgument("format", `any of ${TEXT_FORMATS.join(", ")}`, format);
  if (typeof swearing !== "boolean") throw invalidArgument("swearing", "true or false", swearing);
  if (suggestions !== undefined && !(Number.isInteger(suggestions) && suggestions >= 0))
    throw invalidArgument("suggestions", "a whole number from 0 up", suggestions);
  if (!OFFSET_UNITS.includes(offsets))
    throw invalidArgument("offsets", `any of ${OFFSET_UNITS.join(", ")}`, offsets);
  const isFormatGiven = options.format !== undefined;
  return { skip: [...skip], minConfidence, format, isFormatGiven, swearing, suggestions, offsets };
}

/** An object literal, of any realm. */
function isPlainObject(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Lists that calls have passed. A server passes a tenant's again and again, and may change it in between. */
const compiled = new WeakMap<object, { contents: unknown[]; phrases: Phrases }>();

function phrasesOf(list: object, contents: unknown[], read: () => ControlLists): Phrases {
  const known = compiled.get(list);
  const isFresh =
    known?.contents.length === contents.length && known.contents.every((item, at) => item === contents[at]);
  if (isFresh) return known.phrases;
  const phrases = new Phrases(read());
  if (phrases.problems.length > 0) throw new LonghandError("USAGE", phrases.problems[0]);
  compiled.set(list, { contents, phrases });
  return phrases;
}

function overridePhrases(overrides: NonNullable<CallOptions["overrides"]>): Phrases {
  const contents: unknown[] = [];
  if (overrides instanceof Map) for (const [original, target] of overrides) contents.push(original, target);
  else if (isPlainObject(overrides))
    for (const original in overrides) contents.push(original, Reflect.get(overrides, original));
  else throw invalidArgument("overrides", "a plain object or a Map", overrides);
  return phrasesOf(overrides, contents, () => ({ overrides: overridesOf(overrides), keep: [] }));
}

function keepPhrases(keep: NonNullable<CallOptions["keep"]>): Phrases {
  if (!Array.isArray(keep)) throw invalidArgument("keep", "an array of words and patterns", keep);
  return phrasesOf(keep, [...keep], () => ({ overrides: new Map(), keep: keepListOf(keep) }));
}

/** The lists of a caller who has no files to name. */
export function givenLists({
  overrides = {},
  keep = [],
}: Pick<CallOptions, "keep"> & { overrides?: GivenOverrides }): ControlLists & { readings: Glossary } {
  if (!(overrides instanceof Map || isPlainObject(overrides)))
    throw invalidArgument("overrides", "a plain object or a Map", overrides);
  if (!Array.isArray(keep)) throw invalidArgument("keep", "an array of words and patterns", keep);
  const { replacements, readings } = partOverrides(overrides);
  return { overrides: overridesOf(replacements), keep: keepListOf(keep), readings };
}

/** Anything but a plain object is ignored, such as the index that `Array.map` passes. */
export function callSettingsOf(
  options: CallOptions | number | undefined,
  defaults: CallSettings,
): CallSettings {
  if (!isPlainObject(options)) return defaults;
  checkOptionNames(options, CALL_OPTION_NAMES);
  const { skip, minConfidence, format, swearing, suggestions, offsets } = choicesOf(options, defaults);
  let { controls } = defaults;
  if (options.overrides !== undefined) controls = controls.under(overridePhrases(options.overrides));
  if (options.keep !== undefined) controls = controls.under(keepPhrases(options.keep));
  return { skip, minConfidence, format, swearing, suggestions, offsets, controls };
}
