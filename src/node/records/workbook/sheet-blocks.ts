import type { Edit } from "../../../normalizer/edit.js";
import { type Block, type BlockUser, type Place, type RecordOptions, spliced } from "../block.js";
import { type Added, addedColumns, reaching, withColumnsShown } from "./added-columns.js";
import { Archive } from "./archive.js";
import { canHold, inlineString, plainTextOf } from "./cell-text.js";
import { FilledRanges, filledBy } from "./filled-ranges.js";
import { cellRange, columnName, type Range } from "./ranges.js";
import { saved } from "./save.js";
import { findSheetHeader, type SheetHeader } from "./sheet-header.js";
import { fixedRanges } from "./tables.js";
import { type Cell, type Row, Workbook } from "./workbook.js";
import { tagStart, type XmlElement } from "./xml.js";

/** A span of a stretch, and what takes its place. */
interface Splice {
  start: number;
  end: number;
  write(texts: readonly string[], edits: readonly (readonly Edit[])[]): string;
}

/** What the blocks of one sheet share. */
interface SheetJob {
  workbook: Workbook;
  header: SheetHeader;
  added: Added | undefined;
  /** The cells that must stay, though they hold text. */
  fixed: FilledRanges;
  /** The cells that have been rendered with a new text in place of their own. */
  changed: Range[];
}

function cellXml({ prefix }: XmlElement, attributes: Record<string, string>, inner: string): string {
  return `${tagStart(`${prefix}c`, attributes)}>${inner}</${prefix}c>`;
}

/**
 * Gathers the texts of a stretch of a sheet. A changed cell gets a string of its own, so that the cells which
 * shared its old one stay as they are.
 */
class SheetBlock implements Block {
  readonly texts: string[] = [];
  readonly places: Place[] = [];
  readonly inCells = true;
  private readonly splices: Splice[] = [];

  constructor(
    private readonly job: SheetJob,
    private readonly source: string,
  ) {}

  render(texts: readonly string[], edits: readonly (readonly Edit[])[] = []): string {
    const splices = this.splices.toSorted((a, b) => a.start - b.start || a.end - b.end);
    return spliced(this.source, splices, ({ write }) => write(texts, edits));
  }

  addRow(row: Row): void {
    const { added, header, fixed } = this.job;
    for (const cell of row.cells) {
      const filled = filledBy(cell);
      if (filled) fixed.add(filled);
    }
    const cells = header.chosen.map((column) => row.cells.find((cell) => cell.column === column));
    if (row.number < header.row || row.number > (added?.range.bottom ?? Infinity) || !cells.some(Boolean))
      return;
    if (added) this.dropSpans(row.element);
    cells.forEach((cell, at) => {
      if (cell && added) this.addCopy(row, cell, added.range.left + at, added.names[at]);
      else if (cell && row.number > header.row) this.addInPlace(row, cell);
    });
  }

  /** Some readers look no further than the extent that a sheet declares, and a filter sorts only its own range. */
  addLayout(element: XmlElement): void {
    const { added, header } = this.job;
    if (!added) return;
    const { name, start, end } = element;
    if (name === "cols")
      this.splices.push({ start, end, write: () => withColumnsShown(element, added, header.chosen) });
    else if (name === "dimension" || (added.inFilter && name !== "mergeCell"))
      this.splices.push({ start, end, write: () => reaching(element, this.source, added) });
  }

  /** `spans` is a hint at the columns that a row uses. */
  private dropSpans({ prefix, name, attributes, start, inside }: XmlElement): void {
    const write = () => `${tagStart(prefix + name, { ...attributes, spans: undefined })}>`;
    if (attributes.spans) this.splices.push({ start, end: inside, write });
  }

  /** Takes a cell's text, and gives the function that writes its new string, if it gets one. */
  private take(row: Row, cell: Cell): (...outcome: Parameters<Splice["write"]>) => string | undefined {
    const { workbook, header, fixed } = this.job;
    const original = fixed.has(cell.column, row.number) ? undefined : workbook.textOf(cell);
    if (original === undefined) return () => undefined;
    const at = this.texts.push(plainTextOf(original)) - 1;
    this.places.push({ line: row.number, name: header.names[cell.column] });
    return (texts, edits) =>
      texts[at] !== this.texts[at] && canHold(original, texts[at])
        ? inlineString(original, texts[at], edits[at], cell.element.prefix)
        : undefined;
  }

  private addInPlace(row: Row, cell: Cell): void {
    const { element } = cell;
    const { start, end, attributes } = element;
    const newString = this.take(row, cell);
    const write: Splice["write"] = (texts, edits) => {
      const inner = newString(texts, edits);
      if (inner) this.job.changed.push(cellRange(cell.column, row.number));
      return inner
        ? cellXml(element, { ...attributes, t: "inlineStr" }, inner)
        : this.source.slice(start, end);
    };
    this.splices.push({ start, end, write });
  }

  /** The new cell has the style of its original. It has the value too, where that is no text or stays the same. */
  private addCopy(row: Row, cell: Cell, column: number, heading: string): void {
    const { element } = cell;
    const { s, t } = element.attributes;
    const r = columnName(column) + row.number;
    const newString =
      row.number === this.job.header.row
        ? () => inlineString("", heading, [], element.prefix)
        : this.take(row, cell);
    const write: Splice["write"] = (texts, edits) => {
      const inner = newString(texts, edits);
      if (inner) return cellXml(element, { r, s, t: "inlineStr" }, inner);
      const value = element.children.find(({ name }) => name === "v" || name === "is");
      return cellXml(element, { r, s, t }, value ? this.source.slice(value.start, value.end) : "");
    };
    // It takes the place of an empty cell, or else follows the one to its left.
    const before = row.cells.findLast((other) => other.column <= column) ?? cell;
    const { start, end } = before.element;
    this.splices.push({ start: before.column === column ? start : end, end, write });
  }
}

async function* sheetBlocks(job: SheetJob): AsyncGenerator<Block> {
  for await (const { source, rows, layout } of job.workbook.stretches(job.header.sheet)) {
    const block = new SheetBlock(job, source);
    for (const element of layout) block.addLayout(element);
    for (const row of rows) block.addRow(row);
    yield block;
  }
}

/** Keeps a workbook open while `use` runs on the sheet that has the chosen columns. */
export async function* withSheet<Item>(
  path: string,
  { column = [], suffix }: RecordOptions,
  use: BlockUser<Item>,
): AsyncGenerator<Item> {
  const archive = await Archive.open(path);
  try {
    const workbook = await Workbook.read(archive);
    const header = await findSheetHeader(workbook, [column].flat());
    const added = suffix === undefined ? undefined : await addedColumns(workbook, header, suffix);
    const fixed = new FilledRanges(await fixedRanges(workbook, header.sheet));
    const changed: Range[] = [];
    const blocks = sheetBlocks({ workbook, header, added, fixed, changed });
    yield* use(blocks, (text) => saved(workbook, header.sheet, text, changed, added));
  } finally {
    archive.close();
  }
}
