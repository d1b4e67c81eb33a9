import { expect, test, vi } from "vitest";
import { Part, partOfLine } from "../../src/train/corpus/held-out.js";
import { readTrainingText } from "../../src/train/corpus/read-text.js";
import { setAside } from "../../src/train/corpus/set-aside.js";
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

const settings = { memory: 2048, dim: 100, backend: "reference" as const };
const lines = Array.from({ length: 20_000 }, (_, index) => `a a a b b c ${String(index).padStart(5, "0")}`);
async function* text() {
  yield lines;
}

test("reading keeps to the planned words", async () => {
  const plan = { ...planMemory(settings), words: 2 };
  vi.mocked(planMemory).mockReturnValueOnce(plan);
  const warn = vi.fn();
  const corpus = await readTrainingText(
    { settings, stage: () => () => {}, warn } as unknown as Training,
    { corpus: [text], clean: [] },
    { minCount: 1 },
  );
  corpus.close();
  expect(["a", "b", "c"].map((word) => corpus.ids.has(word))).toEqual([true, true, false]);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/rarest words were left out.*--memory/)]]);
});

test("the text that is set aside is an even sample of the planned size", async () => {
  const plan = { ...planMemory(settings), setAsideCharacters: 1000 };
  vi.mocked(planMemory).mockReturnValueOnce(plan);
  const held = lines.filter((_, index) => partOfLine(index) === Part.Ranker);
  // Of 800 lines of 17 characters, 58 fit, and every 16th makes 50.
  expect(await setAside([text], settings)).toEqual(held.filter((_, index) => index % 16 === 0));
});
