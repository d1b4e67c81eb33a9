import { type Evaluation, evaluate } from "../../index.js";
import { type NormalizerFlags, openNormalizer } from "./open-normalizer.js";
import { columns, printJson, printLines } from "./print.js";

type Flags = NormalizerFlags & { json?: boolean; ignoreCase?: boolean };

const METRICS = [
  ["precision", "precision"],
  ["recall", "recall"],
  ["f1", "F1"],
  ["err", "ERR"],
] as const;

const figure = (percent: number): string => percent.toFixed(1);

function report(result: Evaluation): string[] {
  const { words, acronyms } = result.calibration;
  const metrics = METRICS.map(([key, name]) => [
    name,
    figure(result[key]),
    result.intervals[key].map(figure).join(" to "),
  ]);
  const slices = Object.entries(result.slices).map(([name, slice]) => [
    name === "distant" ? "over 2 edits" : name,
    ...[slice.precision, slice.recall, slice.f1].map(figure),
    slice.needed,
    slice.changed,
    slice.correct,
  ]);
  const errors = result.errors.map(({ count, input, gold, predicted }) => [count, input, gold, predicted]);
  return [
    `${result.sentences} sentences, ${result.tokens} tokens; ERR ${result.ignoreCase ? "ignores" : "counts"} case`,
    "",
    ...columns([["", "score", "95% interval"], ...metrics]),
    "",
    ...columns([["", "precision", "recall", "F1", "needed", "changed", "correct"], ...slices]),
    "",
    `calibration error: ${words.error.toFixed(3)} on ${words.edits} edits, and ${acronyms.error.toFixed(3)} on ${acronyms.edits} acronyms`,
    ...(errors.length > 0 ? ["", ...columns([["errors", "input", "gold", "output"], ...errors])] : []),
  ];
}

export async function run(gold: string[], { json, ignoreCase, ...options }: Flags): Promise<void> {
  const result = await evaluate(await openNormalizer(options), { gold, ignoreCase });
  if (json) printJson(result);
  else printLines(report(result));
}
