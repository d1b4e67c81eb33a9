import { beforeAll, expect, it } from "vitest";
import type { Model } from "../../src/decode/model.js";
import { dot } from "../../src/embeddings/vectors.js";
import { explain, loadNormalizer } from "../../src/index.js";
import { toNats } from "../../src/model/cost.js";
import type { EditKind } from "../../src/model/edit-kind.js";
import { SENTENCE_END } from "../../src/model/word-ids.js";
import { loadModel } from "../../src/node/load-model.js";
import { longhand } from "../support/processes.js";
import { chatWorld, normalize } from "./small-worlds.js";

const { corpus, learn } = chatWorld();
let model: Model;
beforeAll(async () => {
  model = await loadModel(await learn({ corpus }));
});

const explained = async (text: string, best = 5, skip: EditKind[] = []) =>
  explain(await loadNormalizer({ model: model.path }), text, { skip, best });

function sentenceCost(text: string): number {
  const ids = Uint32Array.of(...text.split(" ").map((word) => model.tables.lexicon.find(word)), SENTENCE_END);
  return toNats(model.tables.lm?.score(ids).reduce((sum, cost) => sum + cost) ?? Number.NaN);
}

it("gives a candidate's cosine, lexical similarity and language-model cost", async () => {
  const [fun] = (await explained("they had fn")).tokens[2].candidates;
  const { dim, data } = model.vectors() ?? expect.unreachable();
  const [a, b] = ["fn", "fun"].map((word) => model.tables.lexicon.find(word) * dim);
  // Two of three letters in common, and the same consonants.
  expect(fun).toMatchObject({ original: "fn", target: "fun", chosen: true, lexical: 2 / 3 });
  expect(Math.abs(fun.cosine - dot(data, a, data, b, dim))).toBeLessThan(0.006);
  expect(
    Math.abs(fun.languageModel - (sentenceCost("they had fun") - sentenceCost("they had fn"))),
  ).toBeLessThan(1 / 8);
});

it("lists distinct sentences by cost, the first as the normalizer has it", async () => {
  const text = "turn on that fn, lmk to morrow at noon";
  const { sentences } = await explained(text, 3);
  expect(sentences[0]).toEqual({ text: await normalize(model.path, text), cost: 0 });
  expect(new Set(sentences.map((sentence) => sentence.text)).size).toBe(3);
  expect(sentences).toEqual(sentences.toSorted((a, b) => a.cost - b.cost));
});

it("shows phrases, unless their kind is skipped", async () => {
  expect((await explained("lmk")).tokens[0].candidates[0]).toMatchObject({
    target: "let me know",
    lexical: 1,
  });
  expect((await explained("to morrow")).tokens[0].candidates[0]).toMatchObject({
    original: "to morrow",
    kind: "merge",
  });
  expect((await explained("lmk", 1, ["acronym"])).sentences).toEqual([{ text: "lmk", cost: 0 }]);
});

it.each(["", "?!", "come over"])("has one sentence for %j", async (text) => {
  expect((await explained(text)).sentences).toEqual([{ text, cost: 0 }]);
});

it("prints the same from the command line", async () => {
  const { stdout } = longhand(["explain", "--model", model.path, "--json", "--best", "2", "they had fn"]);
  expect(JSON.parse(stdout)).toEqual(await explained("they had fn", 2));
});
