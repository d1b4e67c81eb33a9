import type { MarkdownParser } from "@lezer/markdown";
import { host } from "../../host.js";
import { STEP_LENGTH, type Steps } from "../steps.js";
import { HtmlReader } from "./html.js";
import { LIMITS } from "./markdown-limits.js";
import { Prose } from "./prose.js";

type Tree = ReturnType<MarkdownParser["parse"]>;
type Node = Tree["topNode"];

/** A byte-order mark, and YAML or TOML between two lines of dashes or plus signs. */
const PREAMBLE = /^\uFEFF?(?:(---|\+\+\+)[ \t]*\n(?:[\s\S]*?\n)??(?:\1|\.\.\.)[ \t]*(?:\n|$))?/;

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
    parser = commonMark.configure([GFM, LIMITS]);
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

/** Reads CommonMark with GitHub's tables, task lists, strikethrough and bare links. */
export function* readMarkdown(document: string): Steps<Prose> {
  // The parser knows only line feeds. The length stays the same.
  const lines = document.replaceAll("\r\n", " \n").replaceAll("\r", "\n");
  const offset = (PREAMBLE.exec(lines) as RegExpExecArray)[0].length;
  const cursor = (yield* parse(lines.slice(offset))).cursor();
  const prose = new Prose(document);
  const html = new HtmlReader(prose);

  /** What a node adds by itself, and how to read within it if that holds more. */
  function enter(node: Node): Frame {
    const { name, from, to } = node;
    if (HTML.test(name)) return { reads: "html", to, isBlock: name === "HTMLBlock" };
    if (BLOCK.test(name)) return { reads: "prose", to, isBlock: true };
    const end = name === "Link" ? linkTextEnd(node) : to;
    if (end === undefined || OPAQUE.test(name)) prose.showOpaque();
    else if (INLINE.test(name)) return { reads: "prose", to: end };
    else if (name === "Escape") prose.show(document.slice(offset + from, offset + to));
    else if (name === "HardBreak") prose.show("\n");
    else return { to };
    return PASSED_OVER;
  }

  let done = 0;
  function* readUpTo({ reads }: Frame, to: number): Steps<void> {
    if (to <= done) return;
    if (reads === "html") yield* html.read(offset + done, offset + to);
    else if (reads === "prose" && html.inProse) prose.copy(offset + done, offset + to, escapeMarkdown);
    done = to;
  }

  // Emphasis can nest thousands deep, so the walk keeps its own stack.
  const open: Frame[] = [{ to: lines.length }];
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
      done = Math.max(done, cursor.to);
      if (frame.isBlock) prose.show("\n");
      if (open.length === 1) return prose;
    } while (!cursor.nextSibling() && cursor.parent());
  }
}
