import type { PageData } from "../../../src/node/review/render-page.js";
import { type ReviewedModel, type ReviewList, reviewRows } from "../../../src/node/review/review-rows.js";
import { WordUses } from "../../../src/node/review/word-uses.js";
import type { Edit } from "../../../src/normalizer/edit.js";
import { ENGLISH } from "../../../src/text/language.js";

const TEXTS = [
  "CX says l/h door sticks",
  "cx called about l/h side mirror",
  "l/h side panel for cx",
  "told cx the l/h seat is in",
  "cx wants the lh door",
  "told cx",
  "blk seat, blk door",
  "blk of seats",
  "lhs temp high, bay 2",
  "temp low in B12, went 2 bay 2",
  "work shop check-in is asap",
  "crème’d door",
];

const LISTED = new Set(
  `says door sticks called about side mirror panel for told the seat seats is in wants temp high bay low went
   work shop check of`.split(/\s+/),
);

const READINGS: Record<string, Record<string, number>> = {
  cx: { customer: 0.9, cancel: 0.08, cox: 0.01 },
  temp: { temperature: 0.3, temporary: 0.2 },
  "work shop": { workshop: 0.3 },
};

/** Edits at each match of the patterns that are the keys of `rules`. */
export function editsOf(text: string, rules: Record<string, string>, confidence = 0.75): Edit[] {
  return Object.entries(rules).flatMap(([pattern, replacement]) =>
    Array.from(text.matchAll(new RegExp(`\\b${pattern}\\b`, "g")), ({ 0: original, index: start }) => ({
      start,
      end: start + original.length,
      original,
      replacement,
      kind: "spelling" as const,
      confidence,
    })),
  );
}

const RULES = {
  cx: "customer",
  CX: "Customer",
  "2(?= bay)": "to",
  "blk(?! of)": "black",
  "blk(?= of)": "block",
  asap: "as soon as possible",
};

export const FILED = new Map([["asap", ["as soon as possible"]]]);

export function modelOf(traits: Partial<ReviewedModel>): ReviewedModel {
  const blank = {
    isListed: () => false,
    isWord: () => false,
    language: ENGLISH,
    generalShare: () => 0.01,
    readings: () => [],
    isDoubted: () => false,
  };
  return { ...blank, answers: new Map(), keep: new Set(), ...traits };
}

/** The review of a few notes by a model that is small enough to follow by hand. */
export function sampleReview(answers = FILED, moreTexts: string[] = []): ReviewList {
  const uses = new WordUses((pair) => pair in READINGS);
  for (const text of [...TEXTS, ...moreTexts]) {
    uses.add(text, editsOf(text, RULES), editsOf(text, { "temp(?= high)": "temperature" }, 0.4));
  }
  const model = modelOf({
    isListed: (word) => LISTED.has(word),
    isWord: (word) => LISTED.has(word),
    readings: (word) =>
      Object.entries(READINGS[word] ?? {}).map(([target, confidence]) => ({ target, confidence })),
    isDoubted: (word) => word in READINGS,
    answers,
  });
  return reviewRows(uses, model);
}

export function samplePage(textId: string, answers = FILED, moreTexts: string[] = []): PageData {
  return { ...sampleReview(answers, moreTexts), title: "notes.csv", textId, answers: [...answers] };
}

/** A note for each of `count` made-up words: "zzaaa", "zzaab" and on. */
export function fillerTexts(count: number): string[] {
  const letter = (index: number): string => String.fromCharCode(97 + (Math.floor(index) % 26));
  return Array.from(
    { length: count },
    (_, n) => `the zz${[n / 676, n / 26, n].map(letter).join("")} is in the bay`,
  );
}
