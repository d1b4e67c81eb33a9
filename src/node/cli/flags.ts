import { InvalidArgumentError, Option } from "commander";

/** Only the form is checked here. The API checks the range. */
export function numberFlag(flags: string, description: string): Option {
  return new Option(flags, description).argParser((text) => {
    if (text.trim() === "" || !Number.isFinite(Number(text)))
      throw new InvalidArgumentError("Expected a number.");
    return Number(text);
  });
}

function repeatedFlag(flags: string, description: string): Option {
  return new Option(flags, description).argParser((value, earlier: string[] = []) => [...earlier, value]);
}

export const jsonFlag = (description = "print JSON"): Option => new Option("--json", description);

const threadsFlag = (): Option => numberFlag("--threads <n>", "how many threads to use");

const backendFlag = (names: string): Option =>
  new Option("--backend <name>", `${names} (default: the first that loads)`);

export const controlFlags = (): Option[] => [
  repeatedFlag("--keep <file>", "words and /patterns/ to leave alone, one a line"),
  repeatedFlag(
    "--overrides <file>",
    "two columns: an original and its replacement; or a column of its readings",
  ),
];

export const domainFlag = (): Option =>
  new Option("--domain <name>", "a trade's pack of shorthand: support, maintenance or a folder");

export const layerFlags = (): Option[] => [
  domainFlag(),
  new Option(
    "--vocabulary <file>",
    "your own words, names or titles, one a line: kept, and typos are mended to them",
  ),
];

export const decodingFlags = (): Option[] => [
  new Option("--model <file>", "a model's path or URL, builtin (the default) or small"),
  new Option(
    "--language <codes>",
    "en, es, de, pt or id; with several, as in en,es, each line gets its own",
  ).argParser((codes, earlier: string[] = []) => [...earlier, ...codes.split(",")]),
  new Option("--skip <kinds>", "kinds of edit not to make: spelling,acronym,split,merge,confusion").argParser(
    (kinds, earlier: string[] = []) => [...earlier, ...kinds.split(",").map((kind) => kind.trim())],
  ),
  numberFlag("--min-confidence <x>", "make only edits this sure, from 0 to 1"),
];

export const normalizerFlags = (): Option[] => [
  ...decodingFlags(),
  ...controlFlags(),
  ...layerFlags(),
  backendFlag("native, wasm or reference"),
  threadsFlag(),
];

export const proseFlags = (): Option[] => [
  new Option(
    "--format <name>",
    "text, markdown or html, in which only the prose changes; default: by a file's name",
  ),
  new Option("--no-swearing", "leave shorthand alone if it stands for a swear word"),
  new Option("--offsets <unit>", "what offsets in JSON count: utf16 (the default), codepoint or utf8"),
];

export const recordFlags = (): Option[] => [
  repeatedFlag("--column <name>", "a column of a CSV, TSV or .xlsx file that holds text"),
  repeatedFlag("--field <name>", "a field of a JSON or JSON Lines file that holds text"),
  new Option("--encoding <name>", "the input's encoding, such as windows-1252").default("utf-8"),
];

export const outFlag = (description: string): Option =>
  new Option("--out <file>", description).makeOptionMandatory();

/** For the commands whose argument is a model, so that the flag of the other commands works too. */
export const modelAliasFlag = (): Option =>
  new Option("--model <file>", "the same as the argument (default: builtin)");

export const embeddingFlags = (): Option[] => [
  new Option("--loss <name>", "ns (negative sampling), hs (hierarchical softmax) or ranking"),
  numberFlag("--dim <n>", "the length of a word's vector"),
  numberFlag("--window <n>", "context words on each side"),
  numberFlag("--epochs <n>", "passes over the corpus"),
  numberFlag("--min-count <n>", "rarer words get no vector"),
  numberFlag("--memory <mb>", "megabytes that training may take; the rest goes to disk"),
  numberFlag("--seed <n>", "the same seed on one thread gives the same result"),
  threadsFlag(),
  backendFlag("native or reference"),
];

export const trainingFlags = (): Option[] => [
  new Option("--base <model>", "a model to adapt or refit: a path, a URL, builtin or small"),
  new Option("--language <name>", "en (the default), es, de, pt, id or a language's folder"),
  new Option("--method <name>", "auto (the default), paper or channel"),
  repeatedFlag("--clean <path>", "standard text; with --base, spelt-out text of the domain"),
  repeatedFlag("--words <file>", "standard words, one a line (default: the language's)"),
  repeatedFlag("--gold <file>", "labelled text"),
  repeatedFlag("--pairs <file>", "rows of noisy form, standard form and an optional count"),
  repeatedFlag("--phrases <file>", "phrases that acronyms may stand for, one a line"),
  new Option("--vectors <file>", "word vectors to use in place of learning them"),
  new Option("--lm <file>", "an ARPA language model to use in place of learning one"),
  numberFlag("--order <n>", "the language model's order, up to 5, or 0 for none (default: 3)"),
  new Option("--smoothing <name>", "kneser-ney (the default) or additive"),
  new Option("--segmentation <name>", "the channel learns from all segmentations (sum) or the best (max)"),
];
