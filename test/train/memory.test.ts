import { expect, test, vi } from "vitest";
import { readTrainingText } from "../../src/train/corpus/read-text.js";
import { planMemory } from "../../src/train/memory.js";
import type { Training } from "../../src/train/training.js";

vi.mock("../../src/train/memory.js", { spy: true });

test("more memory never affords less, and the least still affords a model", () => {
  const plans = [1, 2048, 3000, 4096, 2 ** 20].map((memory) =>
    Object.values(planMemory({ memory, dim: 100 })),
  );
  expect(Math.min(...plans[0])).toBeGreaterThan(1000);
  for (const [index, plan] of plans.slice(1).entries())
    expect(plan.filter((limit, at) => limit < plans[index][at])).toEqual([]);
});

test("the planned words' vectors fit, however long they are", () => {
  for (const minesWords of [true, false]) {
    const { words } = planMemory({ memory: 2048, dim: 4096 }, minesWords);
    expect(2 * words * 4096 * Float32Array.BYTES_PER_ELEMENT).toBeLessThan(2048 * 2 ** 20);
  }
});

test("reading keeps to the planned words, and to an even sample of the planned size", async () => {
  const settings = { memory: 2048, dim: 100, backend: "reference" as const };
  const plan = { ...planMemory(settings), words: 2, drillCharacters: 1000 };
  vi.mocked(planMemory).mockReturnValueOnce(plan);
  const lines = Array.from({ length: 1000 }, (_, index) => `a a a b b c ${String(index).padStart(3, "0")}`);
  const drillText = { clean: [], noisy: [], rare: [] };
  const warn = vi.fn();
  const corpus = await readTrainingText(
    { settings, stage: () => () => {}, warn } as unknown as Training,
    {
      corpus: [
        async function* () {
          yield lines;
        },
      ],
      clean: [],
    },
    { minCount: 1, drillText },
  );
  corpus.close();
  expect(["a", "b", "c"].map((word) => corpus.ids.has(word))).toEqual([true, true, false]);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/rarest words were left out.*--memory/)]]);
  // 66 lines of 15 characters fit, and every 16th makes 63.
  expect(drillText.noisy).toEqual(lines.filter((_, index) => index % 16 === 0));
});
