import { type ExplainedCandidate, type Explanation, explain } from "../../decode/explain.js";
import { invalidArgument } from "../../errors.js";
import { namingModel } from "../../model/model-file.js";
import { type NormalizerOptions, settingsOf } from "../../normalizer/options.js";
import { loadModel } from "../load-model.js";
import { columns, printJson, printLines } from "./print.js";

type Flags = NormalizerOptions & { best?: number; json?: boolean };

const MAX_BEST = 1000;
const HEADINGS = [
  "word",
  "",
  "candidate",
  "kind",
  "sources",
  "prior",
  "lm",
  "posterior",
  "network",
  "trees",
  "confidence",
];
const LEGEND = [
  "sources: the cost of writing the word for the candidate. prior, posterior: log-odds against keeping the",
  "word, before and after the language model. lm, network, trees: what each adds to the log-odds.",
];

const shown = (value: number | null): string => (value === null ? "-" : value.toFixed(2));

function rowOf(candidate: ExplainedCandidate): string[] {
  const { original, chosen, target, kind, prior, languageModel, posterior, network, trees, confidence } =
    candidate;
  const sources = Object.entries(candidate.sources).map(([name, cost]) => `${name} ${cost.toFixed(1)}`);
  const numbers = [prior, 0 - languageModel, posterior, network && 0 - network, trees, confidence];
  return [original, chosen ? "->" : "", target, kind, sources.join(", "), ...numbers.map(shown)];
}

function report({ cutOff, tokens, sentences }: Explanation): string[] {
  const rows = tokens.flatMap((token) => token.candidates).map(rowOf);
  const notes = [...LEGEND, `An edit needs a confidence of ${cutOff.toFixed(2)}.`];
  return [
    ...(rows.length > 0 ? [...columns([HEADINGS, ...rows]), "", ...notes] : ["No word has candidates."]),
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
