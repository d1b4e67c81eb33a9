// Estimating and scoring a trigram model: native beside the reference.

import "../../dist/node/host.js";
import { estimateNgrams } from "../../dist/lm/estimate.js";
import { languageModelKernels } from "../../dist/lm/kernels.js";
import { countNgrams } from "../../dist/lm/ngrams.js";
import { packLanguageModel } from "../../dist/lm/pack.js";
import { SENTENCE_END } from "../../dist/model/word-ids.js";
import { corpusLines, encodeLines } from "../word-corpus.mjs";

export default async function (bench) {
  const { words, tokens } = encodeLines(await corpusLines(bench, bench.quick ? 300_000 : 5_000_000), 2);
  const split = tokens.indexOf(SENTENCE_END, Math.floor(0.8 * tokens.length)) + 1;
  const [training, heldOut] = [tokens.subarray(0, split), tokens.subarray(split)];
  const estimate = (backend, threads) =>
    estimateNgrams([training], { order: 3, vocabularySize: words.length, threads }, backend);

  await bench.compare({
    name: `Kneser-Ney trigrams from ${training.length} tokens`,
    amount: training.length,
    unit: "tokens",
    contenders: [
      { name: "native", run: () => estimate("native", 1) },
      { name: "native, 2 threads", run: () => estimate("native", 2) },
      { name: "reference", run: () => estimate("reference", 1) },
    ],
  });

  const ngrams = estimate("native", 2);
  const model = packLanguageModel(ngrams, { quantize: true });
  await bench.compare({
    name: `scoring with ${countNgrams(ngrams)} n-grams of ${(model.length / countNgrams(ngrams)).toFixed(1)} bytes, 1 thread`,
    amount: heldOut.length,
    unit: "tokens",
    contenders: ["native", "reference"].map((name) => ({
      name,
      run: () => languageModelKernels(name).scoreTokens(model, heldOut),
    })),
  });
}
