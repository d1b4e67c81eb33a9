// Fuzzes the vector reader: node fuzz/vectors.mjs [SECONDS] [SEED]
import "../dist/node/host.js";
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { encodeVectors } from "../dist/node/formats/encode-vectors.js";
import { readVectors } from "../dist/node/formats/read-vectors.js";
import { fuzz, mutate } from "./mutate.mjs";

const words = ["the", "café", "\u00A0", "7", "😀"];
const vectors = { dim: 3, data: new Float32Array(15).map((_, i) => Math.sin(i) * 10 ** (i - 7)) };
/** @param {Parameters<typeof encodeVectors>} args */
const encode = (...args) => Buffer.concat([...encodeVectors(...args)]);
const text = encode(words, vectors, false);

await fuzz({
  samples: [text, text.subarray(text.indexOf("\n") + 1), encode(words, vectors, true)],
  change: (sample, random) => mutate(sample, random, ["5 3\n", "the ", "e", "."]),
  async parse(path) {
    const result = await readVectors(path);
    assert.equal(new Set(result.words).size * result.vectors.dim, result.vectors.data.length);
    assert.ok(result.vectors.data.every(Number.isFinite));

    // Whatever is accepted must survive being written and read again.
    if (result.words.some((word) => /[\t\r\n]/.test(word))) return;
    writeFileSync(`${path}.bin`, encode(result.words, result.vectors, true));
    assert.deepEqual(await readVectors(`${path}.bin`).catch(String), result);
  },
});
