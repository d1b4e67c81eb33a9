import type { Analysis } from "../src/normalizer/edit.js";

/** A span of a text, with the edits and suggestions that lie in it. Their offsets count from its start. */
export interface Excerpt extends Pick<Required<Analysis>, "edits" | "suggestions"> {
  input: string;
}

/** An edit that lies across two spans goes with the first. */
export function excerptOf(input: string, analysis: Required<Analysis>, span: [number, number]): Excerpt {
  const { edits, suggestions } = analysis;
  const [from, to] = span.map((at) => edits.find(({ start, end }) => start < at && at < end)?.end ?? at);
  const within = <Item extends { start: number; end: number }>(items: Item[]): Item[] =>
    items
      .filter(({ start, end }) => from <= start && end <= to)
      .map((item) => ({ ...item, start: item.start - from, end: item.end - from }));
  return { input: input.slice(from, to), edits: within(edits), suggestions: within(suggestions) };
}
