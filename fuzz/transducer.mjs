// OpenFst text and symbol tables are refused, or give a transducer that both backends compose and search alike.
import "../dist/node/host.js";
import { writeFileSync } from "node:fs";
import { grammarTransducer } from "../dist/decode/fst/grammar.js";
import { transducerKernels } from "../dist/decode/fst/kernels.js";
import { WEIGHT_ONE } from "../dist/decode/fst/path-search.js";
import { packLanguageModel } from "../dist/lm/pack.js";
import { readTransducer, writeSymbols, writeTransducer } from "../dist/node/formats/openfst-text.js";
import { onBothBackends } from "./both-backends.mjs";
import { fuzz } from "./mutate.mjs";
import { SAMPLE_NGRAMS, WORDS } from "./sample-ngrams.mjs";

const table = [...writeSymbols(WORDS)].join("");
const lattice = "0 2 see see 0.5\n0 1 see <eps>\n2 1 <eps> you -1.25\n1 3 you café 2\n1 0.125\n3\n";
const grammar = [
  ...writeTransducer({ transducer: grammarTransducer(SAMPLE_NGRAMS[1]), symbols: WORDS }),
].join("");
const model = packLanguageModel(SAMPLE_NGRAMS[2], { quantize: false });

await fuzz({
  // The symbol table and the transducer are mutated as one input, then parted where the table ended.
  samples: [lattice, grammar].map((text) => Buffer.from(table + text)),
  tokens: ["<eps>", "<backoff>", "Infinity", "32767.9", "\n1 0 see see\n"],
  async parse(path, bytes) {
    writeFileSync(`${path}.syms`, bytes.subarray(0, Buffer.byteLength(table)));
    writeFileSync(`${path}.txt`, bytes.subarray(Buffer.byteLength(table)));
    const arrays = (await readTransducer(`${path}.txt`, `${path}.syms`)).transducer.toArrays();
    const composed = onBothBackends((backend) =>
      transducerKernels(backend).composeTransducers(arrays, arrays),
    );
    onBothBackends((backend) =>
      transducerKernels(backend).searchLattices([arrays, composed], 3, model, WEIGHT_ONE),
    );
  },
});
