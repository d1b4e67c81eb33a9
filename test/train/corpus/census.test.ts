import { describe, expect, test } from "vitest";
import { BACKENDS, type BackendName } from "../../../src/backend.js";
import { Random } from "../../../src/random.js";
import { ALPHABET } from "../../../src/text/alphabet.js";
import { toBatch } from "../../../src/text/batch.js";
import { TALLIES } from "../../../src/train/corpus/census.js";
import { FIXED_KEYS } from "../../../src/train/corpus/corpus.js";
import { corpusKernels } from "../../../src/train/corpus/kernels.js";
import { randomText } from "../../support/random-text.js";

function takeCensus(
  backend: BackendName,
  noisy: string[],
  clean: string[] = [],
  listed: string[] = [],
  maxTypes = 1e6,
) {
  const census = corpusKernels(backend).census(ALPHABET, toBatch(FIXED_KEYS), toBatch(listed), maxTypes);
  const ids = [...census.read(toBatch(noisy), false), ...census.read(toBatch(clean), true)];
  const tallies = census.tallies();
  const words = Array.from({ length: tallies.length / TALLIES }, (_, id) => census.word(id));
  census.close();
  const rows = words.map(
    (word, id) => [word, tallies.subarray(id * TALLIES, (id + 1) * TALLIES).join(" ")] as const,
  );
  return { text: ids.map((id) => words[id]).join(" "), tallies: new Map(rows) };
}

describe.each(BACKENDS)("the %s census", (backend) => {
  test("counts uses, and case in mid-sentence where the line's case tells something", () => {
    const noisy = ["Bob met Bob at the BOB. Bob is a bob", "bob and bob", "ALL BOB HERE"];
    const { tallies } = takeCensus(backend, noisy, ["so is Bob"], ["bob", "is", "a", "the", "unused"]);
    // Noisy, clean, cased, capitalised, shouted, listed.
    expect(tallies.get("bob")).toBe("8 1 4 2 1 1");
    expect(tallies.get("met")).toBe("1 0 1 0 0 0");
    expect(tallies.get("unused")).toBe("0 0 0 0 0 1");
  });

  test("reads types past the limit as unknown", () => {
    expect(takeCensus(backend, ["a b c b d"], [], [], FIXED_KEYS.length + 2).text).toBe(
      "a b <unk> b <unk> </s>",
    );
  });

  test("drops lines with no word, and long ones with under a third listed", () => {
    const lines = ["", "?! @bob", "a a x x x x", "a y y y y y", "z z z z z, 10"];
    expect(takeCensus(backend, lines, [], ["a"]).text).toBe("a a x x x x </s> z z z z z , <num> </s>");
    expect(takeCensus(backend, lines).text).toContain("a y y y y y");
  });
});

test("the native tokenizer and census equal the reference on random Unicode", () => {
  const random = new Random(1);
  const lines = (count: number, oddness: number): string[] =>
    Array.from({ length: count }, () =>
      randomText(random, ["a", "it's", "__proto__", "w/", "é2"], random.below(14), oddness),
    );
  const [noisy, clean] = [lines(12_000, 0.7), lines(4000, 0.2)];
  const [native, reference] = BACKENDS.map((backend) => takeCensus(backend, noisy, clean, ["a", "it's"]));
  expect(native.text).toBe(reference.text);
  expect([...native.tallies].join("\n")).toBe([...reference.tallies].join("\n"));
});

test("the native table keeps every id as it grows", () => {
  const line = Array.from({ length: 100_000 }, (_, index) => `w${index}`).join(" ");
  const { text, tallies } = takeCensus("native", [line], [line]);
  expect(text === `${line} </s> ${line} </s>`).toBe(true);
  expect(tallies.size).toBe(FIXED_KEYS.length + 100_000);
});
