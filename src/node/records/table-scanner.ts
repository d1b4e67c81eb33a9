/*
 * Finds where the cells of a CSV or TSV text lie (RFC 4180). Parsers give the cells' values; writing a file
 * back with every other byte as it was takes their offsets.
 */

export interface Cell {
  start: number;
  end: number;
  quoted: boolean;
}

export interface TableRecord {
  cells: Cell[];
  /** Past the line end. */
  end: number;
  /** A cell opens a quote and does not close it at its end. That cell is read as plain text. */
  misquoted: boolean;
}

export class TableScanner {
  private readonly cellEnd: RegExp;

  /** `whole` tells that no more text follows. */
  constructor(
    readonly text: string,
    readonly separator: string,
    private readonly whole: boolean,
  ) {
    this.cellEnd = new RegExp(`[${separator}\\r\\n]|$`, "g");
  }

  /** The record at `start`, or undefined at the end of the text or if a quoted cell runs past it. */
  recordAt(start: number): TableRecord | undefined {
    const { text } = this;
    if (start >= text.length) return undefined;
    const record: TableRecord = { cells: [], end: start, misquoted: false };
    for (let at = start; ; ) {
      const opening = this.skipSpaces(at);
      const closed = text[opening] === '"' ? this.closingQuote(opening) : undefined;
      if (closed === -1 && !this.whole) return undefined;
      const quoted = closed !== undefined && this.isQuotedCell(opening, closed);
      // Most programs write TSV with no quoting, so there a quote may simply be text.
      if (closed !== undefined && !quoted && this.separator !== "\t") record.misquoted = true;
      const end = this.endOfCell(quoted ? closed : at);
      record.cells.push(quoted ? { start: opening, end: closed, quoted } : { start: at, end, quoted });
      at = end + (text.startsWith("\r\n", end) ? 2 : 1);
      record.end = Math.min(at, text.length);
      if (text[end] !== this.separator) return record;
    }
  }

  valueOf({ start, end, quoted }: Cell): string {
    return quoted ? this.text.slice(start + 1, end - 1).replaceAll('""', '"') : this.text.slice(start, end);
  }

  /** `value` as a cell, in quotes if `like` has them or it needs them. */
  write(value: string, like: Cell): string {
    const quoted =
      like.quoted || value.includes(this.separator) || (value[0] === '"' && this.text[like.start] !== '"');
    return quoted ? `"${value.replaceAll('"', '""')}"` : value;
  }

  /** The offset past the quote that closes the one at `opening`: -1 if none does yet, 0 if it opens nothing. */
  private closingQuote(opening: number): number {
    let quote = this.text.indexOf('"', opening + 1);
    while (quote >= 0 && this.text[quote + 1] === '"') quote = this.text.indexOf('"', quote + 2);
    const closed = quote < 0 ? -1 : quote + 1;
    if (this.separator !== "\t") return closed;
    // In TSV, a quote that would swallow other rows' cells opens nothing.
    const span = this.text.slice(opening, quote < 0 ? undefined : quote);
    return span.includes("\t") && span.includes("\n") ? 0 : closed;
  }

  private isQuotedCell(opening: number, closed: number): boolean {
    return closed > opening && this.endOfCell(closed) === this.skipSpaces(closed);
  }

  private endOfCell(from: number): number {
    this.cellEnd.lastIndex = from;
    return (this.cellEnd.exec(this.text) as RegExpExecArray).index;
  }

  private skipSpaces(from: number): number {
    let at = from;
    while (this.text[at] === " ") at++;
    return at;
  }
}
