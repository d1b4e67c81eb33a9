import { posix } from "node:path";
import { LonghandError } from "../../../errors.js";
import { type Archive, damagedError } from "./archive.js";
import { type CellText, cellTextOf, plainTextOf, unescapeUnits } from "./cell-text.js";
import { columnOf, MAX_COLUMNS } from "./ranges.js";
import { childOf, readElements, readXml, type XmlElement } from "./xml.js";

export interface Sheet {
  name: string;
  part: string;
}

export interface Cell {
  column: number;
  element: XmlElement;
}

export interface Row {
  number: number;
  element: XmlElement;
  cells: Cell[];
}

const LAYOUT = ["dimension", "cols", "autoFilter", "sortState"];
/** These are held in memory. */
const MAX_SHARED_BYTES = 500_000_000;

/** What a part links to. `kind` is the end of a link's type, which the strict and the usual format share. */
export async function linksOf(
  archive: Archive,
  part: string,
): Promise<{ id: string; kind: string; part: string }[]> {
  const { dir, base } = posix.parse(part);
  const list = posix.join(dir, "_rels", `${base}.rels`);
  const links = archive.has(list) ? await readElements(archive, list, "Relationships/Relationship") : [];
  return links.map(({ attributes: { Id, Type = "", Target = "" } }) => ({
    id: Id,
    kind: posix.basename(Type),
    part: posix.join(Target.startsWith("/") ? "." : dir, Target),
  }));
}

async function sharedStringsOf(archive: Archive, part: string): Promise<CellText[]> {
  if (archive.sizeOf(part) > MAX_SHARED_BYTES) {
    const problem = `has more than the limit of ${MAX_SHARED_BYTES} bytes of shared strings; save it as CSV`;
    throw new LonghandError("LIMIT", `${archive.path} ${problem}`);
  }
  const strings: CellText[] = [];
  for await (const { elements } of readXml(archive, part, ["sst/si"])) {
    for (const element of elements) strings.push(cellTextOf(element));
  }
  return strings;
}

/** The sheets and cells of an .xlsx file (ECMA-376, part 1, section 18). */
export class Workbook {
  /** Many cells can share one long string, so this too is held to the archive's allowance. */
  private drawn = 0;

  private constructor(
    readonly archive: Archive,
    /** In the order of their tabs, hidden ones last. */
    readonly sheets: readonly Sheet[],
    /** The parts that list the sheets and that hold the shared strings. */
    readonly main: string,
    readonly strings: string | undefined,
    private readonly shared: readonly CellText[],
    /** Their cells may use shared strings too. */
    readonly macroSheets: readonly Sheet[],
  ) {}

  static async read(archive: Archive): Promise<Workbook> {
    const main = (await linksOf(archive, "")).find(({ kind }) => kind === "officeDocument")?.part;
    if (main === undefined) throw damagedError(archive.path, "it names no main part");
    const links = await linksOf(archive, main);
    const parts = new Map(links.filter(({ kind }) => kind === "worksheet").map(({ id, part }) => [id, part]));
    const isHidden = ({ attributes }: XmlElement) => Number(/hidden/i.test(attributes.state ?? ""));
    const tabs = (await readElements(archive, main, "sheets/sheet")).sort(
      (a, b) => isHidden(a) - isHidden(b),
    );
    const sheets = tabs.flatMap(({ attributes }) => {
      const id = Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1] ?? "";
      const part = parts.get(id);
      parts.delete(id);
      return part === undefined ? [] : [{ name: attributes.name ?? "", part }];
    });
    if (sheets.length === 0) throw damagedError(archive.path, "it has no sheet of cells");
    const strings = links.find(({ kind, part }) => kind === "sharedStrings" && archive.has(part))?.part;
    const shared = strings ? await sharedStringsOf(archive, strings) : [];
    const macros = links.filter(({ kind, part }) => /macrosheet$/i.test(kind) && archive.has(part));
    return new Workbook(
      archive,
      sheets,
      main,
      strings,
      shared,
      macros.map(({ part }) => ({ name: part, part })),
    );
  }

  /** A sheet in stretches, each with its rows and with the elements that lay out its cells. */
  async *stretches({ part }: Sheet): AsyncGenerator<{ source: string; rows: Row[]; layout: XmlElement[] }> {
    const wanted = ["sheetData/row", "mergeCells/mergeCell", ...LAYOUT.map((name) => `worksheet/${name}`)];
    let number = 0;
    for await (const { source, elements } of readXml(this.archive, part, wanted)) {
      const rows = elements
        .filter(({ name }) => name === "row")
        .map((element) => {
          number = Number(element.attributes.r) || number + 1;
          return { number, element, cells: this.cellsOf(element) };
        });
      yield { source, rows, layout: elements.filter(({ name }) => name !== "row") };
    }
  }

  /** A cell's text. A number, a date, an error and a formula have none. */
  textOf({ element }: Cell): CellText | undefined {
    return childOf(element, "f") ? undefined : this.stringOf(element);
  }

  /** What a cell shows, whatever it holds. */
  labelOf({ element }: Cell): string {
    return plainTextOf(this.stringOf(element) ?? childOf(element, "v")?.text ?? "");
  }

  private stringOf(cell: XmlElement): CellText | undefined {
    const { t: type, r: reference = "a cell" } = cell.attributes;
    const inline = type === "inlineStr" && childOf(cell, "is");
    if (inline) return cellTextOf(inline);
    const value = childOf(cell, "v")?.text ?? "";
    if (type === "str") return unescapeUnits(value);
    if (type !== "s" || value === "") return undefined;
    const text = this.shared[Number(value)];
    if (text === undefined)
      throw damagedError(this.archive.path, `the shared string of ${reference} is missing`);
    this.drawn += plainTextOf(text).length;
    if (this.drawn <= this.archive.allowance) return text;
    const problem = `holds more than the limit of ${this.archive.allowance} characters for a workbook of its size`;
    throw new LonghandError("LIMIT", `${this.archive.path} ${problem}`);
  }

  /** A cell, like a row, need not give its place if it follows the one before. */
  private cellsOf(row: XmlElement): Cell[] {
    let column = -1;
    return row.children
      .filter(({ name }) => name === "c")
      .map((element) => {
        column = element.attributes.r ? columnOf(element.attributes.r) : column + 1;
        if (column >= 0 && column < MAX_COLUMNS) return { column, element };
        throw damagedError(this.archive.path, "a cell lies outside its sheet");
      });
  }
}
