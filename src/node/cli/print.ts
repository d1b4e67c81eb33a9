let held: string[] | undefined;

export function warn(message: string): void {
  if (held) held.push(message);
  else process.stderr.write(`longhand: ${message}\n`);
}

/** Prints the warnings of some work only once it has ended. */
export async function holdingWarnings(work: () => Promise<void>): Promise<void> {
  const messages: string[] = [];
  held = messages;
  await work().finally(() => {
    held = undefined;
    for (const message of messages) warn(message);
  });
}

export function printLines(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${lines.join("\n")}\n`);
}

export function printJson(value: unknown): void {
  printLines([JSON.stringify(value)]);
}

/** Lines up rows in columns: figures to the right, and text to the left. */
export function columns(rows: readonly (readonly (string | number)[])[]): string[] {
  const cells = rows.map((row) => row.map(String));
  const layout = (cells[0] ?? []).map((_, at) => ({
    width: cells.reduce((width, row) => Math.max(width, row[at].length), 0),
    figures: cells.length > 1 && cells.slice(1).every((row) => /^[-\d.]*$/.test(row[at])),
  }));
  const pad = (cell: string, at: number) =>
    cell[layout[at].figures ? "padStart" : "padEnd"](layout[at].width);
  return cells.map((row) => row.map(pad).join("  ").trimEnd());
}
