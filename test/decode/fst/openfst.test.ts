import { execFileSync, spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { compileLexicon } from "../../../src/decode/fst/compile-lexicon.js";
import { toCost } from "../../../src/model/cost.js";
import { writeSymbols, writeTransducer } from "../../../src/node/formats/openfst-text.js";
import { Random } from "../../../src/random.js";
import { scratchFiles } from "../../lm/scratch-files.js";
import { randomTransducer, search } from "./transducers.js";

const HAS_OPENFST = spawnSync("fstcompile", ["--help"]).error === undefined;
const save = scratchFiles();

describe("OpenFst text", () => {
  it("rewrites one word as many and many as one, with each state's arcs in order of input", () => {
    const lexicon = compileLexicon([
      { from: ["lmk"], to: ["let", "me", "know"], cost: toCost(0.5) },
      { from: ["to", "morrow"], to: ["tomorrow"], cost: toCost(2) },
      { from: ["me"], to: ["my"], cost: 1 },
    ]);
    expect([...writeTransducer(lexicon)].map((line) => line.replaceAll("\t", " "))).toEqual([
      "0 1 lmk let 0.5\n",
      "0 0 me my 0.000015\n",
      "0 3 to tomorrow 2\n",
      "0 0\n",
      "1 2 <eps> me 0\n",
      "2 0 <eps> know 0\n",
      "3 0 morrow <eps> 0\n",
    ]);
  });

  it("refuses symbols that a table cannot hold", () => {
    expect(() => [...writeSymbols(["a b"])]).toThrow("has a space");
    expect(() => [...writeSymbols(["<eps>"])]).toThrow("twice");
  });

  it.skipIf(!HAS_OPENFST)("gives OpenFst the cheapest path that we find (skipped without its tools)", () => {
    const symbols = ["a", "__proto__", "é", "don't"];
    const tables = ["i", "o"].map((side) => `--${side}symbols=${save("symbols", writeSymbols(symbols))}`);
    const random = new Random(2);
    let paths = 0;
    for (let round = 0; round < 25; round++) {
      const transducer = randomTransducer(random, [0, 1, 2, 3]);
      const text = save("text", writeTransducer({ transducer, symbols }));
      const input = execFileSync("fstcompile", [...tables, text]);
      const distances = `${execFileSync("fstshortestdistance", ["--reverse"], { input })}`;
      const theirs = Number(/^0\t(.*)$/m.exec(distances)?.[1] ?? Infinity);
      const [ours] = search(transducer, 1);
      expect(ours?.cost ?? Infinity).toBe(toCost(theirs));
      paths += Number(ours !== undefined);
    }
    expect(paths).toBeGreaterThan(15);
  });
});
