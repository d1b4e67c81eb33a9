import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { answersOf, review } from "../../../src/node/review/review.js";
import { type ReviewedModel, reviewRows } from "../../../src/node/review/review-rows.js";
import { WordUses } from "../../../src/node/review/word-uses.js";
import { scratch } from "../../support/scratch.js";
import { editsOf, fillerTexts, modelOf, sampleReview } from "./sample-review.js";

const file = scratch();
const { rows, answeredRows, doubtfulUses } = sampleReview();
const rowOf = (word: string) => rows.find(({ original }) => original === word);

function reviewOf(texts: string[], rules: Record<string, string>, traits: Partial<ReviewedModel>) {
  const uses = new WordUses(() => false);
  for (const text of texts) uses.add(text, editsOf(text, rules), []);
  return reviewRows(uses, modelOf(traits));
}

it("lists pairs, unknown words and suspects by frequency, without ids, and answered words apart", () => {
  expect([...rows, ...answeredRows].map(({ original, status, count }) => [original, status, count])).toEqual([
    ["cx", "learnt", 6],
    ["l/h", "unknown", 4],
    ["blk", "learnt", 3],
    ["temp", "suspect", 2],
    ["2", "sometimes", 1],
    ["crème'd", "unknown", 1],
    ["lh", "unknown", 1],
    ["lhs", "unknown", 1],
    ["work shop", "suspect", 1],
    ["asap", "earlier", 1],
  ]);
  expect(doubtfulUses).toBe(21);
});

it("puts the forms that the model has not settled first", () => {
  const uses = new WordUses(() => false);
  const text = "sure sure sure sure weak weak zq zq zq rare";
  uses.add(
    text,
    [...editsOf(text, { sure: "x", rare: "y" }, 0.99), ...editsOf(text, { weak: "z" }, 0.6)],
    [],
  );
  expect(reviewRows(uses, modelOf({})).rows.map(({ original }) => original)).toEqual([
    "zq",
    "weak",
    "sure",
    "rare",
  ]);
});

it("puts what the model did before what else it knows", () => {
  expect(rowOf("cx")?.suggestions).toMatchObject([
    { target: "customer", confidence: 0.75, count: 6 },
    { target: "cancel", confidence: 0.08, count: 0 },
  ]);
});

it("gives each reading its own examples, keeping included", () => {
  expect(rowOf("blk")?.suggestions).toMatchObject([
    { target: "black", count: 2, examples: [{ after: " seat, blk door" }, { after: " door" }] },
    { target: "block", count: 1, examples: [{ after: " of seats" }] },
  ]);
  expect(rowOf("2")).toMatchObject({
    suggestions: [{ examples: [{ before: "temp low in B12, went ", word: "2", after: " bay 2" }] }],
    kept: { count: 2 },
  });
  const temp = rowOf("temp");
  expect(temp?.suggestions.find(({ target }) => target === "temperature")?.examples).toMatchObject([
    { after: " high, bay 2" },
  ]);
  expect(temp?.kept.examples).toMatchObject([{ after: " low in B12, went 2 bay 2" }]);
});

it("counts a change inside a compound for the part alone", () => {
  const list = reviewOf(
    ["EXCL/LID", "EXCL/ LID"],
    { EXCL: "EXCLUDING" },
    { isListed: (word) => word === "lid" },
  );
  expect(list.rows).toMatchObject([{ original: "excl", count: 2, suggestions: [{ target: "excluding" }] }]);
});

it("lists frequent short forms that are listed words and have no reading", () => {
  const note = "add 2 oz or a tbs w gal of oil to the gallon jar, stop at leak or leaking, air the airflow";
  const traits = {
    isListed: (word: string) => word !== "lon",
    generalShare: (word: string) => (["a", "at", "of", "or", "to"].includes(word) ? 0.01 : 1e-6),
  };
  const list = reviewOf([...Array(5).fill(note), "lb"], {}, traits);
  expect(list.rows.map(({ original, status }) => `${original} ${status}`)).toEqual([
    "gal short",
    "oz short",
    "tbs short",
    "w short",
  ]);
});

it("passes over a word that starts a longer one, if general text uses it as much", () => {
  const texts = [...Array(5).fill("cell rep"), "cellular representative", "filler ".repeat(50_000)];
  const generalShare = (word: string) => (word === "rep" ? 1e-6 : 1e-4);
  const list = reviewOf(texts, {}, { isListed: (word) => /^(cell|rep|fill)/.test(word), generalShare });
  expect(list.rows.map(({ original }) => original)).toEqual(["rep"]);
});

it("knows only the inflections that are words", () => {
  const listed = new Set("inspection inspections battery batteries car card adjust adjusted".split(" "));
  const list = reviewOf(["inspection battery car adjust"], {}, { isListed: (word) => listed.has(word) });
  expect(list.inflections).toEqual({
    "inspection+s": "inspections",
    "battery+s": "batteries",
    "adjust+d": "adjusted",
  });
});

it("takes a model's choices for answers, as it does its overrides", () => {
  const overrides = new Map([["cx", "CUSTOMER"]]);
  const list = sampleReview(answersOf({ overrides, choices: new Map([["blk", ["block", "blk"]]]) }));
  expect(list.rows.map(({ original }) => original)).not.toContain("blk");
  expect(list.answeredRows).toMatchObject([
    { original: "cx", suggestions: [{ target: "CUSTOMER", count: 6 }] },
    { original: "blk", suggestions: [{ target: "block", count: 1 }] },
  ]);
});

it("counts the uses of rows past the 2,000th", () => {
  const list = reviewOf(fillerTexts(2010), {}, { isListed: (word) => !word.startsWith("zz") });
  expect([list.rows.length, list.doubtfulUses]).toEqual([2000, 2010]);
});

it("names the browser's store after the text, and not its file", async () => {
  const idOf = async (name: string, text: string) => {
    await review({ model: "builtin", corpus: file(name, text), out: file("review.html") });
    return /"textId":"([^"]+)"/.exec(readFileSync(file("review.html"), "utf8"))?.[1];
  };
  const first = await idOf("notes.txt", "call u tmrw");
  expect(await idOf("moved.txt", "call u tmrw")).toBe(first);
  expect(await idOf("notes.txt", "another export")).not.toBe(first);
});
