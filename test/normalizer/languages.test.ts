import { mkdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { explain, loadNormalizer, train } from "../../src/index.js";
import { longhand } from "../support/processes.js";
import { scratch } from "../support/scratch.js";

const file = scratch();

const WORDS = `ik jij hij zij wij het een van niet met voor naar zijn heb hebt heeft kom komt ga gaat morgen vandaag
straks huis school werk fiets trein wacht even inderdaad misschien natuurlijk gezellig weet moet kunnen willen thuis`;
mkdirSync(file("nl"));
file("nl/rules.json", '{ "code": "nl" }');
file("nl/words.txt", WORDS.replaceAll(" ", "\n"));
file("nl/glossary.tsv", "original\treadings\nidd\tinderdaad\n");
const dutch = file("nl.lh");
await train({ language: file("nl"), pairs: file("pairs.tsv", "mss\tmisschien\n"), out: dutch, threads: 1 });
const both = await loadNormalizer({ language: ["en", dutch], model: "small" });

const LINES = [
  ["thx, i will call you tmrw", "thanks, i will call you tomorrow", "en"],
  ["ik kom idd morgen naar huis", "ik kom inderdaad morgen naar huis", "nl"],
  ["dziękuję bardzo, przyjdę jutro wieczorem thx", "dziękuję bardzo, przyjdę jutro wieczorem thx", null],
  ["", "", null],
] as const;

describe("with several languages", () => {
  it.each(LINES)("%j goes to the model that fits it, or stays", async (line, text, language) => {
    expect(both.analyze(line)).toMatchObject({ text, language });
    expect(await both.analyzeBatch([line], { suggestions: 1 })).toMatchObject([{ text, language }]);
    expect(await explain(both, line)).toMatchObject({ text, language });
  });

  it("each line of a text is chosen for apart, and its edits keep their places", async () => {
    const order = [1, 1, 2, 0, 3, 1];
    const [input, text] = [0, 1].map((side) => order.map((at) => LINES[at][side]).join("\r\n"));
    const analysis = both.analyze(input, { suggestions: 2 });
    expect(analysis).toMatchObject({ text, language: "nl" });
    const places = analysis.edits.map(({ start, end }) => input.slice(start, end));
    expect(places).toEqual(["idd", "idd", "thx", "tmrw", "idd"]);
    expect(await both.analyzeBatch([input], { suggestions: 2 })).toEqual([analysis]);
    expect(await both.normalizeBatch(["", input])).toEqual(["", text]);
    await expect(explain(both, input)).rejects.toThrow("one at a time");
  });

  it("the command prints each line's language", () => {
    const input = file("lines.txt", LINES.map(([line]) => `${line}\n`).join(""));
    const { stdout } = longhand([input, "--json", "--model", "small", "--language", `EN,${dutch}`]);
    const records = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(records.map(({ text, language }) => [text, language])).toEqual(LINES.map((row) => row.slice(1)));
  });
});

it("an analysis names a language only if one was asked for", async () => {
  expect((await loadNormalizer({ model: dutch })).analyze("idd")).not.toHaveProperty("language");
  expect((await loadNormalizer({ language: dutch })).analyze("?").language).toBe("nl");
});

it.each([["fr"], [[]], [["en", 3]], [""]])(
  "the language %j is refused, with those there are",
  async (language) => {
    await expect(loadNormalizer({ language } as never)).rejects.toThrow("en, es, de, pt, id");
  },
);

it("a model of another language than was asked for is refused", async () => {
  await expect(loadNormalizer({ language: "es", model: dutch })).rejects.toThrow('of the language "nl"');
});
