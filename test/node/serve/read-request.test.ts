import fc from "fast-check";
import { expect, test } from "vitest";
import { readRequest } from "../../../src/node/serve/read-request.js";
import { Routes } from "../../../src/node/serve/routes.js";
import { CALL_OPTION_NAMES } from "../../../src/normalizer/call-options.js";
import { keepListOf } from "../../../src/normalizer/entries.js";
import { Phrases } from "../../../src/normalizer/phrases.js";
import { dictionaryNormalizer } from "../../support/dictionary-normalizer.js";

const normalizer = await dictionaryNormalizer();
const routes = new Routes(normalizer);
const bodyOf = (value: unknown) => Buffer.from(JSON.stringify(value));

const words = fc
  .array(fc.constantFrom("u", "thx", "/", "i", " ", "\n", "😀", "\ud800", "<b>", "*", "__proto__"))
  .map((parts) => parts.join(""));
const likely = fc.constantFrom(
  "html",
  "markdown",
  "utf8",
  "codepoint",
  ["acronym"],
  0.5,
  2,
  true,
  false,
  null,
);
const value = fc.oneof(
  likely,
  words,
  fc.array(words),
  fc.dictionary(words, words),
  fc.jsonValue({ maxDepth: 2 }),
);
const options = fc.dictionary(fc.constantFrom(...CALL_OPTION_NAMES, "texts", "model", "__proto__"), value, {
  maxKeys: 2,
});
const request = fc.tuple(words, options).map(([text, more]) => bodyOf({ text, ...more }));
const damaged = fc
  .tuple(request, fc.nat(), fc.nat(255))
  .map(([body, at, byte]) => body.fill(byte, at % body.length, (at % body.length) + 1));

test("any body gets the normalizer's own answer, or a refusal that blames the client", async () => {
  const seen = new Set<number>();
  const body = fc.oneof(
    request,
    request,
    damaged,
    fc.jsonValue().map(bodyOf),
    fc.uint8Array().map(Buffer.from),
  );
  const property = fc.asyncProperty(body, async (bytes) => {
    const { status, json } = await routes.replyToBody(bytes);
    seen.add(status);
    if (status !== 200)
      return void expect([status, JSON.parse(json).code]).toBeOneOf([
        [400, "USAGE"],
        [400, "FORMAT"],
        [413, "LIMIT"],
      ]);
    const { text, texts: _, ...given } = JSON.parse(bytes.toString());
    const set = Object.fromEntries(Object.entries(given).filter(([, each]) => each !== null));
    expect(JSON.parse(json)).toEqual(normalizer.analyze(text, set));
  });
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.RUNS ?? 2000),
  });
  expect([...seen]).toEqual(expect.arrayContaining([200, 400]));
});

test("no keep list that passes holds a pattern", () => {
  const entry = fc.array(fc.constantFrom("/", "/", "a+", "i", " ", "\n", "\u00a0", "\ufeff"), {
    maxLength: 6,
  });
  let refused = 0;
  const property = fc.property(entry, (parts) => {
    const keep = [parts.join("")];
    fc.pre(keep[0].trim() !== "");
    try {
      readRequest(bodyOf({ text: "", keep }));
    } catch {
      return void refused++;
    }
    expect(new Phrases({ overrides: new Map(), keep: keepListOf(keep) }).patterns).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(refused).toBeGreaterThan(0);
});

test.each([
  [{}, 400, /either a string as "text" or/],
  [{ text: null }, 400, /either a string/],
  [{ text: "u", texts: [] }, 400, /either a string/],
  [{ texts: ["u", null] }, 400, /a string for texts\[1\], but received null/],
  [["u"], 400, /an object with "text"/],
  [{ texts: [], format: "pdf" }, 400, /for format/],
  [{ text: "u", model: "small" }, 400, /unknown option "model"/],
  [{ text: "u", overrides: "overrides.tsv" }, 400, /for overrides/],
  [{ text: "u", keep: "keep.txt" }, 400, /for keep/],
  [{ text: "u", keep: [{ file: "keep.txt" }] }, 400, /for keep/],
  [{ text: "u", keep: [" /u+/ "] }, 400, /cannot hold a pattern/],
  [{ text: "u", overrides: { u: "o".repeat(101) } }, 413, /limit of 100 characters/],
  [{ text: "u", keep: Array(10_001).fill("u") }, 413, /limit of 10000 entries/],
])("refusal %#", async (body, status, message) => {
  const reply = await routes.replyToBody(bodyOf(body));
  expect([reply.status, JSON.parse(reply.json).error]).toEqual([status, expect.stringMatching(message)]);
});
