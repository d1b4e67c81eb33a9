import { ENGLISH_ORTHOGRAPHY } from "../decode/orthography.js";
import type { Rewrite } from "../decode/rewrite.js";
import { STEP_LENGTH, type Steps } from "./steps.js";

/** The rewrites that write no swear word. */
export function* withoutSwearing(rewrites: readonly Rewrite[]): Steps<Rewrite[]> {
  const polite: Rewrite[] = [];
  for (let index = 0; index < rewrites.length; index++) {
    const { target, orthography = ENGLISH_ORTHOGRAPHY } = rewrites[index];
    if (!orthography.swears(target)) polite.push(rewrites[index]);
    if ((index + 1) % STEP_LENGTH === 0) yield;
  }
  return polite;
}
