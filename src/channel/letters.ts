/** The longest word, in UTF-16 units, that the channel reads or writes. */
export const MAX_WORD_LENGTH = 64;
/** The longest letter group. An edge mark counts as a letter. */
export const MAX_GROUP_LENGTH = 4;

export const WORD_START = "\u0002";
export const WORD_END = "\u0003";

/** The word between its edge marks. Units that could pass for a mark or for padding become U+FFFD. */
export function markEdges(word: string): string {
  let marked = WORD_START;
  for (let i = 0; i < word.length; i++) marked += word[i] <= WORD_END ? "\ufffd" : word[i];
  return marked + WORD_END;
}

/** Whether `at` is a letter of a marked word, and not one of its marks. */
export function isInside(marked: string, at: number): boolean {
  return at > 0 && at < marked.length - 1;
}
