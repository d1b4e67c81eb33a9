import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, it } from "vitest";
import { encodeVectors } from "../../src/node/formats/encode-vectors.js";
import { readVectors } from "../../src/node/formats/read-vectors.js";
import { Random } from "../../src/random.js";

const folder = mkdtempSync(join(tmpdir(), "longhand-vectors-"));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content: string | Uint8Array, name = "vectors") {
  writeFileSync(join(folder, name), content);
  return readVectors(join(folder, name));
}

/** Strings as UTF-8, lists as raw bytes, and numbers as little-endian floats. */
function bytes(...parts: (string | number | number[])[]): Buffer {
  return Buffer.concat(
    parts.map((part) =>
      typeof part === "number" ? Buffer.from(Float32Array.of(part).buffer) : Buffer.from(part),
    ),
  );
}

const EXPECTED = {
  words: ["café", "__proto__"],
  vectors: { dim: 2, data: Float32Array.of(1, -0.5, 0.025, 4) },
};

it.each(
  Object.entries({
    "word2vec text": "2 2\ncafé 1 -0.5\n__proto__ 0.025 4\n",
    "fastText's trailing spaces": "2 2\ncafé 1 -0.5 \n__proto__ 2.5e-02 4 \n",
    "GloVe, with no last line end": "café 1 -.5\n__proto__ 0.025 4",
    "a byte-order mark, CRLF, tabs and blank lines":
      "\uFEFF\r\n2 2\r\n\r\ncafé\t1\t-0.5\r\n__proto__  0.025 4\r\n\r\n",
    "binary with line feeds": bytes("2 2\ncafé ", 1, -0.5, "\n__proto__ ", 0.025, 4, "\n"),
    "binary without": bytes("2 2\ncafé ", 1, -0.5, "__proto__ ", 0.025, 4),
    "a duplicate word, keeping the first": "3 2\ncafé 1 -0.5\ncafé 9 9\n__proto__ 0.025 4\n",
  }),
)("reads %s", async (_, content) => {
  expect(await read(content)).toEqual(EXPECTED);
});

it("reads a gzipped file", async () => {
  expect(await read(gzipSync("café 1 -0.5\n__proto__ 0.025 4\n"), "vectors.gz")).toEqual(EXPECTED);
});

it("reads binary floats whose bytes are digits, spaces and line feeds", async () => {
  const { words, vectors } = await read(bytes("2 2\na 1\n 2", 1, "b \n\n\n ", 2));
  expect([words, vectors.data[1], vectors.data[3]]).toEqual([["a", "b"], 1, 2]);
});

it("takes Unicode spaces and line separators as words", async () => {
  expect((await read("\u00A0 1 2\n.\u00A0. 1 2\n\u0085 1 2\n\u2028 1 2\n")).words).toEqual([
    "\u00A0",
    ".\u00A0.",
    "\u0085",
    "\u2028",
  ]);
});

it("marks a word that was cut inside a character", async () => {
  const words = ["caf\uFFFD", "caf"];
  expect((await read(bytes("2 2\ncaf", [0xc3], " 1 2\ncaf 1 2\n"))).words).toEqual(words);
  expect((await read(bytes("2 2\ncaf", [0xe2, 0x82], " ", 1, 2, "caf ", 1, 2))).words).toEqual(words);
});

it.each([
  ["holds no vectors", ""],
  ["holds no vectors", "0 2\n"],
  ["line 1: expected a word and then its numbers", "apple\npear\n"],
  ['line 1: expected a number, but found "is"', "this is prose\n"],
  ['line 2: expected a number, but found "nan"', "1 2\na nan 1\n"],
  ['line 2: expected a number, but found "0,5"; use a decimal point', "1 2\na 0,5 1\n"],
  ['line 1: the vector of "a" holds NaN or infinity', "a 1e39 1\n"],
  ['row 1: the vector of "a" holds NaN or infinity', bytes("1 2\na ", Number.NaN, 1)],
  ["line 2: expected a word and 3 numbers, but found 2", "1 3\na 1 2\n"],
  ["line 2: expected a word and 2 numbers, but found 1", "a 1 2\nb 1\n"],
  ["ends after 1 of the 16000000 words", "16000000 2\na 1 2\n"],
  ["line 3: the header promises only 1 words", "1 2\na 1 2\nb 1 2\n"],
  ["row 2: the file is cut short", bytes("2 2\na ", 1, 2, "b ", 1)],
  ["row 2: the word is not UTF-8", bytes("2 1\na ", 1, -0.3, "b ", 1, 2)],
  ["line 1: the word is not UTF-8", bytes("na", [0xef], "ve 1 2\n")],
  ["99999999999 words of 2 dimensions are past the limit", "99999999999 2\n"],
  ["5000 dimensions are past the limit", "1 5000\n"],
  ["a word is past the limit", `${"a".repeat(5000)} 1 2\n`],
  ["line 1: longer than the limit", "a".repeat(1_000_000)],
  ["use the .vec file", bytes([0xba, 0x16, 0x4f, 0x2f, 12, 0, 0, 0])],
  ["lone carriage return", "1 2\ra 1 2\r"],
  ["type GZ", gzipSync("a 1 2\n")],
  ["UTF-16", Buffer.from("\uFEFFa 1 2\n", "utf16le")],
])("says: %s", async (message, content) => {
  await expect(read(content)).rejects.toThrow(message);
});

describe.each([false, true])("writing, binary %s", (binary) => {
  const encode = (words: string[], dim: number, data: Float32Array): Buffer =>
    Buffer.concat([...encodeVectors(words, { dim, data }, binary)]);

  it("writes word2vec's layout, with underscores in phrases", () => {
    expect(encode(["see you"], 2, Float32Array.of(1, -0.5))).toEqual(
      binary ? bytes("1 2\nsee_you ", 1, -0.5, "\n") : bytes("1 2\nsee_you 1.00000000 -0.500000000\n"),
    );
  });

  it("reads back exactly, over many chunks", async () => {
    const random = new Random(1);
    const words = Array.from({ length: 5000 }, (_, i) => `wörd${i}`);
    const data = new Float32Array(words.length * 30).map(
      () => (random.fraction() - 0.5) * 10 ** (random.below(20) - 10),
    );
    const result = await read(encode(words, 30, data));
    expect(result.words).toEqual(words);
    expect(result.vectors.data.every((value, i) => value === data[i])).toBe(true);
  });

  it("refuses words that do not match the vectors", () => {
    expect(() => encode(["a"], 1, new Float32Array(2))).toThrow("one for each vector");
  });
});

const samples = join(process.env.LONGHAND_DATA ?? "../shared/data", "formats");

describe.skipIf(!existsSync(samples))("files of other tools (skipped without the data folder)", () => {
  it.each([
    ["fasttext.vec", 1416, 16],
    ["glove.txt", 76, 50],
    ["word2vec-gensim.bin", 2747, 10],
    ["word2vec-newline.bin", 41, 100],
  ])("reads %s", async (name, count, dim) => {
    const { words, vectors } = await readVectors(join(samples, name));
    expect([words.length, vectors.dim, vectors.data.length]).toEqual([count, dim, count * dim]);
  });
});
