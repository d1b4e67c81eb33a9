import { beforeAll, expect, test, vi } from "vitest";
import { loadNormalizer, train } from "../../src/index.js";
import { Evidence, Fact, Gloss, Named } from "../../src/model/facts.js";
import { Hearsay, packHearsay } from "../../src/model/hearsay.js";
import { loadModel } from "../../src/node/load-model.js";
import { readLabels } from "../../src/node/train/read-examples.js";
import { addArc, entryOf, newEntries } from "../../src/train/draft.js";
import { usablePart } from "../../src/train/examples/sources.js";
import { alignGold } from "../../src/train/labels.js";
import { sharesOf } from "../../src/train/shares.js";
import { scratch } from "../support/scratch.js";
import { linesOf, plantedSentences, WORDS } from "./planted.js";

vi.stubEnv("LONGHAND_DATA", undefined);
const file = scratch();
const GLOSSARY = `original\treadings\tnote
custmer\tcustmer\tname
plese\tplease
tix\tticket 0.9 | tix 0.1
wrnty\twarranty
zzq\tplese
`;

beforeAll(async () => {
  file("corpus.txt", linesOf(plantedSentences(1, 6000), 0).join("\n"));
  file("words.txt", WORDS.join("\n"));
  file("glossary.tsv", GLOSSARY);
  file("acronyms.tsv", "acronym\tphrase\nptc\tplease call\ntix\tthe customer\n");
  file("brands.txt", "Zorvik\nCustmer\n");
  const recipe = {
    ...{
      corpus: "corpus.txt",
      words: "words.txt",
      dim: 16,
      epochs: 5,
      threads: 1,
      minRows: 1,
      out: "model.lh",
    },
    ...{ glossary: "glossary.tsv", acronyms: "acronyms.tsv", names: [{ file: "brands.txt", kind: "brand" }] },
  };
  await train({ recipe: file("recipe.json", JSON.stringify(recipe)) });
});

test.each([
  ["it outranks mining", "plese call the custmer", "please call the custmer"],
  ["it outranks a dictionary", "thanks for the tix", "thanks for the ticket"],
  ["a dictionary speaks where it is silent", "ptc the customer", "please call the customer"],
  ["a reading may be a word that the text lacks", "send the wrnty", "send the warranty"],
  ["a reading that is not standard is never written", "zzq call", "zzq call"],
])("a glossary: %s", async (_, input, expected) => {
  expect((await loadNormalizer({ model: file("model.lh") })).normalize(input)).toBe(expected);
});

test("the model records what the glossary and the names say, with or without an entry", async () => {
  const { lexicon } = (await loadModel(file("model.lh"))).tables;
  const { facts } = lexicon.entry(lexicon.find("custmer"));
  expect([facts[Fact.Gloss], facts[Fact.GlossKept], facts[Fact.Named]]).toEqual([
    Gloss.Name,
    100,
    Named.Brand,
  ]);
  expect([lexicon.find("zorvik"), lexicon.hearsay.of("zorvik")]).toEqual([0, [0, Named.Brand]]);
});

test("hearsay gives back nearly all that it was given, and next to nothing else", () => {
  const words = new Map(Array.from({ length: 20_000 }, (_, at) => [`w${at}`, [1 + (at % 100), at % 5]]));
  const hearsay = new Hearsay(packHearsay(words));
  const lost = [...words].filter(([word, heard]) => String(hearsay.of(word)) !== String(heard));
  expect(lost.length).toBeLessThan(200);
  expect([...words.keys()].filter((word) => hearsay.of(`x${word}`)[0] > 0).length).toBeLessThan(20);
});

test("labels outweigh a glossary as they grow in number", () => {
  const entries = newEntries();
  const { evidence } = addArc(entries, "tix", "tickets", "spelling", -5);
  const entry = entryOf(entries, "tix");
  const share = () => sharesOf(entry).arcs[0];
  expect(share()).toBeLessThan(0.01);
  [entry.facts[Fact.Gloss], evidence[Evidence.GlossShare]] = [Gloss.Readings, 100];
  expect(share()).toBeGreaterThan(0.95);
  [entry.facts[Fact.GoldCount], entry.facts[Fact.GoldKept]] = [30, 100];
  expect(share()).toBeLessThan(0.1);
});

test("gold that follows other rules is passed over there, and never relabelled", () => {
  const entries = newEntries();
  entryOf(entries, "gonna").facts[Fact.Gloss] = Gloss.Readings;
  entryOf(entries, "bro").facts[Fact.Gloss] = Gloss.Word;
  const sentences = [
    alignGold({
      input: ["bro", "u", "gonna", "gunna", "go"],
      output: ["brother", "you", "gonna", "gonna", "go"],
    }),
  ];
  const targets = (holds) =>
    usablePart(entries, { name: "", holds, weight: 1, sentences }).sentences[0].labels.map(
      ({ target }) => target,
    );
  expect(targets("gold")).toEqual(["you", "go"]);
  expect(targets("changes")).toEqual(["you"]);
  expect(targets("labels")).toEqual(["brother", "you", "gonna", "go"]);
});

test("labels point to their lines, and only a row with no start vouches for the rest", async () => {
  file("text.txt", "first\nc u in a bit\nmy pass word iz bad\n");
  const header = "file\tline\tstart\tform\tanswer\n";
  const rows =
    "text.txt\t2\t2\tu\tyou\ntext.txt\t3\ntext.txt\t3\t3\tpass word\tpassword\ntext.txt\t3\t13\tiz\t?\n";
  const sentences = await readLabels(file("labels.tsv", header + rows), file(""));
  expect(sentences.map(({ labels }) => labels.map(({ source, target }) => `${source}>${target}`))).toEqual([
    ["u>you"],
    ["my>my", "pass word>password", "bad>bad"],
  ]);
  for (const [row, message] of [
    ["text.txt\t2\t0\tu\tyou", /line 2: the text does not have "u"/],
    ["text.txt\t9", /has only 3 lines/],
    ["text.txt\tx", /expected a file and a line/],
  ])
    await expect(readLabels(file("bad.tsv", header + row), file(""))).rejects.toThrow(message);
});
