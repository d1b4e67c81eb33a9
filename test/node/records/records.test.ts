import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type FileOptions, normalizeFiles } from "../../../src/node/normalize-files.js";
import { readTexts } from "../../../src/node/records/read-texts.js";
import { dictionaryNormalizer } from "../../support/dictionary-normalizer.js";
import { collect, scratch } from "../../support/scratch.js";

const file = scratch();
const normalizer = await dictionaryNormalizer({ overrides: { ty: "well, thanks", sum: "=1+1" } });
const run = async (name: string, text: string, options: FileOptions) =>
  (await collect(normalizeFiles(normalizer, [file(name, text)], options))).join("");

describe("plain text", () => {
  test("keeps the mark and every line end", async () => {
    expect(await run("a.txt", "\uFEFFu\r\n\nr\ru", {})).toBe("\uFEFFyou\r\n\nare\ryou");
  });

  test("starts each file on its own line", async () => {
    const paths = [file("1.txt", "u"), file("2.txt", "\uFEFFr\n")];
    expect((await collect(normalizeFiles(normalizer, paths, {}))).join("")).toBe("you\nare\n");
  });

  test("a table or JSON Lines file is not taken for it", async () => {
    await expect(run("a.csv", "u\n", {})).rejects.toThrow(/--column/);
    await expect(run("a.jsonl", "{}\n", {})).rejects.toThrow(/--field/);
  });
});

describe("tables", () => {
  // "§" stands where the output must have "you" for the input's "u".
  test.each([
    'id,note,u\n007,§ ok,u\n"u","say ""§""\r\n§",\n',
    "\uFEFFID; Note \r\nu;§, §\r\n\r\n;\r\n1;§",
    "Notes for u\nnote\n\nid,note\nu,§\n",
    'id\tnote\nu\t"hi" to §\nu\t"open §\nu\t5" § pipe"\n',
    'id, note\nu, "a, §" \n',
    "note\n§\n\n§\n",
    "id,note,\nu,§\nu,§,,\n",
    "id,note\n1,=IF( u )\n2,sum\n3,- §\n",
  ])("changes only the column in %j", async (text) => {
    expect(await run("t.txt", text.replaceAll("§", "u"), { column: "note" })).toBe(
      text.replaceAll("§", "you"),
    );
  });

  test("adds columns beside the originals, quoted where needed", async () => {
    const output = await run("t.csv", 'a,"b",c\nty,"u",u\nok,,u\n', { column: ["b", "a"], suffix: "_clean" });
    expect(output).toBe('a,a_clean,"b","b_clean",c\nty,"well, thanks","u","you",u\nok,ok,,,u\n');
    await expect(run("t.csv", "a,a2\n", { column: "a", suffix: "2" })).rejects.toThrow('a column "a2"');
  });

  test("reports bad records by line, and passes them on", async () => {
    const text = 'id,note\n1,"u\nu"\n2,u,u\n3\n4,"u" u\n5,u\n6,"u\n';
    const lines: string[] = [];
    const onBadRecord = ({ message }: Error) => lines.push(message.replace(/.*line (\d+).*/, "$1"));
    const output = await run("t.csv", text, { column: "note", onBadRecord });
    expect(output).toBe(text.replace("u\nu", "you\nyou").replace("5,u", "5,you"));
    expect(lines).toEqual(["4", "5", "6", "8"]);
    await expect(run("t.csv", text, { column: "note" })).rejects.toThrow(/line 4: expected 2 cells/);
  });

  test("lists the columns when one is missing", async () => {
    await expect(run("t.csv", "Export\nid;text\n1;a, b, c, d\n", { column: "note" })).rejects.toThrow(
      'has no column "note"; its columns are "id", "text"',
    );
    await expect(run("t.csv", "note,note\n", { column: "note" })).rejects.toThrow("2 columns");
  });

  test("gives each cell's place with json", async () => {
    const output = await run("t.csv", "id,Note\n1,ok\n", { column: "note", json: true });
    expect(JSON.parse(output)).toEqual({ line: 2, name: "Note", text: "ok", edits: [] });
  });

  test("agrees with csv-parse on random tables, across chunks", async () => {
    const cell = fc.string({ unit: fc.constantFrom("u", "ty", " ", ",", ";", '"', "\n", "\r\n", "é") });
    const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1 });
    const property = fc.asyncProperty(rows, fc.constantFrom(",", ";"), async (some, delimiter) => {
      const all = Array.from({ length: 4000 }, (_, index) => some[index % some.length]);
      const text = stringify([["a", "b", "c"], ...all], { delimiter, quoted_match: /[\r\n]/ });
      const output = parse(await run("t.csv", text, { column: "b" }), { delimiter, from: 2 });
      expect(output).toEqual(all.map(([a, b, c]) => [a, normalizer.normalize(b), c]));
    });
    await fc.assert(property, { seed: 1, numRuns: 10, endOnFailure: true });
  });
});

describe("JSON Lines", () => {
  test.each([
    ['{"id": 12345678901234567890, "note" : "§ \\"ok\\"", "u":"u", "x":1.0}\r\n\r\n{"Note":"§"}', "note"],
    ['{"note":null}\n{"other":{"note":"u"}}\n{"note":"\\u00e9"}\n{"a":["note","u"],"note":"§"}\n', "note"],
    ['{"chat":[{"text":"§"},{"text":"§"}],"text":"u"}\n', "chat.text"],
  ])("changes only the field in %j", async (text, field) => {
    expect(await run("r.jsonl", text.replaceAll("§", "u"), { field })).toBe(text.replaceAll("§", "you"));
  });

  test("adds a field beside the original", async () => {
    expect(await run("r.jsonl", '{"a":"u","b":1}\n', { field: "a", suffix: "2" })).toBe(
      '{"a":"u","a2":"you","b":1}\n',
    );
  });

  test("names a bad record's line, and the fields that exist", async () => {
    await expect(run("r.jsonl", '{"a":"u"}\n{"a":\n', { field: "a" })).rejects.toThrow(/line 2: not a whole/);
    await expect(run("r.jsonl", '{"a":["u"]}\n', { field: "a" })).rejects.toThrow(/line 1: .* not a string/);
    await expect(run("r.jsonl", '{"a":"u","b":1}\n', { field: "c" })).rejects.toThrow(
      'its fields are "a", "b"',
    );
  });
});

test("a corpus is the chosen cells and fields of its files", async () => {
  file("corpus/a.csv", "x,y,z\n1,2,3\n");
  file("corpus/b.jsonl", '{"t":"4"}\n');
  const batches = await collect(readTexts([file("corpus")], { column: ["x", "z"], field: "t" }));
  expect(batches.flat()).toEqual(["1", "3", "4"]);
});
