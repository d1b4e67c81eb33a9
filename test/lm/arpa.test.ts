import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { estimateNgrams } from "../../src/lm/estimate.js";
import { languageModelKernels } from "../../src/lm/kernels.js";
import { packLanguageModel } from "../../src/lm/pack.js";
import { toNats } from "../../src/model/cost.js";
import { type ArpaModel, readArpa } from "../../src/node/formats/read-arpa.js";
import { writeArpa } from "../../src/node/formats/write-arpa.js";
import { HAS_SAMPLES, largestGap, probability, samplePath, toIds, tokenProbabilities } from "./corpora.js";
import { scratchFiles } from "./scratch-files.js";

const save = scratchFiles();
const read = (text: Iterable<string>) => readArpa(save("model.arpa", text));

const SMALL = `\\data\\
ngram 1=5
ngram 2=2
ngram 3=2

\\1-grams:
-2\t<unk>
-99\t<s>\t-0.5
-1\t</s>
-0.5\t__proto__\t-0.25
-1.5\tno\u00A0break\t-0.125

\\2-grams:
-0.2\t<s> __proto__\t-0.1
-0.3\t__proto__ </s>

\\3-grams:
-0.05\t<s> __proto__ </s>
-0.07\tno\u00A0break __proto__ </s>

\\end\\
`;

describe("readArpa", () => {
  it("backs off as the format says, through a context that was pruned away too", async () => {
    const { words, ngrams } = await read(SMALL);
    const log = (history: number[], word: number) => Math.log10(probability(ngrams, history, word));
    expect(words).toEqual(["<unk>", "<s>", "</s>", "__proto__", "no\u00A0break"]);
    expect(log([1, 3], 4)).toBeCloseTo(-0.1 - 0.25 - 1.5, 6);
    expect(log([4], 3)).toBeCloseTo(-0.125 - 0.5, 6);
    expect(log([4, 3], 2)).toBeCloseTo(-0.07, 6);
  });

  it.each([
    ["CRLF and a byte-order mark", `\uFEFF${SMALL.replaceAll("\n", "\r\n")}`],
    ["spaces for tabs", SMALL.replaceAll("\t", "  ")],
    ["padded counts", SMALL.replaceAll(/ngram (\d)=/g, "ngram  $1=     ")],
    ["notes on top and no blank lines", `made by hand\n${SMALL.replaceAll("\n\n", "\n").trimEnd()}`],
    [
      "<UNK>, -inf and exponents",
      SMALL.replace("<unk>", "<UNK>").replace("-99", "-inf").replace("-0.05", "-5e-2"),
    ],
  ])("reads %s", async (_, text) => {
    expect(await read(text)).toEqual(await read(SMALL));
  });

  it("gives a missing <unk> the probability of the rarest word", async () => {
    const { ngrams } = await read(SMALL.replace("-2\t<unk>\n", "").replace("1=5", "1=4"));
    expect(probability(ngrams, [], 0)).toBe(probability(ngrams, [], 4));
  });

  it.each([
    ["-0.25", "-0,25", 'line 10: "-0,25" has a decimal comma'],
    ["-0.3", "nan", "line 15: expected a number"],
    ["-0.3", "0.3", "line 15: a log probability cannot be above 0"],
    ["2=2", "2=3", "line 17: found 2 of the 3 2-grams"],
    ["2=2", "2=1", "line 15: more than the 1 2-grams"],
    ["2=2", "2=99999999999", "line 3: more 2-grams than the limit"],
    ["3=2", "3=2\nngram 4=0\nngram 5=0\nngram 6=0", "line 7: the order is past the limit of 5"],
    ["\t__proto__ </s>", "\tother </s>", 'line 15: "other" is not among the 1-grams'],
    ["\t__proto__ </s>", "\t<s> __proto__", 'line 15: "<s> __proto__" is listed twice'],
    ["\t__proto__ </s>", "\t</s>", "line 15: expected a log probability, a 2-gram"],
    ["\\end\\", "", "cut short"],
    ["\\data\\", "", "model.arpa is not a language model in ARPA format"],
    ["\\data\\", "iARPA\n\\data\\", "compile-lm"],
  ])("refuses %j changed to %j", async (from, to, message) => {
    await expect(read(SMALL.replace(from, to))).rejects.toThrow(message);
  });
});

describe("writeArpa", () => {
  const { block, words } = toIds(["the constructor sat", "the cat sat down", "down the cat"]);

  it.each([1, 3, 5])("writes what reads back the same at order %i", async (order) => {
    const ngrams = estimateNgrams([block], { order, vocabularySize: words.length }, "reference");
    const back = await read(writeArpa(words, ngrams));
    expect(back.words).toEqual(words);
    expect(
      largestGap(tokenProbabilities(back.ngrams, block), tokenProbabilities(ngrams, block)),
    ).toBeLessThan(1e-6);
  });

  it("refuses a word with a space", () => {
    const ngrams = estimateNgrams([block], { order: 1, vocabularySize: words.length }, "reference");
    expect(() => [...writeArpa(words.with(3, "a b"), ngrams)]).toThrow('cannot hold the word "a b"');
  });
});

describe.skipIf(!HAS_SAMPLES)("other toolkits' files (skipped without the data folder)", () => {
  const linesOf = (name: string): string[] => readFileSync(samplePath(name), "utf8").trimEnd().split("\n");

  describe.each(BACKENDS)("on the %s backend", (backend) => {
    const expectKenLmScores = ({ words, ngrams }: ArpaModel): void => {
      const bytes = packLanguageModel(ngrams, { quantize: false });
      for (const [score, sentence] of linesOf("kenlm-scores.tsv").map((line) => line.split("\t"))) {
        const costs = languageModelKernels(backend).scoreTokens(bytes, toIds([sentence], words).block);
        expect(-toNats(costs.reduce((sum, cost) => sum + cost)) / Math.LN10).toBeCloseTo(Number(score), 3);
      }
    };

    it("gives KenLM's scores from its file", async () => {
      expectKenLmScores(await readArpa(samplePath("kenlm.arpa")));
    });

    it("gives KenLM's scores from its training text", () => {
      const { block, words } = toIds(linesOf("kenlm-train.txt"));
      expectKenLmScores({
        words,
        ngrams: estimateNgrams([block], { order: 3, vocabularySize: words.length }, backend),
      });
    });
  });

  it("reads IRSTLM's file", async () => {
    const { words, ngrams } = await readArpa(samplePath("irstlm.arpa"));
    expect(ngrams.levels.map((level) => level.words.length)).toEqual([1272, 3254, 3640]);
    const [score, trigram] = linesOf("irstlm.arpa").at(-3)?.split("\t") ?? [];
    const [first, second, third] = toIds([trigram], words).block;
    expect(Math.log10(probability(ngrams, [first, second], third))).toBeCloseTo(Number(score), 5);
  });
});
