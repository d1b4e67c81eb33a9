import { basename, join } from "node:path";
import { fold } from "../../text/alphabet.js";
import type { GoldSentence } from "../../text/gold-sentence.js";
import type { Source } from "../../train/examples/sources.js";
import { type Answer, alignGold, type Labelled, labelAnswers } from "../../train/labels.js";
import { lineError } from "../files/file-errors.js";
import { readAllLines } from "../files/read-lines.js";
import { readGold } from "../read-gold.js";
import { readTexts } from "../records/read-texts.js";
import type { ExampleFile } from "./recipe.js";

const HEADER = "file\tline\tstart\tform\tanswer";
const UNKNOWN = "?";
/** So many lines of right text are used, evenly spaced. */
const RIGHT_LINES = 2500;

interface Row {
  row: number;
  start: string;
  form: string;
  answer: string;
}

/** The rows of a file of labels, by the file and the line that they point to. */
async function readRows(path: string): Promise<Map<string, Map<number, Row[]>>> {
  const [header, ...rows] = await readAllLines(path);
  if (header !== HEADER)
    throw lineError(path, 1, `expected the columns ${HEADER.replaceAll("\t", ", ")}, with tabs`);
  const files = new Map<string, Map<number, Row[]>>();
  rows.forEach((text, index) => {
    if (text.trim() === "") return;
    const [file, line, start = "", form = "", answer = ""] = text.split("\t");
    if (!/^\d+$/.test(line) || !/^\d*$/.test(start) || (start !== "" && !(form && answer)))
      throw lineError(
        path,
        index + 2,
        "expected a file and a line, and then a start, a form and an answer or none",
      );
    const lines = files.get(file) ?? new Map<number, Row[]>();
    const earlier = lines.get(Number(line)) ?? [];
    files.set(file, lines.set(Number(line), [...earlier, { row: index + 2, start, form, answer }]));
  });
  return files;
}

function labelLine(path: string, text: string, rows: readonly Row[]): Labelled {
  const named = rows.filter(({ start }) => start !== "");
  const answers = named.map(({ row, start: written, form, answer }): Answer => {
    const [start, end] = [Number(written), Number(written) + form.length];
    if (fold(text.slice(start, end)) !== fold(form))
      throw lineError(path, row, `the text does not have "${form}" there; it may be of another version`);
    return { start, end, target: answer === UNKNOWN ? undefined : fold(answer) };
  });
  return labelAnswers(text, answers, named.length < rows.length);
}

/** Labels that point to their text, which is in `data`. A row with no start says that the rest of its line is right. */
export async function readLabels(path: string, data: string): Promise<Labelled[]> {
  const sentences: Labelled[] = [];
  for (const [file, lines] of await readRows(path)) {
    let line = 0;
    for await (const texts of readTexts([join(data, file)])) {
      for (const text of texts) {
        const rows = lines.get(++line);
        if (rows) sentences.push(labelLine(path, text.normalize(), rows));
        lines.delete(line);
      }
    }
    for (const [{ row }] of lines.values()) throw lineError(path, row, `${file} has only ${line} lines`);
  }
  return sentences;
}

async function readRightText(path: string): Promise<Labelled[]> {
  const lines: string[] = [];
  for await (const texts of readTexts([path])) for (const text of texts) lines.push(text);
  const step = Math.ceil(lines.length / RIGHT_LINES);
  return lines
    .filter((_, index) => index % step === 0)
    .map((text) => labelAnswers(text.normalize(), [], true));
}

/** Some gold joins the words of an answer by underscores. */
export function withSpaces(sentence: GoldSentence): GoldSentence {
  const { input, output } = sentence;
  return {
    ...sentence,
    output: output.map((right, at) => (input[at].includes("_") ? right : right.replaceAll("_", " "))),
  };
}

export async function readExamples({ file, holds, weight }: ExampleFile, data: string): Promise<Source> {
  const read = async (): Promise<Labelled[]> => {
    if (holds === "labels") return readLabels(file, data);
    return holds === "right" ? readRightText(file) : (await readGold(file)).map(withSpaces).map(alignGold);
  };
  return {
    name: file.startsWith(data) ? file.slice(data.length) : basename(file),
    holds,
    weight,
    sentences: await read(),
  };
}
