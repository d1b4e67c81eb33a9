import { type Explanation, explain } from "../../decode/explain.js";
import { invalidArgument } from "../../errors.js";
import { namingModel } from "../../model/model-file.js";
import { type NormalizerOptions, settingsOf } from "../../normalizer/options.js";
import { loadModel } from "../load-model.js";
import { columns, printJson, printLines } from "./print.js";

type Flags = NormalizerOptions & { best?: number; json?: boolean };

const MAX_BEST = 1000;
const HEADINGS = ["word", "", "candidate", "kind", "confidence", "cosine", "lexical", "channel", "lm"];

function report({ tokens, sentences }: Explanation): string[] {
  const candidates = tokens
    .flatMap((token) => token.candidates)
    .map(({ original, chosen, target, kind, confidence, cosine, lexical, channel, languageModel }) => [
      ...[original, chosen ? "->" : "", target, kind],
      ...[confidence, cosine, lexical, channel, languageModel].map((value) => value.toFixed(2)),
    ]);
  return [
    ...(candidates.length > 0 ? columns([HEADINGS, ...candidates]) : ["No word has candidates."]),
    "",
    ...columns([["cost", "sentence"], ...sentences.map(({ cost, text }) => [cost.toFixed(2), text])]),
  ];
}

export async function run(words: string[], { best = 5, json, ...options }: Flags): Promise<void> {
  if (!Number.isInteger(best) || best < 1 || best > MAX_BEST) {
    throw invalidArgument("best", `a whole number from 1 to ${MAX_BEST}`, best);
  }
  const settings = settingsOf(options);
  const model = await loadModel(settings.model);
  const explanation = namingModel(model.path, () => explain(model, words.join(" "), settings, best));
  if (json) printJson(explanation);
  else printLines(report(explanation));
}
