import { existsSync } from "node:fs";
import { join } from "node:path";
import { invalidArgument } from "../../errors.js";
import { LANGUAGES } from "../../model/model-source.js";
import { checkRules, type Language, languageOf } from "../../text/language.js";
import { packageFile } from "../package-files.js";
import { readJsonObject } from "./recipe.js";

/** What the option `language` gives: rules, and the files that a folder has beside them. */
export interface GivenLanguage {
  rules: Partial<Language>;
  files: { words?: string[]; glossary?: string[] };
}

const RULES_FILE = "rules.json";
const FILES = { words: "words.txt", glossary: "glossary.tsv" };

function readRules(folder: string): Language {
  const path = join(folder, RULES_FILE);
  const rules = checkRules(readJsonObject(path, "a language's rules"), (rule) => `${rule} in ${path}`);
  return languageOf(rules);
}

/** Reads a shipped language's code, a language's folder, or an object of rules. */
export function readLanguage(language: unknown = {}): GivenLanguage {
  if (typeof language !== "string")
    return { rules: checkRules(language, (rule) => `language.${rule}`), files: {} };
  if (LANGUAGES.includes(language))
    return { rules: readRules(packageFile(`languages/${language}`, "train")), files: {} };
  if (!existsSync(join(language, RULES_FILE)))
    throw invalidArgument("language", `${LANGUAGES.join(", ")}, or a folder with a ${RULES_FILE}`, language);
  const files = Object.entries(FILES)
    .filter(([, file]) => existsSync(join(language, file)))
    .map(([option, file]) => [option, [join(language, file)]]);
  return { rules: readRules(language), files: Object.fromEntries(files) };
}
