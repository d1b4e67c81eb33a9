// Finds what is written in other languages within a document: templates, components and maths.

import type { Span } from "./prose.js";

/** How each kind opens, and the pattern of its end. It is given the opening's first group. */
type Fence = readonly [RegExp, (name: string) => string];

const CODE_TAGS = "highlight|codeblock|code|syntax|katex|math|mermaid|comment|javascript|stylesheet|schema";

export const TEMPLATE_FENCES: readonly Fence[] = [
  [new RegExp(`\\{%-?\\s*(${CODE_TAGS})\\b`, "g"), (name) => `\\{%-?\\s*end${name}\\s*-?%\\}`],
  [new RegExp(`\\{\\{[<%]\\s*(${CODE_TAGS})\\b`, "g"), (name) => `\\{\\{[<%]\\s*/\\s*${name}\\s*[>%]\\}\\}`],
  [/\{\{(?=[^{}\n]{0,500}\}\})/g, () => "\\}\\}"],
  [/\{%/g, () => "%\\}"],
  [/<%/g, () => "%>"],
  [/<\?(?:php\b|=)/g, () => "\\?>"],
  [
    /\\begin\{(equation|align|gather|multline|eqnarray|displaymath)\*?\}/g,
    (name) => `\\\\end\\{${name}\\*?\\}`,
  ],
];

export const MATHS_FENCES: readonly Fence[] = [
  [/(?<![\\$])\$\$(?!\$)/g, () => "\\$\\$"],
  [/\\\(/g, () => "\\\\\\)"],
  [/\\\[(?=\s)/g, () => "\\\\\\]"],
];

/**
 * The spans from each opening in `open` to its end in `text`. The two are alike, but that `open` may have parts
 * blanked out. An opening with no end is only a mention.
 */
export function* fencedSpans(fences: readonly Fence[], text: string, open = text): Generator<Span> {
  for (const [opening, endOf] of fences) {
    const endless = new Set<string>();
    let done = 0;
    for (const { 0: match, 1: name = "", index } of open.matchAll(opening)) {
      if (index < done || endless.has(name)) continue;
      const end = new RegExp(endOf(name), "g");
      end.lastIndex = index + match.length;
      if (end.test(text)) {
        done = end.lastIndex;
        yield [index, done];
      } else endless.add(name);
    }
  }
}

/**
 * Maths between dollar signs within a paragraph. As in Pandoc, the signs touch the maths and no digit follows,
 * which leaves "$5 or $6" to be prose. Both may stand apart instead. A backtick stands for code, which ends the search.
 */
const INLINE_MATHS =
  /(?<![\\$])\$(?:(?![\s$])(?:[^$`\n]|\n(?!\n)){1,2000}(?<![\s\\])| [^$`\n]{1,2000} )\$(?!\d)/g;

export function* matchedSpans(pattern: RegExp, text: string): Generator<Span> {
  for (const { 0: match, index } of text.matchAll(pattern)) yield [index, index + match.length];
}

export const inlineMaths = (text: string): Generator<Span> => matchedSpans(INLINE_MATHS, text);

/** Balanced braces: an expression in MDX, a template's variable, or a list of attributes. */
export function* bracedSpans(text: string): Generator<Span> {
  const open: number[] = [];
  for (const { 0: brace, index } of text.matchAll(/(?<!\\)[{}]/g)) {
    if (brace === "{") open.push(index);
    else if (open.length > 0) yield [open.pop() as number, index + 1];
  }
}

const JSX_TAG_OR_BREAK = /<(\/?)([A-Za-z][\w.:-]*)(?=[\s/>])((?:"[^"<]*"|[^<>"]){0,5000})>|\n[ \t]*\n/g;
const COMPONENT = /^[A-Z].*[a-z]|\./;

/**
 * The tags that CommonMark may not know for tags, in a text whose expressions are blanked out with backticks. A
 * component is taken whole if it ends in the paragraph where it starts. Paragraphs within it are Markdown.
 */
export function* componentSpans(text: string): Generator<Span> {
  const open = new Map<string, number[]>();
  for (const { 0: tag, 1: slash, 2: name, 3: attributes, index } of text.matchAll(JSX_TAG_OR_BREAK)) {
    if (name === undefined) open.clear();
    else if (COMPONENT.test(name)) {
      const starts = open.get(name) ?? [];
      open.set(name, starts);
      yield [(slash ? starts.pop() : undefined) ?? index, index + tag.length];
      if (!slash && !attributes.endsWith("/")) starts.push(index);
    } else if (attributes.includes("=`")) yield [index, index + tag.length];
  }
}
