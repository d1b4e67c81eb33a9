import { type ReviewList, reviewRows } from "../../../src/node/review/review-rows.js";
import { WordUses } from "../../../src/node/review/word-uses.js";
import type { Edit } from "../../../src/normalizer/edit.js";

const TEXTS = [
  "CX says l/h door sticks",
  "cx called about l/h side mirror",
  "l/h side panel for cx",
  "told cx the l/h seat is in",
  "cx wants the lh door",
  "told cx",
  "lhs temp high, bay 2",
  "temp low in B12, went 2 bay 2",
  "work shop check-in is asap",
];

const LISTED = new Set(
  `says door sticks called about side mirror panel for told the seat is in wants temp high bay low went work
   shop check`.split(/\s+/),
);

const READINGS = new Map([
  [
    "cx",
    [
      ["customer", 0.9],
      ["cancel", 0.08],
      ["cox", 0.01],
    ] as const,
  ],
  [
    "temp",
    [
      ["temperature", 0.3],
      ["temporary", 0.2],
    ] as const,
  ],
  ["work shop", [["workshop", 0.3]] as const],
]);

function editsOf(text: string): Edit[] {
  return Array.from(text.matchAll(/cx|2(?= bay)/gi), ({ 0: original, index }) => ({
    start: index,
    end: index + original.length,
    original,
    replacement: original === "2" ? "to" : original === "CX" ? "Customer" : "customer",
    kind: "spelling",
    confidence: 0.75,
  }));
}

export const OVERRIDES = new Map([["asap", "as soon as possible"]]);

/** The review of a few notes by a model that is small enough to follow by hand. */
export function sampleReview(): ReviewList {
  const uses = new WordUses((pair) => READINGS.has(pair));
  for (const text of TEXTS) uses.add(text, editsOf(text));
  return reviewRows(uses, {
    isListed: (word) => LISTED.has(word),
    readings: (word) =>
      [...(READINGS.get(word) ?? [])].map(([target, confidence]) => ({ target, confidence })),
    isDoubted: (word) => READINGS.has(word),
    answered: new Set(OVERRIDES.keys()),
  });
}
