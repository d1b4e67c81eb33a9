import { TextDecoder } from "node:util";
import { invalidArgument } from "../../errors.js";

export interface StrictDecoder {
  readonly encoding: string;
  decode(bytes?: Uint8Array, options?: { stream?: boolean }): string;
}

/** Makes decoders that throw at bytes which are not text, and leave a byte-order mark in. */
export async function strictDecoders(encoding: string): Promise<() => StrictDecoder> {
  // Node's own follows ICU, whose tables for the older encodings differ from the WHATWG's.
  const Decoder =
    encoding === "utf-8" ? TextDecoder : (await import("@exodus/bytes/encoding.js")).TextDecoder;
  return () => {
    try {
      return new Decoder(encoding, { fatal: true, ignoreBOM: true });
    } catch {
      throw invalidArgument("encoding", "an encoding such as utf-8, windows-1252 or utf-16le", encoding);
    }
  };
}

/** The text before the fault in a chunk that failed to decode. */
export function textBeforeFault(bytes: Uint8Array, newDecoder: () => StrictDecoder): string {
  // The chunk may begin within a character, which is at most four bytes long.
  for (let start = 0; start < 4; start++) {
    const decoder = newDecoder();
    let text = "";
    try {
      for (let at = start; at < bytes.length; at++)
        text += decoder.decode(bytes.subarray(at, at + 1), { stream: true });
      break;
    } catch {
      if (/[\r\n]/.test(text)) return text;
    }
  }
  return "";
}

/** First bytes, in hexadecimal, that say what a file is. They only choose the words of an error. */
const OTHER_FILES: [RegExp, string][] = [
  [/^1f8b08/, "is packed with gzip; unpack it first, or give it as a file whose name ends in .gz"],
  [/^504b0304/, "is a zip archive or a workbook, not text; --column reads a file whose name ends in .xlsx"],
  [/^d0cf11e0/, "is an Office file of the older kind, or has a password; save it as CSV or plain .xlsx"],
  [/^(fffe0000|0000feff)/, "is UTF-32 text; save it as UTF-8"],
];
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

function lookUp(table: readonly [RegExp, string][], bytes: Buffer): string | undefined {
  return table.find(([pattern]) => pattern.test(bytes.toString("hex", 0, 8)))?.[1];
}

/** What a file that starts with `bytes` is, if no encoding makes text of it. */
export const problemOfKind = (bytes: Buffer): string | undefined => lookUp(OTHER_FILES, bytes);

/** Why a file that starts with `bytes` is not to be read as `encoding`. `adjustable` tells that --encoding applies. */
export function problemOfStart(bytes: Buffer, encoding: string, adjustable: boolean): string | undefined {
  const other = problemOfKind(bytes);
  if (other) return other;
  const marked = lookUp(MARKS, bytes);
  const actual = marked ?? (encoding.startsWith("utf-16") ? encoding : lookUp(ZERO_HALVES, bytes));
  if (actual === undefined || actual === encoding) return undefined;
  const claim = marked ? "starts with the byte-order mark of" : "seems to be";
  const remedy = adjustable ? `read it with --encoding ${actual}` : "save it as UTF-8";
  return `${claim} ${actual.toUpperCase()}, so it is not ${encoding} text; ${remedy}`;
}
