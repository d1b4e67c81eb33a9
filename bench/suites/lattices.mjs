// The decoder's search, on the lattices that normalizing builds, beside OpenFst. Both are called from C++.
import { compile, runDriver, runProgram } from "../programs.mjs";
import { countWords, sampleOf, TEXTS } from "../texts.mjs";

const SOURCES = [
  "drivers/lattices.cc",
  "drivers/openfst-search.cc",
  "../native/decode/lattice.cc",
  "../native/lm/language-model.cc",
  "../native/lm/ngram-table.cc",
];
const WORDS = /** @type {const} */ ([
  ["tweets", 60_000],
  ["abbreviated text", 7000],
]);

/** @param {import("../harness.mjs").Bench} bench */
export default async function (bench) {
  const texts = [];
  for (const [text, words] of WORDS)
    texts.push(sampleOf(await TEXTS[text](), bench.quick ? words / 10 : words));
  const program = await compile(SOURCES, { fst: "fst/fstlib.h", dl: "dlfcn.h" });
  const input = bench.scratchPath("lattices");
  runDriver("record-lattices.mjs", [input], { input: JSON.stringify(texts) });
  // The driver takes the turns itself, as it needs seconds to build OpenFst's grammar.
  const lines = runProgram(program, [input, texts.length, bench.runs]).split("\n");

  for (const [index, [text]] of WORDS.entries()) {
    const [count, same, ...seconds] = lines[index].split(" ").map(Number);
    const note = `${Math.floor((1000 * same) / count) / 10}% the same`;
    await bench.compare({
      table: "lattices",
      name: `${count.toLocaleString("en")} lattices of ${text}`,
      unit: "words",
      amount: countWords(texts[index]),
      contenders: [
        { name: "Longhand", run: (round) => ({ cost: seconds[2 * round] }) },
        {
          name: "OpenFst",
          bar: `lattices of ${text}`,
          run: (round) => ({ cost: seconds[2 * round + 1], note }),
        },
      ],
    });
  }
}
