import { CharKind } from "./alphabet.js";
import { type Characters, isAlphanumeric, isLetter } from "./characters.js";

/** What a reader sees of a character. */
export enum Shown {
  Itself,
  Nothing,
  Space,
}

/** The tags that style letters, and then those that set text apart. */
// biome-ignore format: a table
const NAMES = [
  "b", "i", "u", "s", "em", "strong", "strike", "sub", "sup", "color", "size", "font", "highlight", "url",
  "email", "img", "quote", "spoiler", "list", "li", "*", "center", "left", "right", "indent", "table", "tr", "td",
];
const FIRST_BLOCK = 14;

interface Tag {
  /** An index into NAMES. */
  name: number;
  closes: boolean;
  hasValue: boolean;
  end: number;
}

/** "[name]", "[/name]", "[name=value]" or "[name key=value]", from the bracket at `start`. */
function tagAt(text: Characters, start: number): Tag | undefined {
  const closes = text.has(start + 1, "/");
  const first = start + (closes ? 2 : 1);
  const name = NAMES.findIndex((name) => text.spells(first, name) && text.has(first + name.length, "]= "));
  if (name < 0) return undefined;
  const stem = first + NAMES[name].length;
  let end = stem;
  let hasValue = false;
  for (; end < text.text.length && !text.has(end, "[]") && text.kindAt(end) !== CharKind.LineBreak; end++)
    hasValue ||= text.has(end, "=");
  return text.has(end, "]") && (end === stem || hasValue)
    ? { name, closes, hasValue, end: end + 1 }
    : undefined;
}

/** Without its closer, "[i]" may be an index ("row[i]") and "[u]" a part of a word ("[u]ndo"). */
function standsAlone(text: Characters, start: number, { name, hasValue, end }: Tag): boolean {
  if (isAlphanumeric(text.kindBefore(start))) return false;
  return name >= FIRST_BLOCK || hasValue || !isLetter(text.kindAt(end));
}

/** How each character is shown, given the BBCode tags of forums. */
export function findTags(text: Characters): Uint8Array {
  const shown = new Uint8Array(text.text.length);
  // A bit for each name that is closed later on the line.
  let closed = 0;
  for (let start = shown.length - 1; start >= 0; start--) {
    if (text.kindAt(start) === CharKind.LineBreak) closed = 0;
    const tag = text.has(start, "[") ? tagAt(text, start) : undefined;
    if (!tag) continue;
    if (tag.closes) closed |= 1 << tag.name;
    if (closed & (1 << tag.name) || standsAlone(text, start, tag))
      shown.fill(tag.name < FIRST_BLOCK ? Shown.Nothing : Shown.Space, start, tag.end);
  }
  return shown;
}
