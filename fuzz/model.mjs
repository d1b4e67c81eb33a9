// A model with a valid checksum is refused by name on both backends, or normalizes alike on both.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { BACKENDS } from "../dist/backend.js";
import { explain, loadNormalizer } from "../dist/index.js";
import { unpackNgrams } from "../dist/lm/unpack.js";
import { decodeSections, encodeSections } from "../dist/model/model-file.js";
import { pack, Unpacker } from "../dist/model/packed.js";
import { loadModel } from "../dist/node/load-model.js";
import { onBothBackends } from "./both-backends.mjs";
import { fuzz, mutate } from "./mutate.mjs";
import { sampleSections } from "./sample-model.mjs";

const TEXT =
  "C u to morrow, IDK. I lost my fne at the cafe, thnks alot cx; plan u: tomorow fone-thnks plese tmrw kno w @u 2 \ud800";
const JSON_SECTIONS = ["info", "overrides", "keep", "choices"];
const JSON_TOKENS = ["null", "[]", "{}", '""', '"/(/"', '"\\n"', "\\ud800", "true"];

/** @param {string} fixture */
const sectionsOf = (fixture) =>
  decodeSections(Buffer.from(readFileSync(new URL(`../test/fixtures/${fixture}.lh`, import.meta.url))));

/** @param {Uint8Array} bytes */
function arraysOf(bytes) {
  const arrays = new Unpacker(bytes, "sample");
  return Array.from({ length: Buffer.from(bytes).readUInt32LE() }, () => arrays.next(Uint8Array));
}

/**
 * A change of length is nearly always refused at once, so most changes keep it.
 * @param {Uint8Array} bytes
 * @param {import("../dist/random.js").Random} random
 */
function mutatePack(bytes, random) {
  /** @type {Uint8Array[]} */
  const arrays = arraysOf(bytes);
  for (let changes = 1 + random.below(3); changes > 0; changes--) {
    const index = random.below(arrays.length);
    const mutated = mutate(arrays[index], random);
    arrays[index] = random.below(8) === 0 ? mutated : Buffer.concat([mutated], arrays[index].length);
  }
  return pack(arrays);
}

/**
 * @param {Map<string, Uint8Array>} sample
 * @param {import("../dist/random.js").Random} random
 */
function mutateModel(sample, random) {
  const sections = new Map(sample);
  const [name, bytes] = [...sections][random.below(sections.size)];
  const whole = JSON_SECTIONS.includes(name) || bytes.length === 0 || random.below(8) === 0;
  sections.set(name, whole ? mutate(bytes, random, JSON_TOKENS) : mutatePack(bytes, random));
  const file = Buffer.concat(encodeSections(sections));
  return random.below(20) === 0 ? mutate(file, random) : file;
}

await fuzz({
  samples: [sampleSections(), sampleSections(), sectionsOf("format-1"), sectionsOf("format-1/paper")],
  change: mutateModel,
  async parse(model) {
    const loads = await Promise.allSettled(
      BACKENDS.map((backend) => loadNormalizer({ model, backend, threads: 1 })),
    );
    onBothBackends((backend) => {
      const load = loads[BACKENDS.indexOf(backend)];
      if (load.status === "rejected") {
        const { reason } = load;
        assert.ok(reason.code === "MODEL" && reason.message.includes(model), reason);
        throw reason;
      }
      try {
        return load.value.analyze(TEXT);
      } finally {
        load.value.close();
      }
    });
    await explain(await loadNormalizer({ model, backend: "reference" }), TEXT, { best: 3 });
    const { lm } = (await loadModel(model)).packed;
    if (lm.length > 0) unpackNgrams(lm);
  },
});
