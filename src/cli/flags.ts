import { InvalidArgumentError, Option } from "commander";
import { BACKENDS } from "../backend/backend.js";
import { EDIT_KINDS } from "../decode/rewrite.js";

/** Only the form is checked here. The API checks the range. */
export function numberFlag(flags: string, description: string): Option {
  return new Option(flags, description).argParser((text) => {
    if (text.trim() === "" || !Number.isFinite(Number(text)))
      throw new InvalidArgumentError("Expected a number.");
    return Number(text);
  });
}

export function repeatedFlag(flags: string, description: string): Option {
  return new Option(flags, description).argParser((value, earlier: string[] = []) => [...earlier, value]);
}

export const jsonFlag = (description = "print JSON"): Option => new Option("--json", description);

export const threadsFlag = (): Option => numberFlag("--threads <n>", "how many threads to use");

export const backendFlag = (): Option =>
  new Option("--backend <name>", "default: native, where it loads").choices(BACKENDS);

export const controlFlags = (): Option[] => [
  repeatedFlag("--keep <file>", "words and /patterns/ to leave alone, one a line"),
  repeatedFlag("--overrides <file>", "two columns: an original and its replacement"),
];

export const decodingFlags = (): Option[] => [
  new Option("--model <file>", "the model to use (default: builtin)"),
  new Option("--skip <kinds>", `kinds of edit not to make: ${EDIT_KINDS.join(",")}`).argParser(
    (kinds, earlier: string[] = []) => [...earlier, ...kinds.split(",").map((kind) => kind.trim())],
  ),
  numberFlag("--min-confidence <x>", "make only edits this sure, from 0 to 1"),
];

export const normalizerFlags = (): Option[] => [
  ...decodingFlags(),
  ...controlFlags(),
  backendFlag(),
  threadsFlag(),
];

export const recordFlags = (): Option[] => [
  repeatedFlag("--column <name>", "a column of a CSV or TSV file that holds text"),
  repeatedFlag("--field <name>", "a field of a JSON Lines file that holds text"),
  new Option("--encoding <name>", "the input's encoding, such as windows-1252 (default: utf-8)"),
];
