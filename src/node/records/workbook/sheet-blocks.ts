import { LonghandError } from "../../../errors.js";
import type { Edit } from "../../../normalizer/edit.js";
import { type Block, type BlockUser, type Place, type RecordOptions, spliced } from "../block.js";
import { addedNames } from "../header-row.js";
import { Archive } from "./archive.js";
import { canHold, inlineString, plainTextOf } from "./cell-text.js";
import { findSheetHeader, type SheetHeader } from "./sheet-header.js";
import { type Cell, columnName, columnOf, MAX_COLUMNS, type Row, Workbook } from "./workbook.js";
import { tagStart, type XmlElement } from "./xml.js";

/** A span of a stretch, and what takes its place. */
interface Splice {
  start: number;
  end: number;
  write(texts: readonly string[], edits: readonly (readonly Edit[])[]): string;
}

/** The columns that --suffix adds. They follow the last one in use, so that no reference to a cell goes stale. */
interface Added {
  first: number;
  names: string[];
}

async function addedColumns(workbook: Workbook, header: SheetHeader, suffix: string): Promise<Added> {
  const names = addedNames(header.title, header.names, header.chosen, suffix);
  let last = 0;
  for await (const { rows, ranges } of workbook.stretches(header.sheet)) {
    for (const { cells } of rows) last = cells.reduce((most, { column }) => Math.max(most, column), last);
    for (const { name, attributes } of ranges) {
      if (name === "mergeCell") last = Math.max(last, columnOf(attributes.ref?.split(":").at(-1) ?? ""));
    }
  }
  if (last + names.length < MAX_COLUMNS) return { first: last + 1, names };
  throw new LonghandError("LIMIT", `${header.title} has no room for another column`);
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
    private readonly workbook: Workbook,
    private readonly header: SheetHeader,
    private readonly source: string,
    private readonly added: Added | undefined,
  ) {}

  render(texts: readonly string[], edits: readonly (readonly Edit[])[] = []): string {
    const splices = this.splices.toSorted((a, b) => a.start - b.start);
    return spliced(this.source, splices, ({ write }) => write(texts, edits));
  }

  addRow(row: Row): void {
    const { added, header } = this;
    const cells = header.chosen.map((column) => row.cells.find((cell) => cell.column === column));
    if (row.number < header.row || !cells.some(Boolean)) return;
    // `spans` is a hint at the columns that a row uses.
    if (added && row.element.attributes.spans) this.setAttribute(row.element, "spans", undefined);
    cells.forEach((cell, at) => {
      if (cell && added) this.addCopy(row, cell, added.first + at, added.names[at]);
      else if (cell && row.number > header.row) this.addInPlace(row, cell);
    });
  }

  /** Some readers look no further than the extent that a sheet declares. */
  widen(dimension: XmlElement): void {
    const [from, to = from] = (dimension.attributes.ref ?? "A1").split(":");
    const last = this.added ? this.added.first + this.added.names.length - 1 : -1;
    if (last > columnOf(to))
      this.setAttribute(dimension, "ref", `${from}:${to.replace(/^\D*/, columnName(last))}`);
  }

  private setAttribute(element: XmlElement, key: string, value: string | undefined): void {
    const { prefix, name, attributes, start, inside, end } = element;
    const tag = tagStart(prefix + name, { ...attributes, [key]: value }) + (inside === end ? "/>" : ">");
    this.splices.push({ start, end: inside, write: () => tag });
  }

  /** Takes a cell's text, and gives the function that writes its new string, if it gets one. */
  private take(row: Row, cell: Cell): (...outcome: Parameters<Splice["write"]>) => string | undefined {
    const original = this.workbook.textOf(cell);
    if (original === undefined) return () => undefined;
    const at = this.texts.push(plainTextOf(original)) - 1;
    this.places.push({ line: row.number, name: this.header.names[cell.column] });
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
      row.number === this.header.row
        ? () => inlineString("", heading, [], element.prefix)
        : this.take(row, cell);
    const write: Splice["write"] = (texts, edits) => {
      const inner = newString(texts, edits);
      if (inner) return cellXml(element, { r, s, t: "inlineStr" }, inner);
      const value = element.children.find(({ name }) => name === "v" || name === "is");
      return cellXml(element, { r, s, t }, value ? this.source.slice(value.start, value.end) : "");
    };
    const { end } = row.cells[row.cells.length - 1].element;
    this.splices.push({ start: end, end, write });
  }
}

async function* sheetBlocks(workbook: Workbook, header: SheetHeader, added?: Added): AsyncGenerator<Block> {
  for await (const { source, rows, ranges } of workbook.stretches(header.sheet)) {
    const block = new SheetBlock(workbook, header, source, added);
    for (const range of ranges) if (range.name === "dimension") block.widen(range);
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
    yield* use(sheetBlocks(workbook, header, added), (sheet) => archive.replacing(header.sheet.part, sheet));
  } finally {
    archive.close();
  }
}
