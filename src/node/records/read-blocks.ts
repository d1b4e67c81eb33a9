import { LonghandError } from "../../errors.js";
import { readLineBlocks, takeLines } from "../files/read-lines.js";
import { BYTE_ORDER_MARK, withoutByteOrderMark } from "../files/read-text.js";
import type { Block, RecordOptions } from "./block.js";

const TABLE_NAME = /\.[ct]sv(\.gz)?$/i;
const JSON_LINES_NAME = /\.(jsonl|ndjson)(\.gz)?$/i;

async function* plainBlocks(source: AsyncIterable<string>): AsyncGenerator<Block> {
  for await (const block of source) {
    const { lines, rejoin } = takeLines(block);
    yield { texts: lines, render: rejoin };
  }
}

async function formatOf(path: string, source: AsyncIterable<string>, options: RecordOptions) {
  const columns = [options.column ?? []].flat();
  const fields = [options.field ?? []].flat();
  if (fields.length > 0 && (columns.length === 0 || JSON_LINES_NAME.test(path)) && !TABLE_NAME.test(path)) {
    return (await import("./json-lines.js")).jsonLinesBlocks(path, source, fields, options);
  }
  // Reading these as plain text would change, or learn from, their ids and headers.
  if (JSON_LINES_NAME.test(path)) {
    throw new LonghandError(
      "USAGE",
      `${path} is JSON Lines; name the field that holds the text with --field`,
    );
  }
  if (columns.length > 0) return (await import("./table.js")).tableBlocks(path, source, columns, options);
  if (TABLE_NAME.test(path)) {
    throw new LonghandError("USAGE", `${path} is a table; name the column that holds the text with --column`);
  }
  return plainBlocks(source);
}

/** A file as blocks that, rendered with their own texts and joined, give its text again. */
export async function* readBlocks(path: string, options: RecordOptions): AsyncGenerator<Block> {
  let mark: string | undefined;
  async function* unmarked(): AsyncGenerator<string> {
    for await (const lines of readLineBlocks(path, options)) {
      const text = mark === undefined ? withoutByteOrderMark(lines) : lines;
      mark ??= text === lines ? "" : BYTE_ORDER_MARK;
      yield text;
    }
  }
  for await (const block of await formatOf(path, unmarked(), options)) {
    const prefix = mark;
    mark = "";
    yield prefix ? { ...block, render: (texts) => prefix + block.render(texts) } : block;
  }
}
