import type { MarkdownParser } from "@lezer/markdown";
import { host } from "../../host.js";
import { STEP_LENGTH, type Steps } from "../steps.js";
import { HtmlReader } from "./html.js";
import { FOOTNOTES } from "./markdown-footnotes.js";
import { keptSpans, type Tree } from "./markdown-kept.js";
import { LIMITS } from "./markdown-limits.js";
import { Prose } from "./prose.js";

type Node = Tree["topNode"];

/** A byte-order mark, and YAML or TOML between two lines of dashes or plus signs. */
const PREAMBLE = /^\uFEFF?(?:\n*(---|\+\+\+)[a-z]*[ \t]*\n(?:[\s\S]*?\n)??(?:\1|\.\.\.)[ \t]*(?:\n|$))?/;

/** Nodes whose characters, but for those of their children, are prose. */
const BLOCK = /^(Paragraph|(ATX|Setext)Heading\d|TableCell|Task)$/;
const INLINE = /^(Emphasis|StrongEmphasis|Strikethrough|Link)$/;
const HTML = /^(HTMLBlock|HTMLTag|Entity)$/;
const OPAQUE = /^(InlineCode|Image|Autolink|URL)$/;

const escapeMarkdown = (text: string): string => text.replace(/[\\`*_[\]<>|~#]|&(?=#?\w+;)/g, "\\$&");

let parser: MarkdownParser | undefined;

function* parse(text: string): Steps<Tree> {
  if (!parser) {
    const { parser: commonMark, GFM } = host().library("@lezer/markdown");
    parser = commonMark.configure([GFM, LIMITS, FOOTNOTES]);
  }
  const parsing = parser.startParse(text);
  for (let turnAt = STEP_LENGTH; ; ) {
    const tree = parsing.advance();
    if (tree) return tree;
    if (parsing.parsedPos < turnAt) continue;
    turnAt = parsing.parsedPos + STEP_LENGTH;
    yield;
  }
}

/** Where a link's text ends. In "[label]" and "[label][]" the text names the target, so there is none. */
function linkTextEnd(link: Node): number | undefined {
  const [, close, parenthesis] = link.getChildren("LinkMark");
  const label = link.getChild("LinkLabel");
  return parenthesis || (label && label.to - label.from > "[]".length) ? close.from : undefined;
}

/** An open node: how its own characters are read, up to where, and whether it ends a line. */
interface Frame {
  reads?: "prose" | "html";
  to: number;
  isBlock?: boolean;
}

const PASSED_OVER: Frame = { to: 0 };

/** A document's body with line feeds, which alone the parser knows, and the way back from an offset in that. */
function bodyOf(document: string): { body: string; restore: (offset: number) => number } {
  const lines = document.replace(/\r\n?/g, "\n");
  const start = (PREAMBLE.exec(lines) as RegExpExecArray)[0].length;
  const shortened = Array.from(document.matchAll(/\r\n/g), ({ index }, before) => index - before - start);
  // Offsets are asked for in order, or nearly so.
  let passed = 0;
  const restore = (offset: number): number => {
    while (shortened[passed] < offset) passed++;
    while (shortened[passed - 1] >= offset) passed--;
    return start + offset + passed;
  };
  return { body: lines.slice(start), restore };
}

/** The parser misses a table if spaces follow the last pipe below its header, so they change places with it. */
function withTablesTrimmed(text: string): string {
  return text.replace(/^[|:> \t-]+[ \t]$/gm, (line) => {
    const row = line.trimEnd();
    return row.endsWith("|") ? `${row.slice(0, -1).padEnd(line.length - 1)}|` : line;
  });
}

/** Reads CommonMark with GitHub's tables, task lists, strikethrough, bare links and footnotes. */
export function* readMarkdown(document: string): Steps<Prose> {
  const { body, restore } = bodyOf(document);
  const tree = yield* parse(withTablesTrimmed(body));
  const cursor = tree.cursor();
  const prose = new Prose(body, yield* keptSpans(body, tree), restore);
  const html = new HtmlReader(prose);

  /** What a node adds by itself, and how to read within it if that holds more. */
  function enter(node: Node): Frame {
    const { name, from, to } = node;
    if (HTML.test(name)) return { reads: "html", to, isBlock: name === "HTMLBlock" };
    if (BLOCK.test(name)) return { reads: "prose", to, isBlock: true };
    const end = name === "Link" ? linkTextEnd(node) : to;
    if (end === undefined || OPAQUE.test(name)) prose.showOpaque();
    else if (INLINE.test(name)) return { reads: "prose", to: end };
    else if (name === "Escape") prose.show(body.slice(from, to));
    else if (name === "HardBreak") prose.show("\n");
    else return { to };
    return PASSED_OVER;
  }

  let done = 0;
  function* readUpTo({ reads }: Frame, to: number): Steps<void> {
    if (to <= done) return;
    if (reads === "html") yield* html.read(done, to);
    else if (reads === "prose") prose.copy(done, to, escapeMarkdown);
    done = to;
  }

  // Emphasis can nest thousands deep, so the walk keeps its own stack.
  const open: Frame[] = [{ to: body.length }];
  for (let turnAt = STEP_LENGTH; ; ) {
    const parent = open[open.length - 1];
    yield* readUpTo(parent, Math.min(cursor.from, parent.to));
    open.push(cursor.from < parent.to ? enter(cursor.node) : PASSED_OVER);
    if (done >= turnAt) {
      turnAt = done + STEP_LENGTH;
      yield;
    }
    if (cursor.firstChild()) continue;
    do {
      const frame = open.pop() as Frame;
      yield* readUpTo(frame, frame.to);
      // No tag reaches past its own node. The elements that span nodes are among the kept spans.
      if (frame.reads === "html") html.end();
      done = Math.max(done, cursor.to);
      if (frame.isBlock) prose.show("\n");
      if (open.length === 1) return prose;
    } while (!cursor.nextSibling() && cursor.parent());
  }
}
