import type { EditKind } from "../model/edit-kind.js";
import { kindOf } from "../model/edit-kind.js";
import { type GoldSentence, isKnown } from "../text/gold-sentence.js";
import { editDistance } from "../text/similarity.js";
import { MAX_WORD_LENGTH } from "../text/token.js";
import { countToken, emptyCounts, type Score, toScore } from "./score.js";

/** A kind of change; pairs that the model's labels held or did not; pairs more than two edits apart. */
export type SliceName = EditKind | "seen" | "unseen" | "distant";
export type SliceScore = Pick<Score, "precision" | "recall" | "f1" | "needed" | "changed" | "correct">;

const SLICE_NAMES: readonly SliceName[] = [
  "spelling",
  "acronym",
  "split",
  "merge",
  "seen",
  "unseen",
  "distant",
];

type SawPair = (noisy: string, canonical: string) => boolean;

/** The slices that the change from `input[index]` to `forms[index]` falls in. */
function slicesOf(
  input: readonly string[],
  forms: readonly string[],
  index: number,
  sawPair: SawPair,
): SliceName[] {
  const form = forms[index].toLowerCase();
  if (form === "" || form === input[index].toLowerCase()) return [];
  let end = index + 1;
  while (forms[end] === "") end++;
  const original = input.slice(index, end).join(" ").toLowerCase();
  const slices: SliceName[] = [kindOf(original, form), sawPair(original, form) ? "seen" : "unseen"];
  const distant = editDistance(original.slice(0, MAX_WORD_LENGTH), form.slice(0, MAX_WORD_LENGTH)) > 2;
  return distant ? [...slices, "distant"] : slices;
}

/** Recall is over the gold's changes that fall in a slice, and precision over the changes made that do. */
export function scoreSlices(
  sentences: readonly GoldSentence[],
  predictions: readonly string[][],
  sawPair: SawPair,
): Record<SliceName, SliceScore> {
  const counts = new Map(SLICE_NAMES.map((name) => [name, emptyCounts()]));
  sentences.forEach(({ input, output }, at) => {
    input.forEach((token, index) => {
      if (!isKnown(token, output[index])) return;
      const needed = slicesOf(input, output, index, sawPair);
      const made = slicesOf(input, predictions[at], index, sawPair);
      for (const [name, slice] of counts) {
        if (!needed.includes(name) && !made.includes(name)) continue;
        const gold = needed.includes(name) ? output[index] : token;
        countToken(slice, token, gold, made.includes(name) ? predictions[at][index] : token, true);
      }
    });
  });
  const entries = Array.from(counts, ([name, slice]) => {
    const { precision, recall, f1, needed, changed, correct } = toScore(slice);
    return [name, { precision, recall, f1, needed, changed, correct }];
  });
  return Object.fromEntries(entries);
}
