// node record-lattices.mjs OUT < TEXTS: normalizes each text, a list of lines in JSON, with the built-in model. Writes
// the pack that lattices.cc reads: the language model, its n-grams, and the lattices that each text gave.
import { writeFileSync } from "node:fs";
import { register } from "node:module";
import { json } from "node:stream/consumers";
import { unpackNgrams } from "../../dist/lm/unpack.js";
import { pack } from "../../dist/model/packed.js";
import { recorded } from "./lattice-recorder.mjs";

register("./lattice-recorder.mjs", import.meta.url);
const { loadNormalizer } = await import("../../dist/index.js");
const normalizer = await loadNormalizer({ backend: "reference" });

const texts = /** @type {string[][]} */ (await json(process.stdin));
let lm;
const lattices = [];
for (const lines of texts) {
  for (const line of lines) normalizer.normalize(line);
  lm = recorded[0][1];
  const fields = recorded
    .splice(0)
    .flatMap(([arcsAt, , state]) => [
      state,
      arcsAt.flat().length,
      ...arcsAt.flatMap((arcs, place) =>
        arcs.flatMap(({ end, cost, words }) => [place, end, cost, words.length, ...words]),
      ),
    ]);
  lattices.push(Int32Array.from(fields));
}
if (!lm) throw new Error("the decoder used no language model");
const contexts = unpackNgrams(lm.bytes).levels.flatMap(({ starts, words, backoffs }) => [
  starts,
  words,
  backoffs,
]);
writeFileSync(process.argv[2], pack([lm.bytes, ...contexts, ...lattices]));
