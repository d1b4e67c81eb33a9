/** Counts lines in a text that comes in pieces. A line ends with LF, CRLF or CR. */
export class LineCounter {
  /** The line that the next piece starts on. */
  line = 1;
  private afterReturn = false;

  add(piece: string): void {
    for (let at = piece.indexOf("\r"); at >= 0; at = piece.indexOf("\r", at + 1)) this.line++;
    for (let at = piece.indexOf("\n"); at >= 0; at = piece.indexOf("\n", at + 1)) {
      if (!(at === 0 ? this.afterReturn : piece[at - 1] === "\r")) this.line++;
    }
    if (piece !== "") this.afterReturn = piece.endsWith("\r");
  }
}
