import { LonghandError } from "../../errors.js";
import { strictDecoders } from "../files/decoding.js";
import { warnOfFile } from "../files/file-errors.js";
import { takeLines } from "../files/lines.js";
import { readDocument } from "../files/read-document.js";
import { inWholeLines } from "../files/read-lines.js";
import { BYTE_ORDER_MARK, readText, withoutByteOrderMark } from "../files/read-text.js";
import { PACKAGE_ROOT } from "../package-files.js";
import type { Block, BlockUser, RecordOptions } from "./block.js";
import { JSON_LINES_NAME, JSON_NAME, TABLE_NAME, WORKBOOK_NAME } from "./file-names.js";
import { declaringUtf8, isAscii } from "./html-charset.js";

/** A message may start so too, so this is only cause for a warning. */
const JSON_START = /^\s*(\[\s*)?\{\s*"[^"\r\n]*"\s*:/;

/** Its lines are cut only if they are asked for. */
function plainBlock(plain: string): Block {
  let taken: ReturnType<typeof takeLines> | undefined;
  const take = (): ReturnType<typeof takeLines> => {
    taken ??= takeLines(plain);
    return taken;
  };
  return {
    plain,
    get texts() {
      return take().lines;
    },
    render: (texts) => take().rejoin(texts),
  };
}

async function* plainBlocks(path: string, source: AsyncIterable<string>): AsyncGenerator<Block> {
  let first = true;
  for await (const block of source) {
    if (first && JSON_START.test(block))
      warnOfFile(path, "line 1: looks like JSON, but is read as plain text, keys and all; use --field");
    first = false;
    yield plainBlock(block);
  }
}

async function* documentBlock(
  path: string,
  source: AsyncIterable<string>,
  { format, encoding = "utf-8" }: RecordOptions,
): AsyncGenerator<Block> {
  const document = await readDocument(path, source);
  const isConverted = (await strictDecoders(encoding))().encoding !== "utf-8";
  // A page of ASCII is right under whatever it declares, until a replacement brings in another letter.
  const isRecoded = (text: string) => isConverted || (isAscii(document) && !isAscii(text));
  yield {
    texts: [document],
    render: ([text]) => (format === "html" && isRecoded(text) ? declaringUtf8(text) : text),
  };
}

function noColumnError(path: string): LonghandError {
  return new LonghandError("USAGE", `${path} is a table; name the column that holds the text with --column`);
}

async function formatOf(path: string, source: AsyncGenerator<string>, options: RecordOptions) {
  const columns = [options.column ?? []].flat();
  const fields = [options.field ?? []].flat();
  const isJson = JSON_NAME.test(path) || JSON_LINES_NAME.test(path);
  if (fields.length > 0 && (columns.length === 0 || isJson) && !TABLE_NAME.test(path)) {
    return (await import("./json.js")).jsonBlocks(path, source, fields, options);
  }
  // Reading these as plain text would change, or learn from, their ids and headers.
  if (isJson) {
    const format = JSON_NAME.test(path) ? "JSON" : "JSON Lines";
    throw new LonghandError("USAGE", `${path} is ${format}; name the field that holds the text with --field`);
  }
  const lines = inWholeLines(path, source);
  if (columns.length > 0) return (await import("./table.js")).tableBlocks(path, lines, columns, options);
  if (TABLE_NAME.test(path)) throw noColumnError(path);
  return (options.format ?? "text") === "text"
    ? plainBlocks(path, lines)
    : documentBlock(path, source, options);
}

async function* textBlocks(path: string, options: RecordOptions): AsyncGenerator<Block> {
  let mark: string | undefined;
  async function* unmarked(): AsyncGenerator<string> {
    for await (const piece of readText(path, options)) {
      const text = mark === undefined ? withoutByteOrderMark(piece) : piece;
      mark ??= text === piece ? "" : BYTE_ORDER_MARK;
      yield text;
    }
  }
  for await (const block of await formatOf(path, unmarked(), options)) {
    const prefix = mark;
    mark = "";
    yield prefix ? { ...block, plain: undefined, render: (texts) => prefix + block.render(texts) } : block;
  }
}

/** The zip libraries call `require`, which a bundle that is an ES module lacks. */
async function loadWorkbooks() {
  try {
    return await import("./workbook/sheet-blocks.js");
  } catch (cause) {
    if (PACKAGE_ROOT !== undefined) throw cause;
    const remedy = 'bundle as CommonJS, or tell the bundler that "longhand" is external';
    throw new LonghandError("USAGE", `this bundle cannot read a workbook: ${remedy}`, { cause });
  }
}

/**
 * Reads a file as blocks that, rendered with their own texts and joined, give its text again. Those of a workbook
 * give one sheet, and `use` also gets the function that packs a sheet's new text into a copy of the workbook.
 */
export async function* withBlocks<Item>(
  path: string,
  options: RecordOptions,
  use: BlockUser<Item>,
): AsyncGenerator<Item> {
  if (!WORKBOOK_NAME.test(path)) yield* use(textBlocks(path, options));
  else if ([options.column ?? []].flat().length === 0) throw noColumnError(path);
  else yield* (await loadWorkbooks()).withSheet(path, options, use);
}
