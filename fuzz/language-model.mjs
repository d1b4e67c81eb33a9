// A packed language model is refused by both backends, or scored alike by both.
import "../dist/node/host.js";
import { languageModelKernels } from "../dist/lm/kernels.js";
import { packLanguageModel } from "../dist/lm/pack.js";
import { unpackNgrams } from "../dist/lm/unpack.js";
import { onBothBackends } from "./both-backends.mjs";
import { fuzz } from "./mutate.mjs";
import { SAMPLE_NGRAMS, TEXT } from "./sample-ngrams.mjs";

const block = Uint32Array.of(...TEXT, 1, 7, 2 ** 32 - 1, 3, ...TEXT.toReversed());

await fuzz({
  samples: SAMPLE_NGRAMS.flatMap((ngrams) =>
    [false, true].map((quantize) => packLanguageModel(ngrams, { quantize })),
  ),
  parse(_path, mutated) {
    // An allocation of its own is aligned, and lets AddressSanitizer see a read past its end.
    const bytes = new Uint8Array(mutated);
    onBothBackends((backend) => languageModelKernels(backend).scoreTokens(bytes, block));
    unpackNgrams(bytes);
  },
});
