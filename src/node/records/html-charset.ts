import { host } from "../../host.js";

/** Each ends with the name of an encoding. */
const IN_META = /(\bcharset\s*=\s*["']?)([\w.:-]+)/gi;
const IN_XML = /^(<\?xml\s[^<>]*?\bencoding\s*=\s*["'])([\w.:-]+)/;
const UTF_8 = /^utf-?8$/i;

export const isAscii = (text: string): boolean => !/\P{ASCII}/u.test(text);

const renamed = (declaration: string, start: string, name: string): string =>
  UTF_8.test(name) ? declaration : `${start}utf-8`;

/** The spans of the meta elements that name an encoding, and the place for one, which a fragment lacks. */
function findDeclarations(page: string): { spans: [number, number][]; place?: number } {
  const spans: [number, number][] = [];
  const ends = new Map<string, number>();
  const parser = new (host().library("htmlparser2").Parser)({
    onprocessinginstruction(name) {
      if (!ends.has(name)) ends.set(name, parser.endIndex + 1);
    },
    onopentag(name, { charset, content = "", "http-equiv": header = "" }) {
      if (!ends.has(name)) ends.set(name, parser.endIndex + 1);
      const declares = charset !== undefined || (/^content-type$/i.test(header) && /charset/i.test(content));
      if (name === "meta" && declares) spans.push([parser.startIndex, parser.endIndex + 1]);
    },
  });
  parser.end(page);
  return { spans, place: ends.get("head") ?? ends.get("html") ?? ends.get("!doctype") };
}

/** A page that says that it is UTF-8, as a browser would otherwise misread it. */
export function declaringUtf8(original: string): string {
  const page = original.replace(IN_XML, renamed);
  const { spans, place } = findDeclarations(page);
  if (spans.length === 0 && place !== undefined && !isAscii(page))
    return `${page.slice(0, place)}<meta charset="utf-8"/>${page.slice(place)}`;
  const pieces = spans.map(
    ([start, end], at) =>
      page.slice(spans[at - 1]?.[1], start) + page.slice(start, end).replace(IN_META, renamed),
  );
  return pieces.join("") + page.slice(spans.at(-1)?.[1]);
}
