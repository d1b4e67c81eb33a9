import type { BlockContext, InlineContext, MarkdownConfig } from "@lezer/markdown";
import { LonghandError } from "../../errors.js";

const MAX_DEPTH = 100;
const MAX_MARKS = 5000;

const MARKS = new Set(Array.from("]*_~<", (mark) => mark.charCodeAt(0)));
const marksIn = new WeakMap<InlineContext, number>();

function refuse(problem: string): never {
  throw new LonghandError("LIMIT", `the Markdown ${problem}`);
}

/** A list and its item are one level, and the document is none. */
function isTooDeep(context: BlockContext): boolean {
  if (context.depth <= MAX_DEPTH) return false;
  let levels = 0;
  for (let at = 1; at < context.depth; at++) if (!context.parentType(at).name.endsWith("List")) levels++;
  return levels > MAX_DEPTH;
}

/** The parser's time is quadratic in the depth of blocks and in a paragraph's marks, so both are bounded. */
export const LIMITS: MarkdownConfig = {
  parseBlock: [
    {
      name: "DepthLimit",
      before: "LinkReference",
      parse: (context) => isTooDeep(context) && refuse(`is nested deeper than the limit of ${MAX_DEPTH}`),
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
