import type { Model } from "../decode/model.js";
import { invalidArgument, LonghandError } from "../errors.js";
import { BUILT_IN } from "../model/model-file.js";
import { LANGUAGES, modelSourceOf, nameOfLanguage } from "../model/model-source.js";

export type CheckedSource = string | URL | Uint8Array;

const EXPECTED = `any of ${LANGUAGES.join(", ")}, or a model's path, URL or bytes`;
/** A string with none of these is meant as a code, and not as a model's place. */
const PATH_MARK = /[./\\]/;

/** Checks a caller's `language`. A code may have capitals and a region: "pt-BR". */
export function languageSourcesOf(language: unknown): CheckedSource[] {
  if (language === undefined) return [];
  const given = Array.isArray(language) ? language : [language];
  if (given.length === 0) throw invalidArgument("language", EXPECTED, language);
  const sources = given.map((each) => {
    if (typeof each === "object" && each !== null) return modelSourceOf(each);
    if (typeof each === "string" && PATH_MARK.test(each)) return each;
    const code = typeof each === "string" ? each.trim().toLowerCase().split(/[-_]/)[0] : "";
    if (!LANGUAGES.includes(code)) throw invalidArgument("language", EXPECTED, each);
    return nameOfLanguage(code);
  });
  return [...new Set(sources)];
}

/** The models of the languages, in their order, or else the one model. `model` takes the place of its language's. */
export async function loadModels(
  model: CheckedSource | undefined,
  languages: readonly CheckedSource[],
  load: (source: CheckedSource) => Promise<Model>,
): Promise<Model[]> {
  if (languages.length === 0) return [await load(model ?? BUILT_IN)];
  if (model === undefined) return Promise.all(languages.map(load));
  const own = await load(model);
  const { code } = own.language;
  if (!languages.includes(nameOfLanguage(code)))
    throw new LonghandError(
      "USAGE",
      `the model ${own.path} is of the language "${code}", which was not asked for`,
    );
  return Promise.all(languages.map((source) => (source === nameOfLanguage(code) ? own : load(source))));
}
