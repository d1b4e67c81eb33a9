import { existsSync } from "node:fs";
import { join } from "node:path";
import { LonghandError } from "../../errors.js";
import type { Pack, Term } from "../../layer/build/contents.js";
import { PACK_FILES, PACKAGED_DOMAINS, termsOf } from "../../normalizer/layer-lists.js";
import { fold } from "../../text/alphabet.js";
import { emptyFileError, lineError } from "./file-errors.js";
import { jsonRows, withoutFence } from "./list-rows.js";
import { readAnswers } from "./lists.js";
import { readAllLines } from "./read-lines.js";
import { readTable } from "./read-table.js";

/** Words, names or titles, one a line or in a JSON array. All of a row's words count, whatever its columns. */
export async function readVocabulary(path: string): Promise<Term[]> {
  const lines = withoutFence(await readAllLines(path));
  const terms = termsOf(jsonRows(path, lines)?.map(({ cells }) => cells.join("\t")) ?? lines);
  if (terms.length === 0) throw emptyFileError(path);
  return terms;
}

async function readColumns(path: string, names: readonly string[]): ReturnType<typeof readTable> {
  const columns = names.map((name) => [new RegExp(`^${name}$`, "i")]);
  return existsSync(path) ? readTable(path, { columns, required: names.length }) : [];
}

/** A team's own pack, whose files are read as people save them. */
export async function readPackFolder(folder: string): Promise<{ pack: Pack; files: string[] }> {
  const files = PACK_FILES.map((name) => join(folder, name));
  if (!existsSync(files[0])) {
    const expected = `${PACKAGED_DOMAINS.join(", ")}, or a folder that holds ${PACK_FILES[0]}`;
    throw new LonghandError("USAGE", `there is no pack "${folder}": expected ${expected}`);
  }
  const { overrides, choices: glossary } = await readAnswers(files[0]);
  for (const [form, text] of overrides)
    glossary.set(fold(form), [{ text: text === form ? fold(form) : text, share: 1 }]);
  const notes = await readColumns(files[2], ["topic", "text"]);
  const pairs = await readColumns(files[3], ["topic", "first", "second", "count"]);
  const pack: Pack = {
    glossary,
    words: existsSync(files[1]) ? await readVocabulary(files[1]) : [],
    notes: notes.map(({ cells: [topic, text] }) => [topic, text]),
    pairs: pairs.map(({ line, cells: [topic, first, second, count] }) => {
      if (/^[1-9]\d{0,14}$/.test(count)) return [topic, first, second, Number(count)];
      throw lineError(files[3], line, `expected a count above zero, but found "${count}"`);
    }),
  };
  return { pack, files };
}
