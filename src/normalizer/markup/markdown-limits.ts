import type { InlineContext, MarkdownConfig } from "@lezer/markdown";
import { LonghandError } from "../../errors.js";

const MAX_DEPTH = 100;
const MAX_MARKS = 5000;

const MARKS = new Set(Array.from("]*_~<", (mark) => mark.charCodeAt(0)));
const marksIn = new WeakMap<InlineContext, number>();

function refuse(problem: string): never {
  throw new LonghandError("LIMIT", `the Markdown ${problem}`);
}

/** The parser's time is quadratic in the depth of blocks and in a paragraph's marks, so both are bounded. */
export const LIMITS: MarkdownConfig = {
  parseBlock: [
    {
      name: "DepthLimit",
      before: "LinkReference",
      parse: ({ depth }) => depth > MAX_DEPTH && refuse(`is nested deeper than the limit of ${MAX_DEPTH}`),
    },
  ],
  parseInline: [
    {
      name: "MarkLimit",
      before: "Escape",
      parse(paragraph, next) {
        if (!MARKS.has(next)) return -1;
        const marks = (marksIn.get(paragraph) ?? 0) + 1;
        if (marks > MAX_MARKS) refuse(`has a paragraph with more than the limit of ${MAX_MARKS} marks`);
        marksIn.set(paragraph, marks);
        return -1;
      },
    },
  ],
};
