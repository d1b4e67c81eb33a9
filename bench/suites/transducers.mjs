// Composition and best path: native beside the reference, and beside OpenFst called in process.
import "../../dist/node/host.js";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { BACKENDS } from "../../dist/backend.js";
import { grammarTransducer } from "../../dist/decode/fst/grammar.js";
import { transducerKernels } from "../../dist/decode/fst/kernels.js";
import { WEIGHT_ONE } from "../../dist/decode/fst/path-search.js";
import { Transducer } from "../../dist/decode/fst/transducer.js";
import { estimateNgrams } from "../../dist/lm/estimate.js";
import { LanguageModel } from "../../dist/lm/language-model.js";
import { countNgrams } from "../../dist/lm/ngrams.js";
import { packLanguageModel } from "../../dist/lm/pack.js";
import { toNats } from "../../dist/model/cost.js";
import { pack } from "../../dist/model/packed.js";
import { SENTENCE_END, UNKNOWN } from "../../dist/model/word-ids.js";
import { Random } from "../../dist/random.js";
import { INSTALL_HINT, runProgram } from "../programs.mjs";
import { corpusLines, encodeLines } from "../word-corpus.mjs";

/** One word in `every` gets `others` more arcs, to words drawn from the text. */
const AMBIGUITY = { every: 3, others: 4 };
/** OpenFst adds in single precision. */
const TOLERANCE_NATS = 0.001;

const SEARCH_SOURCES = ["fst/incoming-arcs", "fst/path-search", "lm/language-model", "lm/ngram-table"];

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

/** Both libraries called from one C++ program, with their costs checked against `costs`. */
function inProcess(bench, model, transducers, costs) {
  const [program, input, output] = ["openfst", "transducers", "costs"].map((name) => bench.scratchPath(name));
  const sources = ["../drivers/openfst.cc", ...SEARCH_SOURCES.map((name) => `../../native/${name}.cc`)].map(
    here,
  );
  const flags = ["-std=c++17", "-O3", "-DNDEBUG", "-iquote", here("../../native")];
  runProgram("g++", [...flags, ...sources, "-o", program, "-lfst", "-ldl"]);
  writeFileSync(input, pack([model, ...transducers.flatMap(({ finals, arcs }) => [finals, arcs])]));
  return ["longhand", "OpenFst"].map((name) => ({
    name,
    run() {
      const [seconds, method] = runProgram(program, [name.toLowerCase(), input, costs.length, output])
        .trim()
        .split("\t");
      const found = readFileSync(output, "utf8").split("\n").map(Number);
      if (!costs.every((cost, index) => Math.abs(toNats(cost) - found[index]) < TOLERANCE_NATS)) {
        throw new Error(`${name} found a best path of another cost`);
      }
      return { seconds: Number(seconds), notes: { "same costs": "all", method } };
    },
  }));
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

  const race = (how, contenders) =>
    bench.compare({
      name: `compose and best path ${how}, ${lattices.length} lattices, ${countNgrams(ngrams)} n-grams, 1 thread`,
      amount: text.length - lattices.length,
      unit: "words",
      contenders,
    });
  await race(
    "from JavaScript",
    BACKENDS.map((name) => ({ name, run: () => search(name) })),
  );
  if (!existsSync("/usr/include/fst/fstlib.h")) bench.skip("OpenFst", INSTALL_HINT);
  else await race("from C++", inProcess(bench, bytes, [grammar, ...lattices], costs));

  const sentence = text.filter((word) => word !== SENTENCE_END);
  const [long] = makeLattices(sentence.with(-1, SENTENCE_END));
  await bench.compare({
    name: "composing one long lattice with the model's back-off transducer, every state built",
    amount: sentence.length,
    unit: "words",
    contenders: BACKENDS.map((name) => ({
      name,
      run: () => transducerKernels(name).composeTransducers(long, grammar),
    })),
  });
}
