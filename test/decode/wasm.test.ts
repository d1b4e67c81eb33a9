// What only the wasm backend can get wrong. The suites that run on every backend test its results.
import { afterEach, describe, expect, test, vi } from "vitest";
import { decodeKernels } from "../../src/decode/kernels.js";
import { openDecoder } from "../../src/decode/open-decoder.js";
import { explain, loadNormalizer } from "../../src/index.js";
import { Fact } from "../../src/model/facts.js";
import { Random } from "../../src/random.js";
import { ALPHABET } from "../../src/text/alphabet.js";
import { HAS_WASM } from "../support/backends.js";
import { randomText } from "../support/random-text.js";
import { DEFAULTS, decode, draftOf, modelOf, packDraft } from "./drafts.js";

const draft = draftOf([["u", "you", 6]]);
// A long run of rarer words would be taken for another language.
for (const { facts } of draft.entries.values()) facts[Fact.Rarity] = 1;
const model = modelOf(draft);
const PAGE = 65_536;

/** The memory of each instance that is made from now on. */
function watchMemories(): WebAssembly.Memory[] {
  const memories = [];
  const { Instance } = WebAssembly;
  vi.spyOn(WebAssembly, "Instance").mockImplementation(function watched(module, imports) {
    const instance = new Instance(module, imports);
    memories.push(instance.exports.memory);
    return instance;
  });
  return memories;
}

/** Grows a memory behind the allocator's back, until it has only `spare` bytes left of its 4 GB. */
function crowd(memory: WebAssembly.Memory, spare: number): void {
  memory.grow((2 ** 32 - spare - memory.buffer.byteLength) / PAGE);
}

afterEach(() => vi.restoreAllMocks());

describe.skipIf(!HAS_WASM)("the wasm backend", () => {
  test("reads on after its memory has grown, in the middle of a batch too", async () => {
    const memories = watchMemories();
    const decoder = openDecoder(model, "wasm", 1);
    const texts = ["so u. ".repeat(10_000), "u", "u, ".repeat(100_000)];
    const batch = decoder.decodeAsync([texts[0]], DEFAULTS);
    const before = memories[0].buffer.byteLength;
    const calls = [texts[2], texts[1]].map((text) => decoder.decode(text, DEFAULTS));
    expect(memories[0].buffer.byteLength).toBeGreaterThan(2 * before);
    expect([...(await batch), calls[1], calls[0]]).toEqual(decode(model, "native", texts));
    expect([memories.length, calls[0].length]).toEqual([1, 100_000]);
  });

  test("gives back the memory of a very long text", () => {
    const memories = watchMemories();
    const decoder = openDecoder(model, "wasm", 1);
    expect(decoder.decode(`${"x".repeat(4e6)} u`, DEFAULTS).length).toBe(1);
    expect(decoder.decode("u", DEFAULTS).length).toBe(1);
    const [spent, fresh] = memories.map(({ buffer }) => buffer.byteLength);
    expect(spent - fresh).toBeGreaterThan(8e6);
  });

  test("reads addresses past 2 GB", () => {
    const memories = watchMemories();
    const decoder = openDecoder(model, "wasm", 1);
    crowd(memories[0], 2 ** 30);
    const text = "u, ".repeat(100_000);
    expect(decoder.decode(text, DEFAULTS).filter(({ start }, at) => start === 3 * at).length).toBe(100_000);
    expect(memories[0].buffer.byteLength).toBeGreaterThan(3 * 2 ** 30);
  });

  test("says when memory runs out, and then works again", async () => {
    const memories = watchMemories();
    const decoder = openDecoder(model, "wasm", 1);
    const text = "u, ".repeat(100_000);
    crowd(memories[0], 2 * PAGE);
    expect(() => decoder.decode(text, DEFAULTS)).toThrow(expect.objectContaining({ code: "LIMIT" }));
    expect(decoder.decode("u", DEFAULTS).length).toBe(1);
    crowd(memories[1], 2 * PAGE);
    await expect(decoder.decodeAsync([text], DEFAULTS)).rejects.toMatchObject({ code: "LIMIT" });
    expect(decoder.decode(text, DEFAULTS).length).toBe(100_000);
  });

  test("refuses one damaged model after another, with no harm to an open one", () => {
    const decoder = openDecoder(model, "wasm", 1);
    const damaged = { ...packDraft(draft), lexicon: new Uint8Array(64).fill(255) };
    for (let round = 0; round < 300; round++) {
      expect(() => decodeKernels("wasm").batchDecoder(damaged, ALPHABET, 1)).toThrow("lexicon is damaged");
    }
    expect(decoder.decode("u", DEFAULTS).length).toBe(1);
  });

  test("gives the native results for each call's options, in batches and in explanations", async () => {
    const [native, wasm] = await Promise.all([
      loadNormalizer({ backend: "native" }),
      loadNormalizer({ backend: "wasm" }),
    ]);
    expect(wasm.backend).toBe("wasm");
    const random = new Random(1);
    const words = "c u tmrw idk wtf i lost my fne thnks alot wit the pakage to morrow then".split(" ");
    const texts = Array.from({ length: 100 }, () => randomText(random, words, random.below(12), 0.1));
    for (const options of [
      { minConfidence: 0.1, suggestions: 5 },
      { skip: ["acronym", "split"], keep: ["u"], overrides: { fne: "fine" } },
      { format: "markdown", swearing: false },
      { format: "html" },
    ] as const) {
      const expected = await native.analyzeBatch(texts, options);
      expect(expected.flatMap(({ edits }) => edits).length).toBeGreaterThan(20);
      expect(await wasm.analyzeBatch(texts, options)).toEqual(expected);
      expect(texts.map((text) => wasm.analyze(text, options))).toEqual(expected);
    }
    for (const text of texts.slice(0, 5))
      expect(await explain(wasm, text)).toEqual(await explain(native, text));
  });
});
