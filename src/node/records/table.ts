import { MAX_LINE_LENGTH } from "../../text/batch.js";
import { fileName, lineError } from "../files/file-errors.js";
import { splitLines } from "../files/lines.js";
import {
  type Block,
  blockOfSlots,
  fixedBlock,
  type RecordOptions,
  reportBadRecord,
  type Slot,
} from "./block.js";
import { addedNames, HEADER_ROWS } from "./header-row.js";
import { findHeader, type Header } from "./table-header.js";
import { type TableRecord, TableScanner } from "./table-scanner.js";

/** Turns the text of a table, as it arrives, into blocks of whole records. */
class TableReader {
  private header: Header | undefined;
  private pending = "";
  private line = 1;
  /** A record that is still open is scanned again only once its text has doubled, which keeps time linear. */
  private scanAt = 0;

  constructor(
    private readonly path: string,
    private readonly columns: readonly string[],
    private readonly options: RecordOptions,
  ) {}

  *push(lines: string, whole: boolean): Generator<Block> {
    this.pending += lines;
    if (this.pending === "" || (!whole && this.pending.length < this.scanAt)) return;
    if (!this.header) {
      if (!whole && splitLines(this.pending).length < HEADER_ROWS) return;
      this.header = findHeader(this.path, this.pending, this.columns);
      yield this.headerBlock(this.header);
    }
    yield this.recordsBlock(this.header, whole);
    if (this.pending.length > MAX_LINE_LENGTH) {
      const problem = `a quote is not closed within the limit of ${MAX_LINE_LENGTH} characters`;
      throw lineError(this.path, this.line, problem, "LIMIT");
    }
    this.scanAt = Math.min(2 * this.pending.length, MAX_LINE_LENGTH);
  }

  private headerBlock(header: Header): Block {
    const { suffix } = this.options;
    const source = this.pending.slice(0, header.record.end);
    this.pending = this.pending.slice(source.length);
    this.line += splitLines(source).length;
    if (suffix === undefined) return fixedBlock(source);
    const added = addedNames(fileName(this.path), header.names, header.chosen, suffix);
    return fixedBlock(
      blockOfSlots(source, this.slotsOf(header, header.scanner, header.record)).render(added),
    );
  }

  private recordsBlock(header: Header, whole: boolean): Block {
    const scanner = new TableScanner(this.pending, header.scanner.separator, whole);
    const slots: Slot[] = [];
    let end = 0;
    for (let record = scanner.recordAt(0); record; record = scanner.recordAt(end)) {
      const problem = problemOf(header, record);
      if (!problem) slots.push(...this.slotsOf(header, scanner, record));
      else if (record.cells.some((cell) => scanner.valueOf(cell).trim() !== "")) {
        reportBadRecord(this.options, lineError(this.path, this.line, problem));
      }
      const spansLines = record.cells.some((cell) => cell.quoted);
      this.line += spansLines ? splitLines(scanner.text.slice(end, record.end)).length : 1;
      end = record.end;
    }
    this.pending = scanner.text.slice(end);
    return { ...blockOfSlots(scanner.text.slice(0, end), slots), inCells: true };
  }

  private slotsOf({ chosen, names }: Header, scanner: TableScanner, { cells }: TableRecord): Slot[] {
    return chosen.map((place) => {
      const cell = cells[place];
      const original = scanner.valueOf(cell);
      const source = scanner.text.slice(cell.start, cell.end);
      const before = this.options.suffix === undefined ? "" : source + scanner.separator;
      const write = (text: string) => before + (text === original ? source : scanner.write(text, cell));
      return {
        place: { line: this.line, name: names[place] },
        text: original,
        start: cell.start,
        end: cell.end,
        write,
      };
    });
  }
}

/** Separators left over at the end of the header or of a record do no harm. */
function problemOf({ names, chosen }: Header, { cells, misquoted }: TableRecord): string | undefined {
  if (misquoted) return "a quoted cell does not end with its closing quote";
  const needed = 1 + Math.max(names.findLastIndex(Boolean), ...chosen);
  const fits = cells.length >= needed && cells.slice(names.length).every(({ start, end }) => start === end);
  return fits ? undefined : `expected ${names.length} cells as in the header, but found ${cells.length}`;
}

/** The chosen columns of a CSV or TSV file. */
export async function* tableBlocks(
  path: string,
  source: AsyncIterable<string>,
  columns: readonly string[],
  options: RecordOptions,
): AsyncGenerator<Block> {
  const reader = new TableReader(path, columns, options);
  for await (const lines of source) yield* reader.push(lines, false);
  yield* reader.push("", true);
}
