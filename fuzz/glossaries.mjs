// Fuzzes the readers of glossaries, overrides and vocabularies: node fuzz/glossaries.mjs [SECONDS] [SEED]
// A file is refused in one line, or gives well-formed readings, with which both backends normalize alike.
import assert from "node:assert/strict";
import { LonghandError, loadNormalizer } from "../dist/index.js";
import { encodeSections } from "../dist/model/model-file.js";
import { readAnswers } from "../dist/node/files/lists.js";
import { readGlossary } from "../dist/node/train/read-glossary.js";
import { fuzz, mutateText } from "./mutate.mjs";
import { sampleSections } from "./sample-model.mjs";

const SAMPLES = [
  "original\treplacement\treadings\ncx\tcustomer\t\nblk\t\tblack 0.7 | block\nIT\tIT\t\nu\t\t?\nl/h\t\tleft hand 60% | l/h\n",
  "original\treadings\tnote\natm\tat the moment 0.6 | atm\t\ncafé\tcafé\tword\nu\tyou\t\nfne\tfine | phone | fne .1\t\n",
  'Our list;;\r\n;;\r\nOriginal;Readings;Note\r\ncx;"customer; client | cx 0,2";\r\nto morrow;tomorrow;\r\n',
  'cx,customer\nblk,"black, ""matt"""\nto morrow,tomorrow',
  '[{"original": "cx", "readings": "customer | client"}, {"original": "u", "replacement": "you"}]',
  '{"cx": "customer", "u": "you"}',
];
const TOKENS = [
  ..."|?;\"/{}[]:%.'’İßé\u0301😀",
  ...[" | ", " 0.0", " 1.0", " 0%", " 100%", " 0.5", '""', "sep=;\n", "null", "\\ud800", "\r", "cx", "CX"],
  ...["original", "replacement", "readings", "note", "constructor"],
];
const TEXT = "CX said u lost the blk fne at the café atm, custmer, IT l/h to morrow";
const model = Buffer.concat(encodeSections(sampleSections()));

process.removeAllListeners("warning");

/** @param {string} form @param {readonly import("../dist/model/sense.js").Sense[]} senses */
function checkSenses(form, senses) {
  assert(form.trim() !== "" && senses.every(({ text, share }) => text.trim() !== "" && share > 0));
  assert(Math.abs(senses.reduce((sum, { share }) => sum + share, 0) - 1) < 1e-6);
}

/**
 * Lets the other readers have their turn after one has refused the file.
 * @param {() => Promise<void>} read
 */
async function unlessRefused(read) {
  try {
    await read();
  } catch (error) {
    if (!(error instanceof LonghandError) || /[\r\n]/.test(error.message)) throw error;
  }
}

/** @param {import("../dist/index.js").NormalizerOptions} lists */
async function compareBackends(lists) {
  /** @param {"native" | "reference"} backend */
  const analyze = async (backend) => {
    const normalizer = await loadNormalizer({ model, backend, ...lists });
    const analysis = normalizer.analyze(TEXT);
    normalizer.close();
    return analysis;
  };
  assert.deepEqual(await analyze("native"), await analyze("reference"));
}

await fuzz({
  samples: SAMPLES,
  change: (sample, random) => mutateText(sample, random, TOKENS, 200_000),
  async parse(path) {
    await unlessRefused(async () => {
      for (const [form, { senses }] of await readGlossary(path)) checkSenses(form, senses);
    });
    await unlessRefused(() => compareBackends({ vocabulary: path }));
    const { overrides, choices } = await readAnswers(path);
    for (const [form, senses] of choices) checkSenses(form, senses);
    for (const [form, text] of overrides) checkSenses(form, [{ text, share: 1 }]);
    await compareBackends({ overrides: path });
  },
});
