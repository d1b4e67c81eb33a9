import { ENGLISH, type Language } from "../text/language.js";
import { isAcronymOf, isSubsequence, squeeze } from "../text/similarity.js";

/**
 * `spelling`: word to word. `acronym`: "idk". `split`: "gonna", "alot". `merge`: "to morrow".
 * `confusion`: one ordinary word for another, "better then".
 */
export type EditKind = "spelling" | "acronym" | "split" | "merge" | "confusion";
export const EDIT_KINDS: readonly EditKind[] = ["spelling", "acronym", "split", "merge", "confusion"];
export const KIND_INDEX = Object.fromEntries(EDIT_KINDS.map((kind, index) => [kind, index])) as Readonly<
  Record<EditKind, number>
>;

/** The kinds that are not skipped, as bits: bit k stands for EDIT_KINDS[k]. A confusion is a spelling too. */
export function kindsWithout(skip: readonly EditKind[]): number {
  if (skip.length === 0) return (1 << EDIT_KINDS.length) - 1;
  const isSkipped = (kind: EditKind): boolean =>
    skip.includes(kind) || (kind === "confusion" && skip.includes("spelling"));
  return EDIT_KINDS.reduce((bits, kind, index) => (isSkipped(kind) ? bits : bits | (1 << index)), 0);
}

/** The initials of a phrase with one more of its letters among them, as "ofc" and "nvm" are. */
function isLooseAcronym(word: string, phrase: string): boolean {
  const initials = phrase.replace(/(\S)\S* ?/g, "$1");
  const letters = phrase.replace(/[ ']/g, "");
  const isShort = word.length === initials.length + 1 && letters.length > word.length + 1;
  return isShort && isSubsequence(initials, word) && isSubsequence(word, letters);
}

/** The kind of a change that is given and not mined: a label, a pair or an override. */
export function kindOf(original: string, replacement: string, language: Language = ENGLISH): EditKind {
  const [source, target] = [original.toLowerCase(), replacement.toLowerCase()];
  if (target.split(" ").length < source.split(" ").length) return "merge";
  if (!target.includes(" ") || source.includes(" ")) return "spelling";
  const initials = [source, squeeze(source), source.replace(/[/.&]/g, "")];
  return initials.some((word) => isAcronymOf(word, target, language) || isLooseAcronym(word, target))
    ? "acronym"
    : "split";
}
