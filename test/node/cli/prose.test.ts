import { expect, test } from "vitest";
import { normalizedPieces } from "../../../src/node/normalized-pieces.js";
import { dictionaryNormalizer } from "../../support/dictionary-normalizer.js";
import { longhand } from "../../support/processes.js";
import { collect, scratch } from "../../support/scratch.js";

const file = scratch();
const normalizer = await dictionaryNormalizer();

test.each([
  ["markdown", "\uFEFFTHX\r\n\r\n```\r\nthx\r\n```\r\n"],
  ["html", `<p\nclass="a\nthx\n">THX</p><pre>${"\nthx".repeat(50_000)}\n</pre>`],
])("--format %s reads across lines", (format, marked) => {
  const result = longhand(["--format", format], { input: marked.replaceAll("THX", "thx") });
  expect(result).toMatchObject({ status: 0, stdout: marked.replaceAll("THX", "thanks"), stderr: "" });
});

test("--format takes each cell as a document", () => {
  const table = file("cells.csv", "id,body\n1,<pre> thx\n2,<p>thx</p>\n");
  expect(longhand([table, "--column", "body", "--format", "html"]).stdout).toBe(
    "id,body\n1,<pre> thx\n2,<p>thanks</p>\n",
  );
});

test("--no-swearing", () => {
  expect(longhand([], { input: "wtf thx" }).stdout).toBe("what the fuck thanks");
  expect(longhand(["--no-swearing"], { input: "wtf thx" }).stdout).toBe("wtf thanks");
});

test("a hyphenated word runs on to the next line, but not to the next file or row", async () => {
  const run = async (paths: string[], options = {}) =>
    (await collect(normalizedPieces(normalizer, paths, options))).join("");
  const paths = [file("1.txt", "inter-\nthx u\ninter-\n"), file("2.txt", "thx\n")];
  expect(await run(paths)).toBe("inter-\nthx you\ninter-\nthanks\n");
  expect(JSON.parse((await run(paths, { json: true })).split("\n")[1])).toMatchObject({
    text: "thx you",
    edits: [{ start: 4, end: 5 }],
  });
  expect(await run([file("rows.csv", "a\ninter-\nthx\n")], { column: "a" })).toBe("a\ninter-\nthanks\n");
});

test("the JSON of a line with very many edits comes in pieces", async () => {
  const lines = ["thx", "u ".repeat(20_000), "pls"];
  const pieces = await collect(
    normalizedPieces(normalizer, [file("long.txt", lines.join("\n"))], { json: true }),
  );
  const expected = lines.map((line) => `${JSON.stringify(normalizer.analyze(line))}\n`).join("");
  expect(pieces.join("")).toBe(expected);
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(expected.length / 4);
});
