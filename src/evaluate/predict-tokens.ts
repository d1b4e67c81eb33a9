import { layOut } from "../text/gold-sentence.js";

export interface Replacement {
  start: number;
  end: number;
  replacement: string;
}

/**
 * What each token becomes under edits to their sentence. An edit that spans several tokens
 * lands on the first and blanks the rest.
 */
export function predictTokens(
  tokens: readonly string[],
  edits: readonly Replacement[],
  gaps?: readonly string[],
): string[] {
  const { text, starts } = layOut(tokens, gaps);
  const predicted = tokens.map(() => "");
  let owner = 0;
  let copied = 0;
  let next = 0;
  tokens.forEach((token, index) => {
    const start = starts[index];
    const end = start + token.length;
    if (copied <= start) [owner, copied] = [index, start];
    for (; next < edits.length && edits[next].start < end; next++) {
      predicted[owner] += text.slice(copied, edits[next].start) + edits[next].replacement;
      copied = edits[next].end;
    }
    predicted[owner] += text.slice(copied, end);
  });
  return predicted;
}
