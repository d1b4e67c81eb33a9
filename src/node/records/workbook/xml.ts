import sax from "sax";
import { LonghandError } from "../../../errors.js";
import { MAX_LINE_LENGTH } from "../../../text/batch.js";
import { spliced } from "../block.js";
import { type Archive, damagedError } from "./archive.js";

export interface XmlElement {
  /** Without its prefix. */
  name: string;
  /** With its colon, or "". */
  prefix: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
  /** Offsets in the stretch: of the start tag, past the start tag, and past the end tag. */
  start: number;
  inside: number;
  end: number;
}

/** A stretch of a part, and the wanted elements in it. The stretches join to give the part again. */
export interface Stretch {
  source: string;
  elements: XmlElement[];
}

const MAX_DEPTH = 100;
/** XML's own five entities, and none of HTML's. The types lack this option. */
const OPTIONS = { position: true, strictEntities: true };

/** Reads a part in stretches. `wanted` names each element to keep with its parent, as in "sheetData/row" or "/root". */
export async function* readXml(
  archive: Archive,
  part: string,
  wanted: readonly string[],
): AsyncGenerator<Stretch> {
  const parser = sax.parser(true, OPTIONS);
  // sax would refuse an attribute or comment of over 64 KB. The limit on `pending` bounds those instead.
  Object.assign(parser, { bufferCheckPosition: Infinity });
  const open: XmlElement[] = [];
  let elements: XmlElement[] = [];
  let kept: XmlElement | undefined;
  let pending = "";
  /** Where `pending` starts in the part, and how much of it lies before any open tag or wanted element. */
  let offset = 0;
  let settled = 0;
  let hasReturns = false;

  const refuse = (problem: string): never => {
    throw damagedError(archive.path, `${part} ${problem}`);
  };
  parser.onerror = ({ message }) => refuse(`is not XML: ${message.split("\n")[0]}`);
  parser.ondoctype = () => refuse("declares a document type");
  parser.onopentag = ({ name: full, attributes }) => {
    if (open.length >= MAX_DEPTH) refuse("is nested too deeply");
    const colon = full.indexOf(":") + 1;
    const element: XmlElement = {
      name: full.slice(colon),
      prefix: full.slice(0, colon),
      attributes: attributes as Record<string, string>,
      children: [],
      text: "",
      start: parser.startTagPosition - 1 - offset,
      inside: parser.position - offset,
      end: 0,
    };
    const parent = open.at(-1);
    if (kept) parent?.children.push(element);
    else if (wanted.includes(`${parent?.name ?? ""}/${element.name}`)) kept = element;
    open.push(element);
  };
  parser.ontext = parser.oncdata = (text) => {
    if (kept) open[open.length - 1].text += text;
  };
  parser.onclosetag = () => {
    const element = open.pop() as XmlElement;
    element.end = parser.position - offset;
    // XML reads a bare CRLF or CR as a line feed, which sax leaves undone.
    if (
      hasReturns &&
      element.text.includes("\r") &&
      pending.slice(element.inside, element.end).includes("\r")
    ) {
      element.text = element.text.replace(/\r\n?/g, "\n");
    }
    if (element === kept) {
      elements.push(element);
      kept = undefined;
    }
    if (!kept) settled = element.end;
  };

  // An element's offsets count from where `pending` started when it opened, so those of an open one move with it.
  const shift = (element: XmlElement, by: number): void => {
    element.start -= by;
    element.inside -= by;
    element.end -= by;
    for (const child of element.children) shift(child, by);
  };
  for await (const piece of archive.text(part)) {
    pending += piece;
    hasReturns ||= piece.includes("\r");
    parser.write(piece);
    if (settled > 0) {
      yield { source: pending.slice(0, settled), elements };
      if (kept) shift(kept, settled);
      [pending, offset, settled, elements] = [pending.slice(settled), offset + settled, 0, []];
    }
    if (pending.length > MAX_LINE_LENGTH) {
      const problem = `a row or text is longer than the limit of ${MAX_LINE_LENGTH} characters`;
      throw new LonghandError("LIMIT", `${archive.path}: ${problem}`);
    }
  }
  parser.close();
  yield { source: pending, elements };
}

/** The wanted elements of a small part. */
export async function readElements(archive: Archive, part: string, wanted: string): Promise<XmlElement[]> {
  const found: XmlElement[][] = [];
  for await (const { elements } of readXml(archive, part, [wanted])) found.push(elements);
  return found.flat();
}

/** A part's text, with what `rewrite` gives in place of each wanted element. */
export async function* rewritten(
  archive: Archive,
  part: string,
  wanted: readonly string[],
  rewrite: (element: XmlElement, source: string) => string | undefined,
): AsyncGenerator<string> {
  for await (const { source, elements } of readXml(archive, part, wanted))
    yield spliced(
      source,
      elements,
      (element) => rewrite(element, source) ?? source.slice(element.start, element.end),
    );
}

export function innerXml({ inside, end }: XmlElement, source: string): string {
  return inside === end ? "" : source.slice(inside, source.lastIndexOf("<", end - 1));
}

/** What is inside an element, with what `rewrite` gives in place of each child. */
export function withChildren(
  element: XmlElement,
  source: string,
  rewrite: (child: XmlElement) => string | undefined,
): string {
  const spans = element.children.map(({ start, end }) => ({
    start: start - element.inside,
    end: end - element.inside,
  }));
  const inner = innerXml(element, source);
  return spliced(
    inner,
    spans,
    ({ start, end }, at) => rewrite(element.children[at]) ?? inner.slice(start, end),
  );
}

/** An element with some other attributes, and with `inner` inside it. */
export function retagged(
  { prefix, name, attributes }: XmlElement,
  changes: Record<string, string | undefined>,
  inner = "",
): string {
  const start = tagStart(prefix + name, { ...attributes, ...changes });
  return inner === "" ? `${start}/>` : `${start}>${inner}</${prefix}${name}>`;
}

export const childOf = (element: XmlElement, name: string): XmlElement | undefined =>
  element.children.find((child) => child.name === name);

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "\r": "&#13;",
};

export const escapeXml = (text: string): string => text.replace(/[&<>"\r]/g, (sign) => ENTITIES[sign]);

/** In an attribute, a bare tab or line feed would be read as a space. */
const escapeAttribute = (text: string): string =>
  escapeXml(text).replace(/[\t\n]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** A start tag without its closing ">" or "/>". An undefined attribute is left out. */
export function tagStart(name: string, attributes: Record<string, string | undefined>): string {
  const written = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return `<${name}${written.map(([key, value]) => ` ${key}="${escapeAttribute(value as string)}"`).join("")}`;
}
