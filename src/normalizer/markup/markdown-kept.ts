// Finds the parts of a Markdown document that must stay, though its parser takes them for prose.

import type { MarkdownParser } from "@lezer/markdown";
import { STEP_LENGTH, type Steps } from "../steps.js";
import {
  bracedSpans,
  componentSpans,
  fencedSpans,
  inlineMaths,
  MATHS_FENCES,
  matchedSpans,
  TEMPLATE_FENCES,
} from "./embedded-code.js";
import { holdsProse } from "./html.js";
import { isLinkedIn } from "./linked-headings.js";
import { merged, type Span } from "./prose.js";

export type Tree = ReturnType<MarkdownParser["parse"]>;

const CODE = /^(InlineCode|FencedCode|CodeBlock|Comment|CommentBlock)$/;
const LEAF = /^(Paragraph|(ATX|Setext)Heading\d|TableRow|TableHeader|Task|HTMLBlock)$/;
const TAG = /<(\/?)([a-z][a-z\d]*)(?=[\s/>])([^<>]*)>/gi;
const HEADING_TAG = /^h[1-6]$/;
/** MDX's imports and exports, which run to the end of their paragraph. */
const MODULE_LINE =
  /^(import\s+([{*"']|[\w$]+\s*(,\s*[{*]|from\s*["'])|type\s+\{)|export\s+([{*]|(const|let|var|function|default|class|async)\b))/;
/** The kind of a call-out, as in ":::info" and "!!! info". */
const DIRECTIVE = /^[ \t>]*(:{3,}|!!!|\?\?\?\+?) ?[\w-]+/gm;

function blanked(text: string, spans: readonly Span[]): string {
  let output = "";
  for (const [from, to] of merged(spans)) output += text.slice(output.length, from) + "`".repeat(to - from);
  return output + text.slice(output.length);
}

/**
 * The elements of HTML that hold no prose. One may span paragraphs, but a tag that nothing closes is only being
 * mentioned, and reaches no further than its own paragraph.
 */
class Elements {
  readonly headings: Span[] = [];
  private readonly closed: Span[] = [];
  private readonly open = new Map<string, { from: number; unclosed?: Span }[]>();

  constructor(private readonly text: string) {}

  readTags(from: number, to: number, paragraphEnd: number): void {
    for (const { 0: tag, 1: slash, 2: written, 3: attributes, index } of this.text
      .slice(from, to)
      .matchAll(TAG)) {
      const name = written.toLowerCase();
      const [start, end] = [from + index, from + index + tag.length];
      const isHeading = HEADING_TAG.test(name);
      const open = this.open.get(name) ?? [];
      if (slash) {
        const opening = open.pop();
        if (opening) (isHeading ? this.headings : this.closed).push([opening.from, end]);
      } else if (
        (isHeading || !holdsProse(name, /\svalue\b/i.test(attributes))) &&
        !attributes.endsWith("/")
      ) {
        const touchesWord = !isHeading && /[\p{L}\p{N}]/u.test(this.text.charAt(end));
        open.push({ from: start, unclosed: touchesWord ? [start, paragraphEnd] : undefined });
        this.open.set(name, open);
      }
    }
  }

  spans(): Span[] {
    const unclosed = [...this.open.values()].flat().flatMap(({ unclosed }) => (unclosed ? [unclosed] : []));
    return this.closed.concat(unclosed);
  }
}

export function* keptSpans(text: string, tree: Tree): Steps<Span[]> {
  const [code, headings, kept]: Span[][] = [[], [], []];
  const elements = new Elements(text);
  const cursor = tree.cursor();
  for (let paragraphEnd = 0, turnAt = STEP_LENGTH; cursor.next(); ) {
    const { name, from, to } = cursor;
    if (LEAF.test(name)) paragraphEnd = to;
    if (CODE.test(name)) code.push([from, to]);
    else if (name === "HTMLTag" || name === "HTMLBlock") elements.readTags(from, to, paragraphEnd);
    else if (name.includes("Heading")) headings.push([from, to]);
    else if (name === "Paragraph" && MODULE_LINE.test(text.slice(from, to))) kept.push([from, to]);
    else if (name === "TableRow" || name === "TableHeader") {
      // A pipe cuts a code span into two cells, but its writer still meant code.
      for (const [start, end] of matchedSpans(/`+[^`]+`+/g, text.slice(from, to)))
        kept.push([from + start, from + end]);
    }
    if (from < turnAt) continue;
    turnAt = from + STEP_LENGTH;
    yield;
  }

  const inElements = elements.spans();
  const open = blanked(text, code.concat(inElements));
  const fenced = [...fencedSpans([...TEMPLATE_FENCES, ...MATHS_FENCES], text, open)];
  yield;
  const plain = blanked(open, fenced);
  const braced = [...bracedSpans(plain)];
  const inline = [
    ...inlineMaths(plain),
    ...componentSpans(blanked(plain, braced)),
    ...matchedSpans(DIRECTIVE, plain),
  ];
  yield;
  const isLinked = isLinkedIn(text);
  const linked = headings.concat(elements.headings).filter(([from, to]) => isLinked(text.slice(from, to)));
  return kept.concat(inElements, fenced, braced, inline, linked);
}
