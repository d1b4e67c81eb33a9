import { afterEach, describe, expect, test, vi } from "vitest";
import { BACKENDS } from "../../../src/backend.js";
import { SENTENCE_END as END, type TokenBlocks } from "../../../src/model/word-ids.js";
import { Random } from "../../../src/random.js";
import {
  countWords,
  sampleBlocks,
  splitSentences,
  withoutSentences,
} from "../../../src/train/corpus/blocks.js";
import { FIRST_WORD, readCorpus } from "../../../src/train/corpus/corpus.js";
import { TokenStore } from "../../../src/train/corpus/token-store.js";
import { scratch } from "../../support/scratch.js";

const file = scratch();
const flat = (blocks: TokenBlocks): number[] => [...blocks].flatMap((block) => [...block]);

describe.each(BACKENDS)("on the %s backend, a corpus", (backend) => {
  const options = { minCount: 2, memoryBytes: 1e6, backend };

  test("numbers words by frequency, and reads rare unlisted ones as unknown", async () => {
    const corpus = await readCorpus([["b a, rare b"], ["listed B"]], [["a b."]], {
      ...options,
      listed: ["listed", "absent"],
    });
    const spell = (blocks: TokenBlocks): string =>
      flat(blocks)
        .map((id) => corpus.words[id])
        .join(" ");
    expect(corpus.words.slice(FIRST_WORD)).toEqual(["b", "a", "listed"]);
    expect(spell(corpus.noisy)).toBe("b a , <unk> b </s> listed b </s>");
    expect(spell(corpus.clean)).toBe("a b . </s>");
    expect(corpus).toMatchObject({ noisyWords: 6, cleanWords: 2 });
    expect(corpus.usage[FIRST_WORD]).toMatchObject({ noisy: 3, clean: 1 });
  });

  test("has one word for both normal forms and both apostrophes", async () => {
    const corpus = await readCorpus([["caf\u00e9's CAFE\u0301’S"]], [], options);
    expect(corpus.words.slice(FIRST_WORD)).toEqual(["caf\u00e9's"]);
  });

  test("reads a line of a million marks, which normalizing whole would sort for an hour", async () => {
    const corpus = await readCorpus([[`so so a${"\u0301\u0323".repeat(5e5)}`]], [], options);
    expect(corpus.noisyWords).toBe(2);
  });
});

describe("a token store", () => {
  afterEach(() => vi.unstubAllEnvs());

  function filled(memoryBytes: number): TokenStore {
    const store = new TokenStore(memoryBytes);
    const random = new Random(1);
    for (let part = 0; part < 30; part++)
      store.add(new Uint32Array(random.below(80_000)).map(() => random.next()));
    return store;
  }
  const bytesOf = (store: TokenStore): Buffer =>
    Buffer.concat(Array.from(store, (block) => new Uint8Array(block.buffer)));

  test.each([0, 2.5e6])("gives the same ids on every pass with %i bytes of memory", (memoryBytes) => {
    const [whole, spilled] = [bytesOf(filled(Infinity)), filled(memoryBytes)];
    expect(whole.length).toBeGreaterThan(4e6);
    expect([bytesOf(spilled).equals(whole), bytesOf(spilled).equals(whole)]).toEqual([true, true]);
    spilled.close();
  });

  test("names the folder that it cannot spill to", () => {
    vi.stubEnv("TMPDIR", file("absent"));
    expect(() => filled(0)).toThrow(/cannot write a temporary file in .*absent/);
  });
});

test("views of blocks keep sentences whole", () => {
  const blocks = [Uint32Array.of(3, END, 4, 5, END, 6, END), Uint32Array.of(5, END, END)];
  expect(flat(withoutSentences(blocks, Uint8Array.of(0, 0, 0, 0, 0, 1)))).toEqual([3, END, 6, END, END]);
  expect(splitSentences(blocks, 2).map(flat)).toEqual([
    [3, END, 6, END, 5, END],
    [4, 5, END, END],
  ]);
  expect(flat(sampleBlocks(blocks, 2))).toEqual([...blocks[0]]);
  expect([...countWords(blocks, 7)]).toEqual([0, 0, 5, 1, 1, 2, 1]);
});
