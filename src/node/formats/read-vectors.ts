import { isUtf8 } from "node:buffer";
import { namesBinary } from "../../embeddings/vectors.js";
import { problemOfKind } from "../files/binary.js";
import { readBytes } from "../files/read-text.js";
import { quote, VectorRows, type WordVectors } from "./vector-rows.js";

export type { WordVectors };

const MAX_LINE_BYTES = 1 << 18;
const FASTTEXT_MAGIC = 793712314;
const SPACE = 32;
const LINE_FEED = 10;

// Text is matched as Latin-1, one character a byte. Only ASCII separates fields: a no-break space is a word.
const FIELDS = /[^ \t\r\n]+/g;
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const HEADER = /^\s*(\d+)[ \t]+(\d+)[ \t\r]*(\n|$)/;

/** Takes the whole rows at the start of `bytes`, and returns how many bytes they were. */
type RowParser = (bytes: Buffer, isLast: boolean) => number;

/**
 * Reads word2vec's text and binary formats, GloVe, and fastText's .vec, plain or .gz, and tells them apart
 * by content. Row i is the vector of words[i]; no ids are reserved.
 */
export async function readVectors(path: string): Promise<WordVectors> {
  const rows = new VectorRows(path);
  let pending: Buffer = Buffer.alloc(0);
  let parse: RowParser | undefined;
  const consume = (isLast: boolean): void => {
    if (!parse) ({ parse, body: pending } = readHeader(pending, rows, namesBinary(path)));
    pending = pending.subarray(parse(pending, isLast));
  };
  for await (const bytes of readBytes(path)) {
    const kind = !parse && pending.length === 0 && (await problemOfKind(bytes));
    if (kind) rows.fail(`the file ${kind}`);
    pending = Buffer.concat([pending, bytes]);
    if (pending.length > MAX_LINE_BYTES) consume(false);
  }
  consume(true);
  return rows.finish();
}

function readHeader(
  start: Buffer,
  rows: VectorRows,
  namedBinary: boolean,
): { parse: RowParser; body: Buffer } {
  if (start.length >= 4 && start.readInt32LE() === FASTTEXT_MAGIC)
    rows.fail("this is a fastText model; use the .vec file that was saved with it");
  if (/^(fffe|feff)/.test(start.toString("hex", 0, 2))) rows.fail("this is UTF-16 text; save it as UTF-8");
  const bytes = start.subarray(start.toString("hex", 0, 3) === "efbbbf" ? 3 : 0);
  const text = bytes.toString("latin1");
  if (/^[^\n]*\r[^\r\n]/.test(text))
    rows.fail("lines end with a lone carriage return; save them with LF or CRLF");
  const header = HEADER.exec(text);
  if (!header) return { parse: textParser(rows, 0), body: bytes };
  rows.setShape(Number(header[2]), Number(header[1]));
  const body = bytes.subarray(header[0].length);
  const parse = isBinary(body, rows.dim, namedBinary)
    ? binaryParser(rows)
    : textParser(rows, header[0].split("\n").length - 1);
  return { parse, body };
}

/** A first row of numbers is text. Otherwise the name or the bytes decide, so that an error fits the format. */
function isBinary(body: Buffer, dim: number, namedBinary: boolean): boolean {
  const numbers = /[^\r\n]+/.exec(body.toString("latin1"))?.[0].match(FIELDS)?.slice(1) ?? [];
  if (numbers.length >= Math.min(dim, 2) && numbers.every((field) => NUMBER.test(field))) return false;
  const start = body.indexOf(SPACE) + 1;
  const values = body.subarray(start, start + 4 * dim);
  return namedBinary || !isUtf8(values) || values.some((byte) => byte < 9);
}

function textParser(rows: VectorRows, linesBefore: number): RowParser {
  let line = linesBefore;
  return (bytes, isLast) => {
    let start = 0;
    while (start < bytes.length) {
      const feed = bytes.indexOf(LINE_FEED, start);
      const end = feed < 0 ? bytes.length : feed + 1;
      rows.place = `line ${line + 1}`;
      if (end - start > MAX_LINE_BYTES)
        rows.fail(`longer than the limit of ${MAX_LINE_BYTES} bytes`, "LIMIT");
      if (feed < 0 && !isLast) break;
      const fields = bytes.toString("latin1", start, end).match(FIELDS);
      if (fields) addTextRow(rows, fields);
      line++;
      start = end;
    }
    return start;
  };
}

function addTextRow(rows: VectorRows, [word, ...numbers]: string[]): void {
  const stray = numbers.find((field) => !NUMBER.test(field));
  if (stray !== undefined) {
    const hint = NUMBER.test(stray.replace(",", ".")) ? "; use a decimal point" : "";
    rows.fail(`expected a number, but found ${quote(Buffer.from(stray, "latin1").toString())}${hint}`);
  }
  if (rows.dim === 0) rows.setShape(numbers.length);
  if (numbers.length !== rows.dim)
    rows.fail(`expected a word and ${rows.dim} numbers, but found ${numbers.length}`);
  rows.add(Buffer.from(word, "latin1"), new Float32Array(numbers.map(Number)));
}

/** A row is a word, a space and little-endian floats. word2vec ends it with a line feed; gensim does not. */
function binaryParser(rows: VectorRows): RowParser {
  const values = new Float32Array(rows.dim);
  let row = 0;
  return (bytes, isLast) => {
    for (let start = 0; ; row++) {
      while (bytes[start] === LINE_FEED) start++;
      rows.place = `row ${row + 1}`;
      const space = bytes.indexOf(SPACE, start);
      const word = bytes.subarray(start, space < 0 ? bytes.length : space);
      const end = start + word.length + 1 + values.byteLength;
      if (end > bytes.length) {
        rows.checkWordLength(word.length);
        if (isLast && start < bytes.length)
          rows.fail("the file is cut short, or its header has the wrong dimension");
        return start;
      }
      for (let i = 0; i < values.length; i++) values[i] = bytes.readFloatLE(space + 1 + 4 * i);
      rows.add(word, values);
      start = end;
    }
  };
}
