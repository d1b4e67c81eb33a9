import { execFileSync, spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { BACKENDS } from "../../../src/backend.js";
import { grammarTransducer } from "../../../src/decode/fst/grammar.js";
import type { Transducer } from "../../../src/decode/fst/transducer.js";
import { estimateNgrams } from "../../../src/lm/estimate.js";
import { toCost } from "../../../src/model/cost.js";
import { readTransducer, writeSymbols, writeTransducer } from "../../../src/node/formats/openfst-text.js";
import { Random } from "../../../src/random.js";
import { HAS_SAMPLES, samplePath } from "../../lm/corpora.js";
import { scratchFiles } from "../../lm/scratch-files.js";
import { allReadings, operations, randomTransducer, sorted } from "./transducers.js";

const HAS_OPENFST = spawnSync("fstcompile", ["--help"]).error === undefined;
const save = scratchFiles();
const symbols = ["a", "__proto__", "é", "don't"];
const symbolsPath = save("symbols", writeSymbols(symbols));
const read = async (text: Iterable<string>): Promise<Transducer> =>
  (await readTransducer(save("read.txt", text), symbolsPath)).transducer;

describe("OpenFst text", () => {
  it("reads back what it writes, to the last unit of cost", async () => {
    const random = new Random(1);
    for (let round = 0; round < 20; round++) {
      const transducer = randomTransducer(random, [0, 1, 2]);
      transducer.setFinal(0, random.below(2 ** 30));
      const back = await read(writeTransducer({ transducer, symbols }));
      expect(sorted(allReadings(back))).toEqual(sorted(allReadings(transducer)));
    }
  });

  it("reads any start state, spaces, CRLF, and missing or infinite weights", async () => {
    const transducer = await read("\uFEFF900000000000 7 a <eps>\r\n\r\n7 8 a a Infinity\r\n7  0.5\r\n8");
    expect(allReadings(transducer)).toEqual([{ cost: toCost(0.5), inputs: [0], outputs: [] }]);
  });

  it.each([
    ["0 1 a a 0,5", "decimal comma"],
    ["0 1 a b", '"b" is not in'],
    ["0 1 a", 'expected "source next input output'],
    ["-1 1 a a", "expected a state's number"],
    ["0 1e9", "past the limit"],
  ])("refuses %j", async (line, problem) => {
    await expect(read(`0\n${line}`)).rejects.toThrow(new RegExp(`read.txt, line 2: .*${problem}`));
  });

  it("refuses symbols that a table cannot hold", () => {
    expect(() => [...writeSymbols(["a b"])]).toThrow("has a space");
    expect(() => [...writeSymbols(["<eps>"])]).toThrow("twice");
  });

  it.skipIf(!HAS_SAMPLES)("reads fstprint's sample (skipped without the data folder)", async () => {
    const { transducer } = await readTransducer(samplePath("openfst.txt"), samplePath("openfst.syms"));
    expect(sorted(allReadings(transducer)).map(({ outputs }) => outputs.length)).toEqual([1, 3, 1]);
  });
});

describe.skipIf(!HAS_OPENFST)("beside OpenFst's tools (skipped without libfst-tools)", () => {
  const tables = [`--isymbols=${symbolsPath}`, `--osymbols=${symbolsPath}`];
  const compile = (transducer: Transducer): Buffer =>
    execFileSync("fstcompile", [...tables, save("text", writeTransducer({ transducer, symbols }))]);
  const pipe = (input: Buffer, ...commands: string[][]): Buffer =>
    commands.reduce((bytes, [tool, ...args]) => execFileSync(tool, args, { input: bytes }), input);

  it("finds the same best paths and costs through a composition", async () => {
    const random = new Random(2);
    const count = 5;
    let paths = 0;
    for (let round = 0; round < 25; round++) {
      const [left, right] = [randomTransducer(random, [0, 1, 2]), randomTransducer(random, [0, 1, 2], true)];
      const rightPath = save("right.fst", "");
      pipe(compile(right), ["fstarcsort", "-", rightPath]);
      const printed = pipe(
        compile(left),
        ["fstcompose", "-", rightPath],
        ["fstshortestpath", `--nshortest=${count}`],
        ["fstprint", ...tables],
      );
      const theirs = sorted(allReadings(await read(`${printed}\n`)));
      // Paths that tie for the last place may differ.
      const untied = theirs.filter(
        ({ cost }) => theirs.length < count || cost < theirs[count - 1].cost,
      ).length;
      for (const { compose, search } of BACKENDS.map(operations)) {
        const ours = sorted(search(compose(left, right), count));
        expect(ours.map(({ cost }) => cost)).toEqual(theirs.map(({ cost }) => cost));
        expect(ours.slice(0, untied)).toEqual(theirs.slice(0, untied));
      }
      paths += theirs.length;
    }
    expect(paths).toBeGreaterThan(75);
  });

  it("compiles a language model with its back-off arcs", async () => {
    const ngrams = estimateNgrams([Uint32Array.of(3, 0, 3, 2)], { order: 3, vocabularySize: 4 }, "reference");
    const grammar = grammarTransducer(ngrams);
    const back = await read(`${pipe(compile(grammar), ["fstprint", ...tables])}`);
    expect([back.stateCount, back.arcCount]).toEqual([grammar.stateCount, grammar.arcCount]);
  });
});
