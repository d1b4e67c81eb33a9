import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { findPhrasePairs } from "../../src/baselines/paper-phrases.js";
import { loadModel } from "../../src/node/load-model.js";
import { ENGLISH } from "../../src/text/language.js";
import { findPhrases } from "../../src/train/context/phrases.js";
import { type Study, textOf } from "../../src/train/context/study.js";
import { readCorpus } from "../../src/train/corpus/corpus.js";
import { toWordList } from "../../src/train/corpus/word-list.js";
import { analyze, chatWorld, normalize } from "./small-worlds.js";

const { file, corpus, words, learn } = chatWorld();

describe.each(BACKENDS)("the paper's method on the %s backend", (backend) => {
  let model: string;
  beforeAll(async () => {
    model = await learn({ corpus, backend });
  });

  it("learns variants from raw text, and passes other words through", async () => {
    expect(await normalize(model, "Pls call Zed tmrw, it was gr8!", backend)).toBe(
      "Please call Zed tomorrow, it was great!",
    );
  });

  it("lets the language model choose between readings", async () => {
    expect(await normalize(model, "turn on that fn", backend)).toBe("turn on that fan");
    expect(await normalize(model, "they had fn", backend)).toBe("they had fun");
  });

  it("maps one word to many and many to one, at the right offsets", async () => {
    const { text, edits } = await analyze(model, "🙂 when ready  lmk, we leave to morrow at noon", backend);
    expect(text).toBe("🙂 when ready  let me know, we leave tomorrow at noon");
    expect(edits).toMatchObject([
      { start: 15, end: 18, original: "lmk", kind: "acronym" },
      { start: 29, end: 38, original: "to morrow", kind: "merge" },
    ]);
  });

  it("expands a rare acronym only to a phrase that it was given, and by its context", async () => {
    const phrases = file("phrases.txt", "Big red blanket\r\nBe right back!\r\n");
    expect(await normalize(model, "brb", backend)).toBe("brb");
    expect(await normalize(await learn({ corpus, phrases, backend }), "brb", backend)).toBe("be right back");
  });

  it("learns with the ranking network", async () => {
    const ranked = await learn({ corpus, backend, loss: "ranking", dim: 8, window: 2, epochs: 25 });
    expect(await normalize(ranked, "hurry up pls, come over tmrw", backend)).toBe(
      "hurry up please, come over tomorrow",
    );
  });

  it.each([
    { order: 0, knowsContext: false },
    { order: 1, knowsContext: false },
    { order: 2, knowsContext: true },
    { order: 4, knowsContext: true },
    { order: 5, knowsContext: true },
    { order: 3, smoothing: "additive" as const, knowsContext: true },
  ])("decodes with %o", async ({ knowsContext, ...options }) => {
    const trained = await learn({ corpus, backend, ...options });
    expect((await loadModel(trained)).tables.lm?.order ?? 0).toBe(options.order);
    expect(await normalize(trained, "turn on that fn\nthey had fn pls", backend)).toMatch(
      knowsContext ? "turn on that fan\nthey had fun please" : /^turn on that (fun|fan)\nthey had \1 please$/,
    );
  });
});

it("refuses a corpus with nothing to learn", async () => {
  const standard = file("standard.txt", "come over tomorrow at noon\n".repeat(300));
  await expect(learn({ corpus: standard })).rejects.toThrow("too small to learn from");
});

it("expands an acronym even where a word that looks like it fits the context", async () => {
  const lines = ["if it fits lmk very soon", "if it fits let me know very soon", "if it fits limk very soon"];
  const text = file("rival.txt", `${readFileSync(corpus, "utf8")}\n${`${lines.join("\n")}\n`.repeat(200)}`);
  const model = await learn({ corpus: text, words: [words, file("rival-word.txt", "limk\n")] });
  expect(await normalize(model, "if it fits lmk very soon")).toBe("if it fits let me know very soon");
});

describe("the pairs of words and phrases", () => {
  const list = toWordList("rolling my eyes we saw it there ice cream".split(" "), ENGLISH);
  const within = (text: string) => `we saw ${text} there`;

  /** The pairs mined from so many of each line, when each text's vector has the given cosine with one axis. */
  async function pairsOf(lines: Record<string, number>, cosines: Record<string, number>) {
    const text = Object.entries(lines).flatMap(([line, count]) => Array(count).fill(line));
    const corpus = await readCorpus([text], [], { minCount: 1, memoryBytes: 1 << 24, backend: "reference" });
    const phrases = findPhrases(corpus, list, [], ENGLISH);
    const rows = [...corpus.words, ...phrases.map(({ text }) => text)].flatMap((text) =>
      text in cosines ? [cosines[text], Math.sqrt(1 - cosines[text] ** 2)] : [0, 0],
    );
    const vectors = { dim: 2, data: Float32Array.from(rows) };
    const study = { corpus, list, phrases, vectors, language: ENGLISH } as unknown as Study;
    const pairs = findPhrasePairs(study).map(
      (pair) => `${textOf(study, pair.source)}: ${textOf(study, pair.target)}`,
    );
    corpus.close();
    return pairs;
  }

  const PHRASE = "rolling my eyes";

  // At 20 uses a cosine of 0.3 is corrected to 0.3 x sqrt(11) = 0.99, and at 400 to 0.37.
  it.each([
    ["a common aside and a rare one", { rme: 200, [PHRASE]: 20 }, 0.3, true],
    ["the same, far apart", { rme: 200, [PHRASE]: 20 }, 0.1, false],
    ["a phrase common enough for its cosine to be believed", { rme: 200, [PHRASE]: 400 }, 0.3, false],
    ["a phrase too rare to tell", { rme: 200, [PHRASE]: 6 }, 0.3, false],
    ["a rare word", { rme: 20, [PHRASE]: 20 }, 0.3, false],
    ["a word inside its sentence", { [within("rme")]: 200, [PHRASE]: 20 }, 0.3, false],
    ["a phrase inside its sentence", { rme: 200, [within(PHRASE)]: 20 }, 0.3, false],
    ["both inside, and near", { [within("rme")]: 200, [within(PHRASE)]: 20 }, 0.6, true],
  ])("judges %s", async (_, lines, cosine, isPaired) => {
    expect(await pairsOf(lines, { rme: 1, [PHRASE]: cosine })).toEqual(isPaired ? [`rme: ${PHRASE}`] : []);
  });

  it("reads a stretched acronym only if it is near the plain one", async () => {
    const lines = { rme: 200, rmeee: 20, rrme: 20, [PHRASE]: 20 };
    expect(await pairsOf(lines, { rme: 1, rmeee: 0.8, rrme: 0.2, [PHRASE]: 0.3 })).toEqual([
      `rme: ${PHRASE}`,
      `rmeee: ${PHRASE}`,
    ]);
  });

  it("cuts a word in two only if it is more often written so", async () => {
    const cosines = { icecream: 1, "ice cream": 0.8 };
    expect(await pairsOf({ icecream: 20, "ice cream": 60 }, cosines)).toEqual(["icecream: ice cream"]);
    expect(await pairsOf({ icecream: 60, "ice cream": 20 }, cosines)).toEqual([]);
  });
});
