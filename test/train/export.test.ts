import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import type { Model } from "../../src/decode/model.js";
import { rowOf } from "../../src/embeddings/vectors.js";
import { exportModel, loadNormalizer } from "../../src/index.js";
import { readVectors } from "../../src/node/formats/read-vectors.js";
import { loadModel } from "../../src/node/load-model.js";
import { longhand } from "../support/processes.js";
import { chatWorld, normalize } from "./small-worlds.js";

const { file, corpus, learn } = chatWorld();
const paths = {
  vectors: file("out.vec"),
  lm: file("out.arpa"),
  lexicon: file("out.tsv"),
  fst: file("out.fst"),
};
const hasOpenFst = spawnSync("fstcompile", ["--help"]).error === undefined;
let model: Model;

beforeAll(async () => {
  model = await loadModel(await learn({ corpus, minCount: 15 }));
  const flags = Object.entries(paths).flatMap(([part, path]) => [`--${part}`, path]);
  expect(longhand(["export", model.path, ...flags])).toMatchObject({ status: 0, stderr: "" });
});

it("writes the vectors as text and as binary, without words that have none", async () => {
  await exportModel({ model: model.path, vectors: file("out.bin") });
  const [text, binary] = await Promise.all([paths.vectors, file("out.bin")].map((path) => readVectors(path)));
  expect(binary).toEqual(text);
  expect(rowOf(text.vectors, text.words.indexOf("pls"))).toEqual(
    rowOf(model.vectors() ?? expect.unreachable(), model.tables.lexicon.find("pls")),
  );
  expect(text.words).not.toContain("brb");
});

it("trains again from its own vectors and language model", async () => {
  const again = await learn({ corpus, vectors: paths.vectors, lm: paths.lm });
  expect(await normalize(again, "turn on that fn\nthey had fn pls")).toBe(
    "turn on that fan\nthey had fun please",
  );
});

it("lists each word's candidates, best first", () => {
  const [header, ...rows] = readFileSync(paths.lexicon, "utf8")
    .trimEnd()
    .split("\n")
    .map((row) => row.split("\t"));
  expect(header).toEqual(["original", "candidate", "confidence", "kind", "replacement"]);
  expect(rows.find(([word]) => word === "lmk")).toMatchObject({ 1: "let me know", 3: "acronym" });
  const rivals = rows.filter(([word]) => word === "fn");
  expect(rivals.map(([, candidate]) => candidate)).toEqual(["fun", "fan"]);
  expect(Number(rivals[0][2])).toBeGreaterThan(Number(rivals[1][2]));
});

it("feeds the lexicon back as overrides and as pairs, by each word's best reading", async () => {
  const [noisy, standard] = ["fn lmk to morrow pls", "fun let me know tomorrow please"];
  const other = await learn({ pairs: file("other.tsv", "u\tyou\n") });
  const normalizer = await loadNormalizer({ model: other, overrides: paths.lexicon });
  expect(normalizer.normalize(noisy)).toBe(standard);
  normalizer.close();
  expect(await normalize(await learn({ pairs: paths.lexicon }), noisy)).toBe(standard);
});

it.skipIf(!hasOpenFst)("writes a transducer that OpenFst composes (skipped without fstcompile)", () => {
  const symbols = [`--isymbols=${paths.fst}.syms`, `--osymbols=${paths.fst}.syms`];
  const pipe = (input: Buffer, [tool, ...args]: string[]) => execFileSync(tool, args, { input });
  const lexicon = file("lexicon.bin", execFileSync("fstcompile", [...symbols, paths.fst]));
  const sentence = ["fn", "lmk", "to", "morrow"].map((word, at) => `${at} ${at + 1} ${word} ${word}\n`);
  const best = [
    ["fstcompile", ...symbols],
    ["fstcompose", "-", lexicon],
    ["fstshortestpath"],
    ["fsttopsort"],
    ["fstprint", ...symbols],
  ].reduce(pipe, Buffer.from(`${sentence.join("")}4\n`));
  const outputs = `${best}`.split("\n").map((arc) => arc.split("\t")[3]);
  expect(outputs.filter((word) => word && word !== "<eps>").join(" ")).toBe("fun let me know tomorrow");
});

it("writes nothing if a part is missing, or a file is named twice or is the model", async () => {
  const bare = await learn({ pairs: file("bare.tsv", "u\tyou\n") });
  const lexicon = file("unwritten.tsv");
  await expect(exportModel({ model: bare, lexicon, vectors: file("v") })).rejects.toThrow("holds no vectors");
  await expect(exportModel({ model: bare, lexicon, lm: file("l") })).rejects.toThrow(
    "holds no language model",
  );
  await expect(exportModel({ model: bare, lexicon, fst: lexicon })).rejects.toThrow("a file of its own");
  await expect(exportModel({ model: bare, lexicon, fst: bare })).rejects.toThrow(bare);
  expect(existsSync(lexicon)).toBe(false);
});
