import { ENGLISH, type Language } from "../text/language.js";
import { isAcronymOf, squeeze } from "../text/similarity.js";

/** `spelling`: word to word. `acronym`: "idk". `split`: "gonna", "alot". `merge`: "to morrow". */
export type EditKind = "spelling" | "acronym" | "split" | "merge";
export const EDIT_KINDS: readonly EditKind[] = ["spelling", "acronym", "split", "merge"];
export const KIND_INDEX: Readonly<Record<EditKind, number>> = { spelling: 0, acronym: 1, split: 2, merge: 3 };
export const ALL_KINDS = (1 << EDIT_KINDS.length) - 1;

/** The kinds that are not skipped, as bits: bit k stands for EDIT_KINDS[k]. */
export function kindsWithout(skip: readonly EditKind[]): number {
  let bits = ALL_KINDS;
  for (const kind of skip) bits &= ~(1 << KIND_INDEX[kind]);
  return bits;
}

/** The kind of a change that is given and not mined: a label, a pair or an override. */
export function kindOf(original: string, replacement: string, language: Language = ENGLISH): EditKind {
  const [source, target] = [original.toLowerCase(), replacement.toLowerCase()];
  if (target.split(" ").length < source.split(" ").length) return "merge";
  if (!target.includes(" ") || source.includes(" ")) return "spelling";
  const initials = [source, squeeze(source), source.replace(/[/.&]/g, "")];
  return initials.some((word) => isAcronymOf(word, target, language)) ? "acronym" : "split";
}
