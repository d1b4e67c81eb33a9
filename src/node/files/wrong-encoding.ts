// Decoding never guesses. These checks only stop a file that would decode into garbage, and word the error.
import { isFullOfControls, problemOfKind } from "./binary.js";

const UTF_32 = /^(fffe0000|0000feff)/;
const MARKS: [RegExp, string][] = [
  [/^efbbbf/, "utf-8"],
  [/^fffe/, "utf-16le"],
  [/^feff/, "utf-16be"],
];
/** Without a mark, UTF-16 shows by the zero half of each Latin letter. */
const ZERO_HALVES: [RegExp, string][] = [
  [/^((?!00)..00){4}/, "utf-16le"],
  [/^(00(?!00)..){4}/, "utf-16be"],
];

const isWide = (encoding: string): boolean => encoding.startsWith("utf-16");

function lookUp(table: readonly [RegExp, string][], bytes: Buffer): string | undefined {
  return table.find(([pattern]) => pattern.test(bytes.toString("hex", 0, 8)))?.[1];
}

/** Why a file that starts with `bytes` is not to be read as `encoding`. `adjustable` tells that --encoding applies. */
export async function problemOfStart(
  bytes: Buffer,
  encoding: string,
  adjustable: boolean,
): Promise<string | undefined> {
  if (UTF_32.test(bytes.toString("hex", 0, 4))) return "is UTF-32 text; save it as UTF-8";
  const marked = lookUp(MARKS, bytes);
  const actual = marked ?? lookUp(ZERO_HALVES, bytes);
  if (actual === undefined) {
    const isBinary = !isWide(encoding) && bytes.includes(0) && isFullOfControls(bytes);
    return (await problemOfKind(bytes)) ?? (isBinary ? "is a binary file, not text" : undefined);
  }
  if (actual === encoding || (isWide(encoding) && !marked)) return undefined;
  const claim = marked ? "starts with the byte-order mark of" : "seems to be";
  const remedy = adjustable ? `read it with --encoding ${actual}` : "save it as UTF-8";
  return `${claim} ${actual.toUpperCase()}, so it is not ${encoding} text; ${remedy}`;
}

/**
 * Tells of a file that has been converted before, from its chunks in order. Almost any bytes decode in another
 * encoding, but its text is hardly ever valid UTF-8 too. ASCII is the same in all but UTF-16, where each space and
 * line end has a zero byte.
 */
export function conversionCheck(encoding: string): (bytes: Buffer) => string | undefined {
  const sign = isWide(encoding) ? /[ \n]/ : /\P{ASCII}/u;
  let decoder = encoding === "utf-8" ? undefined : new TextDecoder("utf-8", { fatal: true });
  return (bytes) => {
    if (bytes.includes(0)) decoder = undefined;
    try {
      if (decoder && sign.test(decoder.decode(bytes, { stream: true })))
        return `is UTF-8 already, and reading it as ${encoding} would garble it; leave out --encoding`;
    } catch {
      decoder = undefined;
    }
    return undefined;
  };
}
