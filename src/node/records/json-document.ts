import { MAX_LINE_LENGTH } from "../../text/batch.js";
import { lineError } from "../files/file-errors.js";
import { LineCounter } from "../files/line-counter.js";
import type { Block } from "./block.js";
import type { FieldReader, JsonRecord } from "./json-fields.js";
import { createScanner } from "./json-scanner.js";

/** What may come next between records. Outside an array, that is another array or an object. */
type Expected = "outside" | "first" | "item" | "comma";

/** Cuts JSON, as it arrives, into records: the items of an array, or objects that stand alone. */
class DocumentReader {
  private pending = "";
  private expected: Expected = "outside";
  private index = 0;
  private readonly lines = new LineCounter();
  /** A record that is still open is scanned again only once its text has doubled, which keeps time linear. */
  private scanAt = 0;

  constructor(
    private readonly path: string,
    private readonly fields: FieldReader,
  ) {}

  *push(piece: string, whole: boolean): Generator<Block> {
    this.pending += piece;
    if (!whole && this.pending.length < this.scanAt) return;
    const text = this.pending;
    const { records, end } = this.scan(text, whole);
    this.pending = text.slice(end);
    if (whole && (this.expected !== "outside" || this.pending.trim() !== "")) {
      this.lines.add(this.pending);
      throw lineError(this.path, this.lines.line, "the JSON is cut short, or a bracket is not closed");
    }
    if (this.pending.length > MAX_LINE_LENGTH) throw this.limitError();
    this.scanAt = Math.min(2 * this.pending.length, MAX_LINE_LENGTH);
    if (end > 0 || whole) yield this.fields.read(whole ? text : text.slice(0, end), records);
  }

  /** The whole records of `text`, and how far it has been dealt with. */
  private scan(text: string, whole: boolean): { records: JsonRecord[]; end: number } {
    const scanner = createScanner(text, true);
    const records: JsonRecord[] = [];
    let done = 0;
    let start = 0;
    let depth = 0;
    for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
      const sign = text[scanner.getTokenOffset()];
      const end = scanner.getPosition();
      // More of a string or a number may follow.
      if (end === text.length && !whole && !"[]{},".includes(sign)) break;
      if (depth === 0) start = scanner.getTokenOffset();
      const next = depth === 0 ? this.afterPunctuation(sign) : undefined;
      if (!next && "[{".includes(sign)) depth++;
      else if (depth > 0 && "]}".includes(sign)) depth--;
      if (depth > 0) continue;
      this.lines.add(text.slice(done, start));
      if (next) this.expected = next;
      else records.push(this.record(text, start, end));
      this.lines.add(text.slice(start, end));
      done = end;
    }
    return { records, end: done };
  }

  private afterPunctuation(sign: string): Expected | undefined {
    const { expected } = this;
    if (sign === "[" && expected === "outside") return "first";
    if (sign === "]" && (expected === "first" || expected === "comma")) return "outside";
    return sign === "," && expected === "comma" ? "item" : undefined;
  }

  private record(text: string, start: number, end: number): JsonRecord {
    const { line } = this.lines;
    const alone = this.expected === "outside";
    if (this.expected === "comma" || (alone ? text[start] !== "{" : ",:]}".includes(text[start]))) {
      const found = JSON.stringify(text.slice(start, Math.min(end, start + 20)));
      throw lineError(this.path, line, `not valid JSON: did not expect ${found}`);
    }
    if (end - start > MAX_LINE_LENGTH) throw this.limitError();
    if (alone) return { start, end, line };
    this.expected = "comma";
    return { start, end, line, index: this.index++ };
  }

  private limitError(): Error {
    const problem = `a record is longer than the limit of ${MAX_LINE_LENGTH} characters`;
    return lineError(this.path, this.lines.line, `${problem}; a larger file must be an array`, "LIMIT");
  }
}

/** The records of a JSON array, or objects that span lines. Only one record is held at a time. */
export async function* jsonDocumentBlocks(
  path: string,
  source: AsyncIterable<string>,
  fields: FieldReader,
): AsyncGenerator<Block> {
  const reader = new DocumentReader(path, fields);
  for await (const piece of source) yield* reader.push(piece, false);
  yield* reader.push("", true);
}
