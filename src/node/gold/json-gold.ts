import { LonghandError } from "../../errors.js";
import { alignPair } from "../../evaluate/align-pair.js";
import { type AnsweredUse, sentencesOfUses } from "../../evaluate/answered-uses.js";
import { withoutMasks } from "../../evaluate/gold.js";
import type { GoldSentence } from "../../text/gold-sentence.js";
import { fileName } from "../files/file-errors.js";
import { looseName } from "../records/block.js";

export const JSON_GOLD = /^\s*(\[\s*\]\s*$|(\[\s*)?\{\s*"[^"\t]*"\s*:)/;

type Fields = Record<string, unknown>;

const isTokens = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((token) => typeof token === "string");

function parse(place: string, json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (cause) {
    const reason = (cause as SyntaxError).message.replace(/\s+/g, " ");
    throw new LonghandError("FORMAT", `${place} is not valid JSON: ${reason}`, { cause });
  }
}

/** The records of an array or of JSON Lines, each with the words that name its place. */
function recordsOf(name: string, lines: readonly string[]): [place: string, record: unknown][] {
  const text = lines.join("\n").trim();
  if (text.startsWith("["))
    return (parse(name, text) as unknown[]).map((record, index) => [
      `${name}, sentence ${index + 1}`,
      record,
    ]);
  return lines.flatMap((line, index): [string, unknown][] => {
    const place = `${name}, line ${index + 1}`;
    return line.trim() === "" ? [] : [[place, parse(place, line)]];
  });
}

/** Undefined while the use has no answer. */
function useOf(place: string, { text, start, end, form, answer }: Fields): AnsweredUse | undefined {
  const fail = (problem: string) => new LonghandError("FORMAT", `${place}: ${problem}`);
  if (answer === undefined || answer === null) return undefined;
  if (typeof answer !== "string") throw fail('expected "answer" to be a string');
  if (answer.trim() === "") return undefined;
  if (typeof text !== "string" || typeof start !== "number" || typeof end !== "number")
    throw fail('an answered use needs its "text", "start" and "end"');
  if (start < 0 || form === "" || text.slice(start, end) !== form || form !== form.trim())
    throw fail('"form" is not what "text" holds from "start" to "end", counted in UTF-16 units');
  return { text, start, end: start + form.length, answer: answer.trim().replace(/\s+/g, " ") };
}

/** W-NUT 2015's arrays of tokens, pairs of sentences, and answered uses. */
export function parseJsonGold(path: string, lines: readonly string[]): GoldSentence[] {
  const sentences: GoldSentence[] = [];
  const uses: (AnsweredUse | undefined)[] = [];
  for (const [place, record] of recordsOf(fileName(path), lines)) {
    const fields: Fields = Object.fromEntries(
      Object.entries(record ?? {}).map(([name, value]) => [looseName(name), value]),
    );
    const { input, output, expected } = fields;
    if (typeof input === "string" && typeof expected === "string") sentences.push(alignPair(input, expected));
    else if (isTokens(input) && isTokens(output) && input.length === output.length)
      sentences.push(withoutMasks({ input, output }));
    else if ("form" in fields && ("text" in fields || "start" in fields)) uses.push(useOf(place, fields));
    else {
      const shapes =
        'the strings "input" and "expected", a use from review --uses, or "input" and "output" arrays of strings, equal in length';
      throw new LonghandError("FORMAT", `${place}: expected ${shapes}`);
    }
  }
  const answered = sentencesOfUses(uses.filter((use) => use !== undefined));
  if (uses.length > 0 && answered.length + sentences.length === 0)
    throw new LonghandError("DATA", `${fileName(path)}: no use has an "answer" yet, other than "?"`);
  return [...sentences, ...answered];
}
