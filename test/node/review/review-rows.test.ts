import { expect, it } from "vitest";
import { sampleReview } from "./sample-review.js";

const { rows, doubtfulUses } = sampleReview();

it("lists pairs, unknown words and suspects by frequency, without ids or answered words", () => {
  expect(rows.map(({ original, status, count }) => [original, status, count])).toEqual([
    ["cx", "learnt", 6],
    ["l/h", "unknown", 4],
    ["temp", "suspect", 2],
    ["2", "sometimes", 1],
    ["lh", "unknown", 1],
    ["lhs", "unknown", 1],
    ["work shop", "suspect", 1],
  ]);
  expect(doubtfulUses).toBe(16);
  expect(rows.map(({ covered }) => covered * 16)).toEqual([6, 10, 12, 13, 14, 15, 16]);
});

it("puts what the model did before what else it knows", () => {
  expect(rows[0].suggestions).toEqual([
    { target: "customer", confidence: 0.75 },
    { target: "cancel", confidence: 0.08 },
  ]);
});

it("shows the uses that were changed", () => {
  expect(rows[3].examples).toEqual([{ before: "temp low in B12, went ", word: "2", after: " bay 2" }]);
});
