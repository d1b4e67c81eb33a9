/** Tokens and their right forms. A form may hold several words, or be blank after a merge. */
export interface GoldSentence {
  input: string[];
  output: string[];
  /** What stands before each token, and after the last. Without it, the tokens are joined by spaces. */
  gaps?: string[];
  /** Whether its right forms were given with no care for capitals. */
  caseless?: boolean;
}

/** As the right form of any other token, it says that the answer is unknown: neither learnt from nor scored. */
export const UNKNOWN_FORM = "?";

export function isKnown(token: string, right: string): boolean {
  return right !== UNKNOWN_FORM || token === UNKNOWN_FORM;
}

/** A sentence as it was written, and where each of its tokens starts. */
export function layOut(
  tokens: readonly string[],
  gaps?: readonly string[],
): { text: string; starts: number[] } {
  let text = gaps?.[0] ?? "";
  const starts = tokens.map((token, index) => {
    const start = text.length;
    text += token + (gaps?.[index + 1] ?? (index + 1 < tokens.length ? " " : ""));
    return start;
  });
  return { text, starts };
}
