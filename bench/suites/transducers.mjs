// Composition and best path: native beside the reference, and beside OpenFst called in process.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { toNats } from "../../dist/core/cost.js";
import { pack } from "../../dist/core/packed.js";
import { Random } from "../../dist/core/random.js";
import { SENTENCE_END, UNKNOWN } from "../../dist/core/word-ids.js";
import { grammarTransducer } from "../../dist/fst/grammar.js";
import { transducerKernels } from "../../dist/fst/kernels.js";
import { WEIGHT_ONE } from "../../dist/fst/path-search.js";
import { Transducer } from "../../dist/fst/transducer.js";
import { estimateNgrams } from "../../dist/lm/estimate.js";
import { LanguageModel } from "../../dist/lm/language-model.js";
import { countNgrams } from "../../dist/lm/ngrams.js";
import { packLanguageModel } from "../../dist/lm/pack.js";
import { INSTALL_HINT, runProgram } from "../programs.mjs";
import { corpusLines, encodeLines } from "../word-corpus.mjs";

/** One word in `every` gets `others` more arcs, to words drawn from the text. */
const AMBIGUITY = { every: 3, others: 4 };
/** OpenFst adds in single precision. */
const TOLERANCE_NATS = 0.001;

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Adds a sentence's states and arcs to a lattice, after its last state. */
function extend(lattice, sentence, drawWord, random) {
  for (const input of sentence) {
    const source = lattice.stateCount - 1;
    const next = lattice.addState();
    const others = random.below(AMBIGUITY.every) === 0 ? AMBIGUITY.others : 0;
    for (const output of [input, ...Array.from({ length: others }, drawWord)]) {
      lattice.addArc(source, { input, output, cost: random.below(2 ** 18), next });
    }
  }
}

function makeLattices(text) {
  const random = new Random(1);
  const words = text.filter((word) => word !== SENTENCE_END);
  const lattices = [];
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf(SENTENCE_END, start);
    const lattice = new Transducer();
    lattice.addState();
    extend(lattice, text.subarray(start, end), () => words[random.below(words.length)], random);
    lattice.setFinal(lattice.stateCount - 1);
    lattices.push(lattice.toArrays());
  }
  return lattices;
}

/** A contender that runs the OpenFst driver, and checks its costs against `costs`. */
function openFst(bench, transducers, costs) {
  if (!existsSync("/usr/include/fst/fstlib.h")) return bench.skip("OpenFst", INSTALL_HINT);
  const [program, input, output] = ["openfst", "transducers", "costs"].map((name) => bench.scratchPath(name));
  const flags = ["-std=c++17", "-O3", "-DNDEBUG", "-iquote", here("../../native")];
  runProgram("g++", [...flags, here("../drivers/openfst.cc"), "-o", program, "-lfst", "-ldl"]);
  writeFileSync(input, pack(transducers.flatMap(({ finals, arcs }) => [finals, arcs])));
  const run = () => {
    const [seconds, method] = runProgram(program, [input, costs.length, output]).trim().split("\t");
    const theirs = readFileSync(output, "utf8").split("\n").map(Number);
    const same = costs.filter(
      (cost, index) => Math.abs(toNats(cost) - theirs[index]) < TOLERANCE_NATS,
    ).length;
    if (same < costs.length)
      throw new Error(`OpenFst gave the same cost for ${same} of ${costs.length} lattices`);
    return { seconds: Number(seconds), notes: { "same costs": "all", "its fastest": method } };
  };
  return { name: "OpenFst", run };
}

export default async function (bench) {
  const { words, tokens } = encodeLines(await corpusLines(bench, bench.quick ? 300_000 : 5_000_000), 2);
  const split = tokens.indexOf(SENTENCE_END, tokens.length - (bench.quick ? 30_000 : 200_000)) + 1;
  const options = { order: 3, vocabularySize: words.length, minCounts: [1, 1, 2] };
  const ngrams = estimateNgrams([tokens.subarray(0, split)], options, "native");
  const bytes = packLanguageModel(ngrams, { quantize: false });
  const model = new LanguageModel(bytes);
  const text = tokens.subarray(split).map((word) => (model.knows(word) ? word : UNKNOWN));
  const lattices = makeLattices(text);
  const grammar = grammarTransducer(ngrams).toArrays();
  const search = (backend) => transducerKernels(backend).searchLattices(lattices, 1, bytes, WEIGHT_ONE);
  const costs = search("native").map(([best]) => best.cost);

  await bench.compare({
    name: `compose and best path, ${lattices.length} lattices, ${countNgrams(ngrams)} n-grams, 1 thread`,
    amount: text.length - lattices.length,
    unit: "words",
    contenders: [
      ...["native", "reference"].map((name) => ({ name, run: () => search(name) })),
      openFst(bench, [grammar, ...lattices], costs),
    ],
  });

  const sentence = text.filter((word) => word !== SENTENCE_END);
  const [long] = makeLattices(sentence.with(-1, SENTENCE_END));
  await bench.compare({
    name: "composing one long lattice with the model's back-off transducer, every state built",
    amount: sentence.length,
    unit: "words",
    contenders: ["native", "reference"].map((name) => ({
      name,
      run: () => transducerKernels(name).composeTransducers(long, grammar),
    })),
  });
}
