import { expect, it } from "vitest";
import { sampleTexts } from "../../../src/node/records/sample-texts.js";
import { scratch } from "../../support/scratch.js";

const lines = Array.from({ length: 20_000 }, (_, index) => String(index).padStart(5, "0"));
const path = scratch()("notes.txt", `${lines.join("\n")}\n\n`);

it("takes all of a small corpus", async () => {
  expect(await sampleTexts([path], {})).toEqual({ texts: lines, total: lines.length });
});

it("draws evenly from a large one, within the limit", async () => {
  const { texts, total } = await sampleTexts([path], {}, 10_000);
  expect(total).toBe(lines.length);
  expect(texts.length).toBeGreaterThan(1700);
  expect(texts.length).toBeLessThanOrEqual(2000);
  expect(texts.filter((text) => text < "10000").length / texts.length).toBeCloseTo(0.5, 1);
});
