import type { Edit } from "../../../normalizer/edit.js";
import { childOf, escapeXml, tagStart, type XmlElement } from "./xml.js";

/** A stretch of text in one font. */
interface Run {
  text: string;
  font?: XmlElement;
}

interface RichText {
  text: string;
  runs: Run[];
  /** It has a pronunciation guide, which is tied to its letters by their offsets. */
  guided: boolean;
}

/** Most are plain, and a workbook may hold millions. */
export type CellText = string | RichText;

/** Excel refuses a workbook with a longer text in a cell. */
const MAX_CELL_LENGTH = 32_767;

export const plainTextOf = (text: CellText): string => (typeof text === "string" ? text : text.text);

/** A workbook writes a character that XML cannot hold as _xHHHH_. */
export function unescapeUnits(text: string): string {
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, unit) => String.fromCharCode(Number.parseInt(unit, 16)));
}

export function escapeUnits(text: string): string {
  return text.replace(
    /_(?=x[\da-fA-F]{4}_)|[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu,
    (unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
}

/** The text of a shared string (`si`) or an inline one (`is`). */
export function cellTextOf({ children }: XmlElement): CellText {
  const runs = children.flatMap((child): Run[] => {
    if (child.name === "t") return [{ text: unescapeUnits(child.text) }];
    if (child.name !== "r") return [];
    return [{ text: unescapeUnits(childOf(child, "t")?.text ?? ""), font: childOf(child, "rPr") }];
  });
  const text = runs.map((run) => run.text).join("");
  const guided = children.some(({ name }) => name === "rPh");
  return guided || runs.some(({ font }) => font) ? { text, runs, guided } : text;
}

export function canHold(original: CellText, text: string): boolean {
  return text.length <= MAX_CELL_LENGTH && (typeof original === "string" || !original.guided);
}

/** A replacement takes the font in which its original starts. */
function editedRuns({ text, runs }: RichText, edits: readonly Edit[]): Run[] {
  let copied = 0;
  let end = 0;
  let next = 0;
  return runs.map((run) => {
    end += run.text.length;
    let edited = "";
    for (; next < edits.length && edits[next].start < end; next++) {
      edited += text.slice(copied, edits[next].start) + edits[next].replacement;
      copied = edits[next].end;
    }
    edited += text.slice(copied, end);
    copied = Math.max(copied, end);
    return { text: edited, font: run.font };
  });
}

/** Written anew, since the part that it comes from may use another prefix than the sheet. */
function fontXml({ name, attributes, children }: XmlElement, prefix: string): string {
  const start = tagStart(prefix + name, { ...attributes, xmlns: undefined });
  const inner = children.map((child) => fontXml(child, prefix)).join("");
  return inner === "" ? `${start}/>` : `${start}>${inner}</${prefix}${name}>`;
}

/** The `is` element for `text`, which `edits` made of `original`. */
export function inlineString(
  original: CellText,
  text: string,
  edits: readonly Edit[],
  prefix: string,
): string {
  const wrap = (name: string, inner: string, attributes = "") =>
    `<${prefix}${name}${attributes}>${inner}</${prefix}${name}>`;
  const letters = (some: string) => wrap("t", escapeXml(escapeUnits(some)), ' xml:space="preserve"');
  if (typeof original === "string") return wrap("is", letters(text));
  const runs = editedRuns(original, edits)
    .filter((run) => run.text !== "")
    .map((run) => wrap("r", (run.font ? fontXml(run.font, prefix) : "") + letters(run.text)));
  return wrap("is", runs.join(""));
}
