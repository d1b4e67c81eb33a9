import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { exportModel } from "../../../src/index.js";
import { ArcFlag, Evidence, Fact, Listing, SCORE_PER_NAT } from "../../../src/model/facts.js";
import { encodeSections } from "../../../src/model/model-file.js";
import { addArc, type Draft, draftOf, entryOf, RARITY, sectionsOf } from "../../decode/drafts.js";
import { longhand } from "../../support/processes.js";
import { scratch } from "../../support/scratch.js";

const file = scratch();
/** Odds of six nats even out of context, where a draft's level of noise does not add RARITY. */
const SURE = RARITY + 6;
const linesOf = (text: string): string[] => text.split("\n").filter(Boolean);
const rulesIn = (path: string): string[] => linesOf(readFileSync(path, "utf8"));

async function synonymsOf(draft: Draft, lists: Record<string, unknown> = {}): Promise<string> {
  const sections = new Map(sectionsOf(draft));
  for (const [name, list] of Object.entries(lists)) sections.set(name, Buffer.from(JSON.stringify(list)));
  const [model, synonyms] = [file("model.lh", Buffer.concat(encodeSections(sections))), file("synonyms.txt")];
  await exportModel({ model, synonyms });
  return synonyms;
}

const JARS = "/usr/share/java";
const jars = (existsSync(JARS) ? readdirSync(JARS) : []).filter((name) =>
  /^lucene-(core|analyzers-common)-8.*\.jar$/.test(name),
);
const hasLucene = jars.length === 2 && spawnSync("javac", ["-version"]).status === 0;
if (!hasLucene) console.warn("Skipping the tests that need a JDK and Lucene 8 (Debian's liblucene8-java).");

function throughLucene(analyzer: "standard" | "whitespace", rules: string, texts: string[]): string[] {
  const program = fileURLToPath(new URL("ApplySynonyms.java", import.meta.url));
  const classPath = jars.map((name) => `${JARS}/${name}`).join(":");
  const args = ["-cp", classPath, program, analyzer, rules, file("texts.txt", texts.join("\n"))];
  return linesOf(execFileSync("java", args, { encoding: "utf8", maxBuffer: 1 << 26 }));
}

test("only a sure reading of a form that means nothing else is written", async () => {
  const draft = draftOf([
    ["tmrw", "tomorrow", SURE],
    ["idk", "i don't know", SURE, "acronym"],
    ["to morow", "tomorrow", SURE - RARITY, "merge"],
    ["weak", "week", SURE - 5],
    ["drv", "derive", SURE],
    ["drv", "drive", SURE - 1],
    ["n", "and", SURE],
    ["247", "today", SURE],
    ["wit", "with", SURE],
    ["any one", "anyone", SURE, "merge"],
    ["ssn", "season", SURE],
    ["da", "the", SURE],
  ]);
  for (const word of ["wit", "to", "any", "one"]) entryOf(draft, word).facts[Fact.Listing] = Listing.Word;
  entryOf(draft, "ssn").facts[Fact.Shouted] = 60;
  expect(rulesIn(await synonymsOf(draft))).toEqual([
    "tmrw => tomorrow",
    "idk => i don't know",
    "to morow => tomorrow",
  ]);
});

test("a model's overrides and its domain's pairs come first, and its keep list and choices hold", async () => {
  const draft = draftOf(["tmrw", "pls", "thx", "gr8", "cx"].map((form) => [form, "other", SURE]));
  for (const [form, target, odds] of [
    ["temp", "temperature", 4],
    ["st", "street", 1],
  ] as const) {
    const { evidence } = addArc(draft, [form, target, 0]);
    evidence[Evidence.Flags] |= ArcFlag.Fixed;
    evidence[Evidence.Prior] = odds * SCORE_PER_NAT;
    entryOf(draft, form).facts[Fact.Listing] = Listing.Word;
  }
  const overrides = Object.entries({ cx: "customer", thx: "thx", dont: "don’t" });
  const lists = { overrides, keep: ["/^gr\\d$/"], choices: [["pls", ["please", "pulse"]]] };
  expect(rulesIn(await synonymsOf(draft, lists))).toEqual([
    "cx => customer",
    "dont => don’t",
    "temp => temperature",
    "tmrw => other",
  ]);
});

test("an adapted model of format 1 has its own first", async () => {
  const model = fileURLToPath(new URL("../../fixtures/format-1/adapted.lh", import.meta.url));
  await exportModel({ model, synonyms: file("adapted.txt") });
  const forms = rulesIn(file("adapted.txt")).map((rule) => rule.split(" => ")[0]);
  // The hotel's shorthand, but for "&", "@" and "w/", and then the commonest of its base's.
  expect(forms.slice(0, 8)).toEqual("mgr f/d reserv hskpg f/desk fd towles plese".split(" "));
});

test.skipIf(!hasLucene)(
  "Lucene reads signs as text, and no rule loses its meaning to an analyzer",
  async () => {
    const signs = { "a,b": "c, d", "x=>y": "p => q", "up\\down": "back\\slash\\", é1: "#1 café" };
    const spoilt = { "w/": "with", "#2": "number two", "&": "and", amp: "&" };
    const rules = await synonymsOf(draftOf([]), { overrides: Object.entries({ ...signs, ...spoilt }) });
    expect(throughLucene("whitespace", rules, Object.keys(signs))).toEqual(Object.values(signs));
    expect(throughLucene("standard", rules, ["A,B w 2 amp"])).toEqual(["c d w 2 amp"]);
  },
);

describe("the built-in model's", () => {
  const rules = file("built-in.txt");
  beforeAll(() => {
    expect(longhand(["export", "--synonyms", rules])).toMatchObject({ status: 0, stderr: "" });
  }, 100_000);

  test("hold shorthand and misspellings, and no letter, word or name", () => {
    const pairs = new Map(rulesIn(rules).map((rule) => rule.split(" => ") as [string, string]));
    expect(Object.fromEntries(pairs)).toMatchObject({ tmrw: "tomorrow", definately: "definitely" });
    const unsafe = "n u r c ill wit cant then your its were rn dr st ur tho mike".split(" ");
    expect(unsafe.filter((word) => pairs.has(word))).toEqual([]);
  });

  test.skipIf(!hasLucene)("are each applied by Lucene", () => {
    const pairs = rulesIn(rules).map((rule) => rule.replace(/\\(.)/g, "$1").split(" => "));
    const originals = pairs.map(([original]) => original);
    expect(throughLucene("whitespace", rules, originals)).toEqual(pairs.map(([, target]) => target));
    expect(throughLucene("standard", rules, ["Ill see TMRW, wit n"])).toEqual(["ill see tomorrow wit n"]);
  });
});
