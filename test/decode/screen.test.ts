import { describe, expect, test } from "vitest";
import { openDecoder } from "../../src/decode/open-decoder.js";
import { LanguageModel } from "../../src/lm/language-model.js";
import { toCost, toNats } from "../../src/model/cost.js";
import { ArcFlag, Evidence } from "../../src/model/facts.js";
import { Setting } from "../../src/model/settings.js";
import { DECODERS } from "../support/backends.js";
import {
  type ArcRow,
  addLanguageModel,
  arcOf,
  DEFAULTS,
  decodingOn,
  draftOf,
  idsOf,
  modelOf,
} from "./drafts.js";

const PRIOR = -1;
const LINES = [
  "so then we left",
  "and then we ate",
  "and then it fell",
  "more than that",
  "less than it",
  "far more than that",
  "no more than that",
  "more than we",
];

function draftWith(width: number) {
  const draft = draftOf([["then", "than", PRIOR]]);
  addLanguageModel(draft, [...LINES, ...LINES.slice(1)], 2);
  Object.assign(draft.settings.values, {
    [Setting.Doubt]: toCost(2),
    [Setting.Close]: toCost(2 * width - 2),
  });
  return draft;
}

/** How much the bigrams prefer "than" to "then" between two words, beyond what they do anywhere. In nats. */
function gainBetween(before: string, after: string): number {
  const draft = draftWith(1);
  const lm = new LanguageModel(draft.tables.lm as Uint8Array);
  const [kept, meant] = ["then", "than"].map((word) => {
    const ids = idsOf(draft, [before, word, after]);
    const [, second, third] = lm.score(Uint32Array.from(ids));
    return second + third - lm.unigramCost(ids[1]);
  });
  return toNats(kept - meant);
}

describe.each(DECODERS)("the %s decoder", (backend) => {
  const { rewrites, output } = decodingOn(backend);

  test("drops a reading that its bigrams leave behind by more than the mean of the two beams", () => {
    const behind = -(PRIOR + gainBetween("and", "we"));
    expect(behind).toBeGreaterThan(2.5);
    const found = [behind + 0.1, behind - 0.1].map(
      (width) => rewrites(draftWith(width), "and then we", { minConfidence: 0 }).length,
    );
    expect(found).toEqual([1, 0]);
  });

  test("lets no gate drop a reading that a glossary gives a tenth of its form's uses", () => {
    const targetsAt = (share: number): string[] => {
      // "than" is behind four rivals and behind keeping, by more than any gate or the lattice's beam allows.
      const rivals = ["so", "we", "it", "no"].map((target): ArcRow => ["then", target, 5]);
      const draft = draftOf([["then", "than", -20], ...rivals, ["ate", "at", -20]]);
      addLanguageModel(draft, LINES, 2);
      Object.assign(draft.settings.values, { [Setting.Doubt]: toCost(7), [Setting.Close]: toCost(4) });
      for (const form of ["then", "ate"]) arcOf(draft, form).evidence[Evidence.GlossShare] = share;
      const decoder = openDecoder(modelOf(draft), backend, 1);
      const { readings } = decoder.read("and then we ate", DEFAULTS);
      decoder.close();
      return readings.map(({ target }) => target).filter((target) => ["than", "at"].includes(target));
    };
    expect([targetsAt(10), targetsAt(9)]).toEqual([["than", "at"], []]);
  });

  test("never drops a form's usual reading", () => {
    const draft = draftWith(1.25);
    arcOf(draft, "then").evidence[Evidence.Flags] |= ArcFlag.Usual;
    expect(rewrites(draft, "and then we", { minConfidence: 0 })).toMatchObject([{ target: "than" }]);
  });

  test("keeps one that they call for", () => {
    expect(output(draftWith(1.5), "more then that")).toBe("more than that");
  });
});
