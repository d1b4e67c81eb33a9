import { splitLines } from "../files/lines.js";
import type { Block } from "./block.js";
import type { FieldReader, JsonRecord } from "./json-fields.js";

/** The records of a JSON Lines file, whose text comes in whole lines. */
export async function* jsonLinesBlocks(
  source: AsyncIterable<string>,
  reader: FieldReader,
): AsyncGenerator<Block> {
  let line = 0;
  for await (const lines of source) {
    const records: JsonRecord[] = [];
    let start = 0;
    for (const text of splitLines(lines)) {
      const end = start + text.length;
      line++;
      if (text.trim() !== "") records.push({ start, end, line });
      start = end + (lines.startsWith("\r\n", end) ? 2 : 1);
    }
    yield reader.read(lines, records);
  }
}
