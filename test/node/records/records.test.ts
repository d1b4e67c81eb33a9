import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type FileOptions, normalizedPieces } from "../../../src/node/normalized-pieces.js";
import { readTexts } from "../../../src/node/records/read-texts.js";
import { dictionaryNormalizer } from "../../support/dictionary-normalizer.js";
import { collect, scratch } from "../../support/scratch.js";

const file = scratch();
const normalizer = await dictionaryNormalizer({ overrides: { ty: "well, thanks", sum: "=1+1" } });
const run = async (name: string, text: string, options: FileOptions) =>
  (await collect(normalizedPieces(normalizer, [file(name, text)], options))).join("");

describe("plain text", () => {
  test("keeps the mark and every line end", async () => {
    expect(await run("a.txt", "\uFEFFu\r\n\nr\ru", {})).toBe("\uFEFFyou\r\n\nare\ryou");
  });

  test("starts each file on its own line", async () => {
    const paths = [file("1.txt", "u"), file("2.txt", "\uFEFFr\n")];
    expect((await collect(normalizedPieces(normalizer, paths, {}))).join("")).toBe("you\nare\n");
  });

  test("a table or JSON file is not taken for it", async () => {
    await expect(run("a.csv", "u\n", {})).rejects.toThrow(/--column/);
    await expect(run("a.jsonl", "{}\n", {})).rejects.toThrow(/--field/);
    await expect(run("a.json", "[]\n", {})).rejects.toThrow(/is JSON; .*--field/);
    await expect(run("a.xlsx", "PK", {})).rejects.toThrow(/--column/);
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
    "id,note\n1,=IF( u )\n2,sum\n3,- §\n4,+IF( u )\n5, =IF( u )\n6,-IF( u )\n7,@IF( u )\n8,@al § ok\n",
    ",type,note\n0,note,§\n1,u,§\n",
    '"","note"\n"1","note"\n"u","§"\n',
    "id,note,\nnote,§,\n",
    "note,,\n,,\nid,note,u\nu,§,u\n",
    "Column,note\n\nid,note,u\nu,§,u\n",
    "Exported,u\nid,note\nu,§\n",
    "note\n§;note\n§\n",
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

  test.each(["id,type,body\n0,note,u\n", "id,type\n0,note\n", "type,body\nnote,u\nnote,u\n"])(
    "does not take a record of %j for its header",
    async (text) => {
      await expect(run("t.csv", text, { column: "note" })).rejects.toThrow(/no column "note"; .*"type"/);
    },
  );

  test("leaves formulas alone with json, and out of a corpus", async () => {
    const text = "note\n=IF( u )\nsum\n";
    const output = (await run("t.csv", text, { column: "note", json: true })).trim().split("\n");
    expect(output.map((line) => JSON.parse(line))).toMatchObject([
      { text: "=IF( u )", edits: [] },
      { text: "sum", edits: [] },
    ]);
    expect(await collect(readTexts([file("t.csv")], { column: "note" }))).toEqual([["sum"]]);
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

describe("JSON", () => {
  test.each([
    '[{"id":12345678901234567890,"note":"§","u":1.0},null,{"note":null},{"Note":"§ ]}"}]',
    '\uFEFF[\r\n\t{\r\n\t\t"note" : "§",\r\n\t\t"x": [ {"note": "u"}, 1e400 ]\r\n\t}\r\n]\r\n\r\n',
    '{\n  "note": "§"\n}\n{\n  "note": "§"\n}\n',
    '{"note":"§"}\n{"note":"§"}\n',
    " [ ]\n",
  ])("changes only the field in %j, under any name", async (text) => {
    for (const name of ["r.json", "r.txt"]) {
      expect(await run(name, text.replaceAll("§", "u"), { field: "note" })).toBe(text.replaceAll("§", "you"));
    }
  });

  test("agrees with JSON.parse on random arrays, across chunks", async () => {
    const note = fc.string({ unit: fc.constantFrom("u", " ", '"', "\\", "]", "}", ",", "\n", "😀") });
    const records = fc.array(fc.record({ other: fc.jsonValue({ maxDepth: 2 }), note }), { minLength: 1 });
    const property = fc.asyncProperty(records, fc.constantFrom(0, 2), async (some, indent) => {
      const all = Array.from({ length: 3000 }, (_, index) => some[index % some.length]);
      const expected = all.map((record) => ({ ...record, note: normalizer.normalize(record.note) }));
      const output = await run("r.json", JSON.stringify(all, null, indent), { field: "note" });
      expect(output === JSON.stringify(expected, null, indent)).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 10, endOnFailure: true });
  });

  test("streams an array that is longer than a line may be", async () => {
    const record = JSON.stringify({ note: "u", filler: "x".repeat(100_000) });
    const path = file("long.json", `[${Array(170).fill(record).join()}]`);
    const batches = await collect(readTexts([path], { field: "note" }));
    expect(batches.flat()).toHaveLength(170);
    expect(batches.length).toBeGreaterThan(50);
  });

  test("lays out an added field as its neighbour is", async () => {
    const laidOut = (record: object) => JSON.stringify([record], null, 2);
    expect(await run("r.json", laidOut({ a: "u", b: 1 }), { field: "a", suffix: "2" })).toBe(
      laidOut({ a: "u", a2: "you", b: 1 }),
    );
  });

  test("gives each record's index, and passes a bad one on", async () => {
    const problems: string[] = [];
    const options = { field: "a", onBadRecord: ({ message }: Error) => problems.push(message) };
    const text = '[\r7,\r{"a":u},\r{"a":"u"}]';
    expect(await run("r.json", text, options)).toBe(text.replace('"u"', '"you"'));
    expect(problems.join()).toMatch(/line 2: .*index 0.*line 3: .*index 1/);
    const output = await run("r.json", text, { ...options, json: true });
    expect(JSON.parse(output)).toMatchObject({ line: 4, index: 2, name: "a", text: "you" });
  });

  test.each([
    ['[{"a":"u"},\n{"a":"u', /line 2: the JSON is cut short/],
    ['[{"a":"u"}\n{"a":"u"}]', /line 2: not valid JSON/],
    ['[{"a":"u"},]', /did not expect "]"/],
    ['[{"a":"u"}] u', /did not expect "u"/],
    ['[{"b":"u"}]', /no field "a"; its fields are "b"/],
  ])("refuses %j", async (text, message) => {
    await expect(run("r.json", text, { field: "a" })).rejects.toThrow(message);
  });

  test("does not join arrays", async () => {
    const paths = [file("1.json", '[{"a":"u"}]'), file("2.json", '[{"a":"u"}]')];
    await expect(collect(normalizedPieces(normalizer, paths, { field: "a" }))).rejects.toThrow(
      /one at a time/,
    );
  });
});

test("a corpus is the chosen cells and fields of its files", async () => {
  file("corpus/a.csv", "x,y,z\n1,2,3\n");
  file("corpus/b.jsonl", '{"t":"4"}\n');
  const batches = await collect(readTexts([file("corpus")], { column: ["x", "z"], field: "t" }));
  expect(batches.flat()).toEqual(["1", "3", "4"]);
});
