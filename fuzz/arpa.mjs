// An ARPA file is refused, or gives a model that packs and can be written and read again.
import "../dist/node/host.js";
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { languageModelKernels } from "../dist/lm/kernels.js";
import { countNgrams } from "../dist/lm/ngrams.js";
import { packLanguageModel } from "../dist/lm/pack.js";
import { readArpa } from "../dist/node/formats/read-arpa.js";
import { writeArpa } from "../dist/node/formats/write-arpa.js";
import { fuzz } from "./mutate.mjs";
import { SAMPLE_NGRAMS, TEXT, WORDS } from "./sample-ngrams.mjs";

const toText = (words, ngrams) => [...writeArpa(words, ngrams)].join("");

await fuzz({
  samples: SAMPLE_NGRAMS.map((ngrams) => Buffer.from(toText(WORDS, ngrams))),
  tokens: ["\\data\\", "\\end\\", "\\2-grams:", "ngram 4=0\n", "<s>", "</s>", "<unk>", "<UNK>", "-inf", "e1"],
  async parse(path) {
    const { words, ngrams } = await readArpa(path);
    assert(ngrams.levels.every((level) => level.probabilities.every((value) => value >= 0 && value <= 1)));
    languageModelKernels("native").scoreTokens(packLanguageModel(ngrams, { quantize: false }), TEXT);
    writeFileSync(`${path}.again`, toText(words, ngrams));
    const again = await readArpa(`${path}.again`).catch((error) => assert.fail(error.message));
    assert.equal(countNgrams(again.ngrams), countNgrams(ngrams));
  },
});
