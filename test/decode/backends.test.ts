import { expect, test } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { FIELDS, Field, ROW_FIELDS } from "../../src/decode/batch-decoder.js";
import { decodeKernels } from "../../src/decode/kernels.js";
import type { Model } from "../../src/decode/model.js";
import { openDecoder } from "../../src/decode/open-decoder.js";
import type { DecodeSettings } from "../../src/decode/rewrite.js";
import { EDIT_KINDS } from "../../src/model/edit-kind.js";
import { loadModel } from "../../src/node/load-model.js";
import { Random } from "../../src/random.js";
import { Feature } from "../../src/rank/features.js";
import { ALPHABET } from "../../src/text/alphabet.js";
import { toBatch } from "../../src/text/batch.js";
import { DECODERS } from "../support/backends.js";
import { pick, randomText } from "../support/random-text.js";
import { type ArcRow, DEFAULTS, decode, draftOf, modelOf, packDraft } from "./drafts.js";
import { many, randomDraft, randomTexts, randomWord } from "./random-drafts.js";

/** Returns how many rewrites the backends agreed on. */
function expectAgreement(model: Model, texts: readonly string[], settings: Partial<DecodeSettings>): number {
  const native = decode(model, "native", texts, settings);
  for (const backend of DECODERS.slice(1)) {
    for (const [index, rewrites] of decode(model, backend, texts, settings).entries())
      expect(rewrites, `${backend}: ${JSON.stringify(texts[index])}`).toEqual(native[index]);
  }
  return native.flat().length;
}

test("the backends agree on random small models", () => {
  const random = new Random(1);
  let rewrites = 0;
  for (let round = 0; round < 80; round++) {
    const words = many(12, () => randomWord(random));
    const texts = randomTexts(random, words, [...many(40, () => random.below(16)), round % 10 ? 0 : 3000]);
    rewrites += expectAgreement(modelOf(randomDraft(random, words)), texts, {
      skip: EDIT_KINDS.filter(() => random.below(5) === 0),
      minConfidence: pick(random, [undefined, 0, 0.3]),
    });
  }
  expect(rewrites).toBeGreaterThan(2000);
});

test("the backends agree on every feature of every option, and each feature varies", () => {
  const random = new Random(4);
  const names = Array.from({ length: ROW_FIELDS }, (_, at) =>
    at < FIELDS ? Field[at] : Feature[at - FIELDS],
  );
  const seen = names.map(() => new Set<number>());
  for (let round = 0; round < 60; round++) {
    const words = many(12, () => randomWord(random));
    const tables = packDraft(randomDraft(random, words));
    const batch = toBatch(
      randomTexts(
        random,
        words,
        many(40, () => random.below(30)),
      ),
    );
    const [native, reference] = BACKENDS.map((backend) =>
      decodeKernels(backend).describeOptions(tables, ALPHABET, batch, 2),
    );
    const differs = reference.findIndex((value, at) => value !== native[at]);
    expect(native[differs], names[differs % ROW_FIELDS]).toBe(reference[differs]);
    expect(native.length).toBe(reference.length);
    for (const [at, value] of native.entries()) seen[at % ROW_FIELDS].add(value);
  }
  expect(names.filter((_, at) => seen[at].size < 2)).toEqual([]);
});

test("the backends agree on the built-in model", async () => {
  const random = new Random(2);
  const model = await loadModel("builtin");
  const { lexicon } = model.tables;
  const common = many(2000, () => lexicon.word(random.below(5000)));
  const misspelt = common
    .slice(0, 300)
    .map((word) => word.replace(pick(random, [...word]), pick(random, ["", "e", "oo"])));
  const texts = many(600, () => randomText(random, [...common, ...misspelt], random.below(20), 0.1));
  expect(expectAgreement(model, texts, { minConfidence: 0.05 })).toBeGreaterThan(100);
});

test.each(DECODERS)("%s tells apart words that differ only in their length or last letter", (backend) => {
  const stems = Array.from({ length: 20 }, (_, length) => "a".repeat(length));
  const words = stems.flatMap((stem) => [`${stem}a`, `${stem}b`]);
  const model = modelOf(draftOf(words.map((word): ArcRow => [word, `x${word}`, 5])));
  const random = new Random(5);
  const texts = many(300, () => many(3, () => pick(random, stems) + pick(random, ["a", "b", "c"])));
  const found = decode(
    model,
    backend,
    texts.map((text) => text.join(" ")),
  );
  expect(found.map((rewrites) => rewrites.map(({ target }) => target))).toEqual(
    texts.map((text) => text.filter((word) => words.includes(word)).map((word) => `x${word}`)),
  );
});

test.each(DECODERS)(
  "overlapping %s calls give what one call does, even if closed meanwhile",
  async (backend) => {
    const random = new Random(3);
    const words = many(12, () => randomWord(random));
    const model = modelOf(randomDraft(random, words, 1));
    const batches = many(4, () =>
      randomTexts(
        random,
        words,
        many(200, () => 12),
      ),
    );
    const decoder = openDecoder(model, backend, 2);
    const results = Promise.all(batches.map((texts) => decoder.decodeAsync(texts, DEFAULTS)));
    decoder.close();
    expect((await results).flat()).toEqual(decode(model, backend, batches.flat()));
  },
);
