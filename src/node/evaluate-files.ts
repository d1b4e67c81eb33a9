import { invalidArgument } from "../errors.js";
import { type Evaluation, evaluateSentences } from "../evaluate/evaluate.js";
import { checkOptionNames, toPaths } from "../normalizer/check-options.js";
import { Normalizer } from "../normalizer/normalizer.js";
import { readGold } from "./read-gold.js";

export interface EvaluateOptions {
  /** Labelled files, scored as one set. */
  gold: string | readonly string[];
  /** Whether ERR ignores case. By default it does only if the gold's right forms are all in lower case. */
  ignoreCase?: boolean;
}

export async function evaluate(normalizer: Normalizer, options: EvaluateOptions): Promise<Evaluation> {
  // A closed or foreign normalizer is refused before any file is read.
  Normalizer.partsOf(normalizer);
  checkOptionNames(options, ["gold", "ignoreCase"]);
  const { gold, ignoreCase } = options;
  const paths = toPaths("gold", gold);
  if (paths.length === 0) throw invalidArgument("gold", "at least one path", gold);
  if (ignoreCase !== undefined && typeof ignoreCase !== "boolean")
    throw invalidArgument("ignoreCase", "true or false", ignoreCase);
  return evaluateSentences(normalizer, (await Promise.all(paths.map(readGold))).flat(), ignoreCase);
}
