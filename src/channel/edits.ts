import { isInside } from "./letters.js";

/**
 * The edits that apply to any letter, so that every pair of words has a cost. REPEAT writes the previous
 * letter again, and STRETCH does so in a run of three or more. CLIP is a DELETE from the end of the word.
 */
export const Edit = { SUBSTITUTE: 0, DELETE: 1, INSERT: 2, SWAP: 3, REPEAT: 4, STRETCH: 5, CLIP: 6 } as const;
export type Edit = (typeof Edit)[keyof typeof Edit];
export const EDIT_COUNT = 7;

/** The edit that adds the letter at `at` of a marked word. */
export function insertionAt(noisy: string, at: number): Edit {
  if (noisy[at] !== noisy[at - 1]) return Edit.INSERT;
  return noisy[at] === noisy[at - 2] || noisy[at] === noisy[at + 1] ? Edit.STRETCH : Edit.REPEAT;
}

/** The edit that drops a letter before the unit at `at` of a marked word. */
export function deletionAt(noisy: string, at: number): Edit {
  return at === noisy.length - 1 ? Edit.CLIP : Edit.DELETE;
}

/** Visits each edit that can follow `i` units of `noisy` and `j` of `canonical`, with where it ends. */
export function forEachEdit(
  noisy: string,
  canonical: string,
  i: number,
  j: number,
  visit: (edit: Edit, nextI: number, nextJ: number) => void,
): void {
  const writes = isInside(noisy, i);
  const reads = isInside(canonical, j);
  if (writes) visit(insertionAt(noisy, i), i + 1, j);
  if (reads) visit(deletionAt(noisy, i), i, j + 1);
  if (!writes || !reads || noisy[i] === canonical[j]) return;
  visit(Edit.SUBSTITUTE, i + 1, j + 1);
  if (noisy[i] === canonical[j + 1] && noisy[i + 1] === canonical[j]) visit(Edit.SWAP, i + 2, j + 2);
}
