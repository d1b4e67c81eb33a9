import { STANDARD_INPUT } from "../files/file-errors.js";
import { inWholeLines } from "../files/read-lines.js";
import type { Block, RecordOptions } from "./block.js";
import { JSON_LINES_NAME, JSON_NAME } from "./file-names.js";
import { jsonDocumentBlocks } from "./json-document.js";
import { FieldReader } from "./json-fields.js";
import { jsonLinesBlocks } from "./json-lines.js";

/** A field that none of this many first records holds is taken for a mistake. */
const RECORDS_TO_FIND_FIELD = 10_000;
const START_LENGTH = 1 << 16;
/** An array of records, or an object that goes on after its first line. */
const DOCUMENT_START = /^\s*(\[\s*([{\]]|null)|\{([^\r\n]*[[{,])?[ \t]*[\r\n])/;
/** Too little to tell: the start of an array, or of the first line. */
const UNDECIDED = /^\s*(\[\s*\w{0,3}|\{[^\r\n]*)?$/;

/** The first pieces of a text, until they show its layout. */
async function startOf(source: AsyncIterator<string>): Promise<string> {
  let start = "";
  while (UNDECIDED.test(start) && start.length < START_LENGTH) {
    const { done, value } = await source.next();
    if (done) break;
    start += value;
  }
  return start;
}

/** The chosen fields of JSON or JSON Lines. A record may lack them, or hold null or a number there. */
export async function* jsonBlocks(
  path: string,
  source: AsyncGenerator<string>,
  fields: readonly string[],
  options: RecordOptions,
): AsyncGenerator<Block> {
  const start = await startOf(source);
  async function* pieces(): AsyncGenerator<string> {
    try {
      yield start;
      yield* source;
    } finally {
      await source.return(undefined);
    }
  }
  const isDocument = DOCUMENT_START.test(start) || (JSON_NAME.test(path) && /^\s*\[/.test(start));
  const spansLines = isDocument && !(JSON_LINES_NAME.test(path) && /^\s*\{.*[^\s{]/.test(start));
  const reader = new FieldReader(path, fields, options, spansLines);
  const blocks = spansLines
    ? jsonDocumentBlocks(path, pieces(), reader)
    : jsonLinesBlocks(inWholeLines(path, pieces()), reader);
  // Nothing comes out until the fields are known to exist, unless a program on a pipe may be waiting for it.
  const isPipe = path === STANDARD_INPUT && !spansLines;
  const held: Block[] = [];
  for await (const block of blocks) {
    held.push(block);
    if (!reader.sawAllFields && reader.records >= RECORDS_TO_FIND_FIELD) break;
    if (reader.sawAllFields || isPipe) yield* held.splice(0);
  }
  if (!reader.sawAllFields && reader.records > 0) throw reader.missingFieldError();
  yield* held;
}
