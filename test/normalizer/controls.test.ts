import { expect, test } from "vitest";
import type { NormalizerOptions } from "../../src/normalizer/options.js";
import { dictionaryNormalizer } from "../support/dictionary-normalizer.js";
import { scratch } from "../support/scratch.js";

const file = scratch();

test.each<[NormalizerOptions, string, string]>([
  [{ overrides: { u: "unit" } }, "u r ok", "unit are ok"],
  [{ overrides: { u: "u" } }, "U r ok", "U are ok"],
  [
    { overrides: { air: "wind", "air con": "air conditioner" } },
    "Air  con, air, con",
    "Air conditioner, wind, con",
  ],
  [{ overrides: { "a b c": "x", b: "y" } }, "a b d", "a y d"],
  [{ overrides: { "thx u": "thank you" } }, "pls thx u r", "please thank you are"],
  [{ overrides: { "air con": "x" } }, "air\ncon", "air\ncon"],
  [
    { overrides: { "c/o": "change out", "approx.": "about" } },
    "C/O PUMP, approx. 3",
    "CHANGE OUT PUMP, about 3",
  ],
  [{ overrides: { cx: "customer" } }, "@cx #cx `cx` x.io/cx cxs cx", "@cx #cx `cx` x.io/cx cxs customer"],
  [{ overrides: { iph: "iPhone" } }, "Iph here", "iPhone here"],
  [{ overrides: { 10: "ten" } }, "10 or 11", "ten or 11"],
  [{ overrides: new Map([["constructor", "builder"]]) }, "constructor toString", "builder toString"],
  [{ overrides: file("overrides.tsv", "cx\tcustomer\n") }, "cx", "customer"],
  [{ overrides: { excl: "exclude" } }, "JAR EXCL/ LID", "JAR EXCLUDE/ LID"],
  [{ overrides: { excl: "exclude" } }, "JAR,EXCL/LID/EXCL", "JAR,EXCLUDE/LID/EXCLUDE"],
  [
    { overrides: { excl: "exclude" } },
    "incl/excl, usr/excl/bin a.b/excl",
    "incl/exclude, usr/excl/bin a.b/excl",
  ],
  [{ overrides: { w: "west", "12": "dozen" } }, "w/o 12/oz", "w/o 12/oz"],
  [{ overrides: { "excl/lid": "lidless", excl: "exclude" } }, "excl/lid", "lidless"],
  [{ overrides: { excl: "exclude", incl: "include" }, keep: ["excl"] }, "incl/excl", "include/excl"],
  [{ overrides: { "#2": "number two" } }, "pump #2, #22 page#2", "pump number two, #22 page#2"],
  [{ overrides: { "c++": "cpp", pls: "kindly" } }, "c++ $pls", "cpp $pls"],
  [
    { overrides: { IT: "tech" } },
    "It is the IT desk, it is hr/IT his/it",
    "It is the tech desk, it is hr/tech his/it",
  ],
  [{ overrides: { A: "amps" } }, "a 5 A fuse", "a 5 amps fuse"],
  [
    { overrides: { US: "America", us: "ultrasound" } },
    "an us in the US now",
    "an ultrasound in the America now",
  ],
  [{ overrides: { IT: "tech" }, keep: ["it"] }, "the IT desk", "the IT desk"],
  [{ overrides: { CX: "customer" } }, "Cx and cx", "Customer and customer"],
  [{ overrides: { cx: "customer", CX: "client", Cx: "buyer" } }, "the CX and cx", "the buyer and buyer"],
  [{ overrides: { İst: "İstanbul" } }, "İst ve ist ve İST ve", "İstanbul ve İstanbul ve İstanbul ve"],
  [{ overrides: { iyi: "güzel" }, keep: ["İYİ gün"] }, "İyi mi iyi gün", "Güzel mi iyi gün"],
  // As releases 1.0 and 1.1 stored it in a model.
  [{ overrides: { "i\u0307st": "İstanbul" } }, "İst", "İstanbul"],
  [{ overrides: { οδος: "δρόμος" } }, "ΟΔΟΣ", "ΔΡΌΜΟΣ"],
  [{ keep: ["U", "thx r"] }, "u r thx r", "u are thx r"],
  [{ keep: ["cx"], overrides: { cx: "customer" } }, "cx", "cx"],
  [{ keep: [/^[a-z]+\d$/y] }, "gr8 u gr8", "gr8 you gr8"],
  [{ keep: [/"[^"]*"/] }, 'u said "u r"', 'you said "u r"'],
  [{ keep: [/x*/] }, "u thx", "you thx"],
  [{ keep: file("keep.txt", "u\n/^TH/i\n") }, "u r thx", "u are thx"],
])("%o: %j -> %j", async (options, input, expected) => {
  expect((await dictionaryNormalizer(options)).normalize(input)).toBe(expected);
});

test("an override has a kind, and confidence 1", async () => {
  const overrides = { cx: "customer", eod: "end of day", "log in": "login", incase: "in case" };
  const { edits } = (await dictionaryNormalizer({ overrides })).analyze("cx eod log in incase");
  expect(edits.map(({ kind }) => kind)).toEqual(["spelling", "acronym", "merge", "split"]);
  expect(edits.every(({ confidence }) => confidence === 1)).toBe(true);
});

test.each([{ keep: [1] }, { keep: ["/(/"] }, { overrides: { u: "" } }, { overrides: 3 }])(
  "refuses %j",
  async (options) => {
    await expect(dictionaryNormalizer(options as never)).rejects.toMatchObject({ code: "USAGE" });
  },
);

test("phrases match across the passages of a long text", async () => {
  const normalizer = await dictionaryNormalizer({ overrides: { "aa bb cc": "x" } });
  expect(normalizer.normalize("aa bb cc ".repeat(5000))).toBe("x ".repeat(5000));
});

test("an override matches in quotes, beside BBCode, and as a sign that runs into a word", async () => {
  const signed = await dictionaryNormalizer({ overrides: { cyl: "cylinder", "w/": "with" } });
  expect(signed.normalize("'CYL HEAD' [b]cyl[/b] w/ w/Sam w/cyl (w/) w/$5 w/o w/ab/cd")).toBe(
    "'CYLINDER HEAD' [b]cylinder[/b] with with Sam with cylinder (with) with $5 w/o w/ab/cd",
  );
});
