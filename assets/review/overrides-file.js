// The overrides file. `Papa` is Papa Parse, which the page carries in a script of its own.

import { formatAnswer, parseAnswer, tidy } from "./notation.js";

const COLUMNS = ["original", "replacement", "readings"];

export function formatOverrides(answers) {
  const rows = answers.map(([word, answer]) =>
    answer.length === 1 ? [word, answer[0], ""] : [word, "", formatAnswer(answer)],
  );
  return `${Papa.unparse([COLUMNS, ...rows], { delimiter: "\t", newline: "\n" })}\n`;
}

/** Maps words to answers, the later of two rows winning. Throws an Error that says what is wrong with the file. */
export function parseOverrides(text) {
  if (text.includes("\ufffd")) throw new Error("it is not UTF-8. Save it as UTF-8 text or CSV");
  const delimiter = /[\t,;]/.exec(text)?.[0] ?? "\t";
  const { data, errors } = Papa.parse(text.replaceAll("\r\n", "\n"), { delimiter });
  const [header = [], ...rows] = data.map((cells) => cells.map(tidy));
  const places = COLUMNS.map((name) => header.findIndex((cell) => cell.toLowerCase() === name));
  if (places[0] < 0 || places[1] < 0) {
    throw new Error('its first line must name the columns "original" and "replacement"');
  }
  if (errors.length > 0) throw new Error(`line ${errors[0].row + 1} has a stray quote`);

  const loaded = new Map();
  for (const [index, cells] of rows.entries()) {
    if (!cells.some(Boolean)) continue;
    const [original, replacement, readings] = places.map((place) => cells[place] ?? "");
    const answer = readings ? parseAnswer(readings) : [replacement].filter(Boolean);
    const line = `line ${index + 2}`;
    if (!original || answer.length === 0) throw new Error(`${line} needs an original and an answer`);
    if (cells.slice(header.length).some(Boolean)) throw new Error(`${line} has too many columns`);
    const word = original.toLowerCase();
    loaded.set(
      word,
      answer.map((reading) => (reading === original ? word : reading)),
    );
  }
  return loaded;
}
