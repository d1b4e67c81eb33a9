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
