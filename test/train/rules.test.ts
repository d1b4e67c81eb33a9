import { mkdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { explain, info, loadNormalizer, train } from "../../src/index.js";
import { LANGUAGES } from "../../src/model/model-source.js";
import { loadModel } from "../../src/node/load-model.js";
import { readLanguage } from "../../src/node/train/read-language.js";
import { ENGLISH, type Language, matches } from "../../src/text/language.js";
import { changesMeaning } from "../../src/train/readings/roles.js";
import { DECODERS } from "../support/backends.js";
import { scratch } from "../support/scratch.js";
import { normalize } from "./small-worlds.js";

const file = scratch();
const rulesOf = (code: string) => readLanguage(code).rules as Language;

/** Trains on a folder that holds these rules and words. */
async function learn(name: string, rules: object, words: string, pairs: string, glossary?: string) {
  mkdirSync(file(name));
  file(`${name}/rules.json`, JSON.stringify(rules));
  file(`${name}/words.txt`, words.replaceAll(" ", "\n"));
  if (glossary) file(`${name}/glossary.tsv`, glossary);
  const out = file(`${name}.lh`);
  await train({ language: file(name), pairs: file(`${name}.tsv`, pairs), out, threads: 1 });
  return out;
}

it.each(LANGUAGES)("the rules of %s are well formed, and name their own code", (code) => {
  expect(rulesOf(code).code).toBe(code);
});

it("a pattern matches only a whole word", () => {
  const words = ["jajaja", "jaja", "jejeje", "jaula", "ajo", "baja"];
  expect(words.filter((word) => matches(rulesOf("es").laughter, word))).toEqual(words.slice(0, 3));
  expect(["shit", "shiitake", "class"].filter((word) => matches(ENGLISH.swearing, word))).toEqual(["shit"]);
});

it("a guess does not swap a listed word's ending", () => {
  const known = { language: rulesOf("es"), list: new Set(["amigas", "amigos", "hecho", "echo"]) };
  expect(changesMeaning(known, "amigas", "amigos")).toBe(true);
  expect(changesMeaning(known, "echo", "hecho")).toBe(false);
  expect(changesMeaning(known, "amigps", "amigos")).toBe(false);
});

describe("a language's folder", () => {
  const rules = { code: "nl", signs: { "&": "en" }, swearing: ["godverdomme"] };
  const glossary = "original\treadings\nidd\tinderdaad\n";
  const made = learn("nl", rules, "even inderdaad godverdomme", "ff\teven\ngvd\tgodverdomme\n", glossary);

  it("gives its words, glossary and swearing to the model", async () => {
    const normalizer = await loadNormalizer({ model: await made });
    expect(normalizer.normalize("ff idd gvd")).toBe("even inderdaad godverdomme");
    expect(normalizer.normalize("ff gvd", { swearing: false })).toBe("even gvd");
    const { tokens } = await explain(normalizer, "gvd", { swearing: false });
    expect(tokens[0].candidates[0].verdict).toBe("swearing");
  });

  it("is stored, with none of English's rules, and passes to a model that is built on it", async () => {
    const out = file("refitted.lh");
    await train({ base: await made, pairs: file("more.tsv", "effe\teven\n"), out, threads: 1 });
    expect((await loadModel(out)).language).toMatchObject({ ...rules, inflections: [], slurs: [] });
    expect((await info({ model: out })).model?.language).toBe("nl");
  });

  it("is refused if a rule is wrong, naming the rule and the file", async () => {
    await expect(learn("bad", { slurs: ["("] }, "a", "b\ta\n")).rejects.toThrow(/slurs in .*rules\.json/);
    await expect(learn("odd", { vowel: "a" }, "a", "b\ta\n")).rejects.toThrow("vowel");
  });
});

it.each(DECODERS)("Turkish capitals fold and are written rightly on the %s backend", async (backend) => {
  const pairs = "ışk\tışık\niyii\tiyi\nİNŞ\tinşallah\n";
  const syllables = "ba ce dı fi go hö ju kü lar mer nız pis şı tan ye".split(" ");
  const words = ["ışık iyi inşallah çok", ...syllables.flatMap((one) => syllables.map((two) => one + two))];
  const model = await learn(`tr-${backend}`, { code: "tr", dotlessI: true }, words.join(" "), pairs);
  expect(await normalize(model, "Işk çok\nİyii çok\nÇOK İYİİ\ninş", backend)).toBe(
    "Işık çok\nİyi çok\nÇOK İYİ\ninşallah",
  );
});
