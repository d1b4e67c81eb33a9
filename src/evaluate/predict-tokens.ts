export interface Replacement {
  start: number;
  end: number;
  replacement: string;
}

/**
 * What each token becomes under edits to the tokens joined by spaces. An edit that spans several tokens
 * lands on the first and blanks the rest.
 */
export function predictTokens(tokens: readonly string[], edits: readonly Replacement[]): string[] {
  const text = tokens.join(" ");
  const predicted = tokens.map(() => "");
  let owner = 0;
  let copied = 0;
  let next = 0;
  let start = 0;
  tokens.forEach((token, index) => {
    const end = start + token.length;
    if (copied <= start) [owner, copied] = [index, start];
    for (; next < edits.length && edits[next].start < end; next++) {
      predicted[owner] += text.slice(copied, edits[next].start) + edits[next].replacement;
      copied = edits[next].end;
    }
    predicted[owner] += text.slice(copied, end);
    start = end + 1;
  });
  return predicted;
}
