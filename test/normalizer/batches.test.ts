import { Readable } from "node:stream";
import { text as readAll } from "node:stream/consumers";
import { expect, test } from "vitest";
import { host } from "../../src/host.js";
import { Normalizer } from "../../src/normalizer/normalizer.js";
import { dictionaryNormalizer } from "../support/dictionary-normalizer.js";

const normalizer = await dictionaryNormalizer();
const many = Array.from({ length: 30_000 }, (_, index) => `see u at gate ${index + 10}`);
const expected = many.map((text) => text.replace(" u ", " you "));

test("a batch keeps its order", async () => {
  expect(await normalizer.normalizeBatch(many)).toEqual(expected);
  expect(await normalizer.analyzeBatch(["", "u"])).toEqual([normalizer.analyze(""), normalizer.analyze("u")]);
  expect(await normalizer.normalizeBatch([])).toEqual([]);
});

test("a stream may be cut at any byte, and keeps line ends", async () => {
  const bytes = Array.from(Buffer.from("\uFEFFu é😀\r\n\nthx\rpls"), (byte) => Buffer.of(byte));
  const output = await Readable.from(bytes).pipe(normalizer.stream()).toArray();
  expect(output.join("")).toBe("\uFEFFyou é😀\r\n\nthanks\rplease");
});

test("a stream refuses bytes that are not UTF-8", async () => {
  const output = Readable.from([Buffer.of(0xe9, 10)]).pipe(normalizer.stream());
  await expect(readAll(output)).rejects.toMatchObject({ code: "FORMAT" });
});

test("closing lets batches finish, and refuses later calls", async () => {
  const closing = await dictionaryNormalizer();
  const batch = closing.normalizeBatch(many);
  closing.close();
  closing.close();
  expect(() => closing.normalize("u")).toThrow(expect.objectContaining({ code: "CLOSED" }));
  await expect(closing.analyzeBatch([])).rejects.toMatchObject({ code: "CLOSED" });
  expect(await batch).toEqual(expected);
});

test("refuses what is not text", async () => {
  expect(() => normalizer.normalize(null as never)).toThrow("expected a string for text, but received null");
  await expect(normalizer.normalizeBatch("u" as never)).rejects.toMatchObject({ code: "USAGE" });
  await expect(normalizer.normalizeBatch(new Array(2))).rejects.toMatchObject({ code: "USAGE" });
});

test("a stream spares the second half of a hyphenated word, as one text does", async () => {
  const text = "u inter-\nthx u-\r\n> pls thx -\nthx a- \n\nthx";
  const expected = "you inter-\nthx u-\r\n> pls thanks -\nthanks a- \n\nthanks";
  expect(normalizer.normalize(text)).toBe(expected);
  for (const chunks of [[text], [...text]]) {
    expect(await readAll(Readable.from(chunks).pipe(normalizer.stream()))).toBe(expected);
  }
});

test("batches of all normalizers leave a thread of the pool free, even after failures", async () => {
  let running = 0;
  let most = 0;
  const counted = await Promise.all([dictionaryNormalizer(), dictionaryNormalizer()]);
  for (const each of counted) {
    Normalizer.partsOf(each).decoder.decodeAsync = async ([text]) => {
      most = Math.max(most, ++running);
      await new Promise(setImmediate);
      running--;
      if (text === "bad") throw new Error(text);
      return [[]];
    };
  }
  const texts = Array.from({ length: 40 }, (_, index) => (index < 10 ? "bad" : "good"));
  const results = await Promise.allSettled(texts.map((text, at) => counted[at % 2].normalizeBatch([text])));
  expect(results.filter(({ status }) => status === "fulfilled")).toHaveLength(30);
  expect(most).toBe(Math.max(1, host().poolThreads() - 1));
});

test("the event loop has many turns while one long text is finished", async () => {
  let turns = 0;
  let done = false;
  const batch = normalizer.normalizeBatch(["thx a lot. ".repeat(50_000)]).finally(() => {
    done = true;
  });
  for (; !done; turns++) await new Promise(setImmediate);
  expect(await batch).toEqual(["thanks a lot. ".repeat(50_000)]);
  expect(turns).toBeGreaterThan(30);
});
