// What the command's reader of overrides needs of a file system, for the one file that the user has chosen.

let chosen;
let warnings = [];

/** Gives `read` the file, and returns its result with the warnings that it gave. */
export async function withChosenFile(file, read) {
  [chosen, warnings] = [file, []];
  return { result: await read(file.name), warnings };
}

async function unpacked(file) {
  if (!/\.gz$/i.test(file.name)) return file;
  return new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

export async function readAllLines() {
  // Unlike `file.text()`, this follows a byte order mark, which a spreadsheet's UTF-16 has.
  const reader = new FileReader();
  reader.readAsText(await unpacked(chosen));
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  if (reader.error) throw new Error("it could not be read");
  if (/[\ufffd\0]/.test(reader.result)) throw new Error("it is not UTF-8. Save it as UTF-8 text or CSV");
  return reader.result.split(/\r\n?|\n/);
}

export const fileName = () => "it";

export const lineError = (_, line, problem) => new Error(`line ${line}: ${problem}`);

export function warnOfFile(_, problem) {
  warnings.push(problem);
}
