import { describe, type Evidence } from "./describe.js";
import type { General } from "./general.js";
import { type Match, WordMatcher } from "./propose.js";
import type { Scorer } from "./score.js";
import { Understanding } from "./understanding.js";
import { sum, type Term, type Usage, usesOf } from "./usage.js";

/** Each round builds on the last: "con" is "conditioner", so "air con" is, so "a/c" is. */
export const ROUNDS = 3;
/** Other readings build on one with this share, if its form has so many uses, and one in so many words. */
const BUILT_ON = { share: 0.5, uses: 2, oneIn: 1_000_000 };
/** A reading with a smaller share is dropped. */
const LEAST_SHARE = 0.002;
const BATCH = 5000;

/** One thing that a form may stand for, and the chance that it does. */
export interface Reading extends Omit<Evidence, "features"> {
  share: number;
}

export interface Survey {
  usage: Usage;
  general: General;
  /** The words, and pairs of words, that may stand for others. */
  forms: readonly Term[];
  /** What some forms are known to mean already. */
  settled?: ReadonlyMap<string, string>;
}

/** The pairs of words that the corpus more often writes as one listed word. */
export function cutWords({ words, phrases }: Usage, general: General): Term[] {
  return [...phrases.values()].filter(({ key, uses }) => {
    const word = key.replace(" ", "");
    return uses > 1 && usesOf(words.get(word)) >= uses && general.has(word);
  });
}

/** A softmax over the readings and over keeping the form, which scores 0. Best first. */
function rank(evidence: readonly Evidence[], scorer: Pick<Scorer, "score">): Reading[] {
  const odds = evidence.map(({ features }) => Math.exp(scorer.score(features)));
  const total = 1 + sum(odds);
  return evidence
    .map(({ features: _, ...reading }, index) => ({ ...reading, share: odds[index] / total }))
    .filter(({ share }) => share >= LEAST_SHARE)
    .sort((a, b) => b.share - a.share);
}

/** A form's readings, where a target that may be shorthand itself passes that much of its share on to what it stands for. */
function followed(
  form: string,
  all: ReadonlyMap<string, Reading[]>,
  understanding: Understanding,
): Reading[] {
  const byTarget = new Map<string, Reading>();
  const add = (reading: Reading, target: string, share: number): void => {
    if (target === form || share < LEAST_SHARE || !understanding.isSpeltOut(target)) return;
    const known = byTarget.get(target);
    if (known) known.share += share;
    else byTarget.set(target, { ...reading, target, share });
  };
  for (const reading of all.get(form) ?? []) {
    const { target, share } = reading;
    if (!understanding.isSpeltOut(target)) {
      add(reading, understanding.meaningOf(target), share);
      continue;
    }
    const further = understanding.general.has(target) || target.includes(" ") ? [] : (all.get(target) ?? []);
    add(reading, target, share * (1 - sum(further.map((next) => next.share))));
    for (const next of further) add(reading, next.target, share * next.share);
  }
  return [...byTarget.values()].sort((a, b) => b.share - a.share);
}

/** What each form may stand for, and how likely that is. `observe` is shown the evidence, for fitting the scorer. */
export function readForms(
  { usage, general, forms, settled = new Map() }: Survey,
  scorer: Pick<Scorer, "score">,
  observe?: (form: Term, evidence: readonly Evidence[], round: number) => void,
): Map<string, Reading[]> {
  const least = Math.max(BUILT_ON.uses, usage.size / BUILT_ON.oneIn);
  const isCommon = ({ uses, key }: Term): boolean => uses >= least && !key.includes(" ");
  const [meanings, since] = [new Map(settled), new Map<string, number>()];
  const readings = new Map<string, Reading[]>();
  const matches = new Map<Term, Match[]>();
  let understanding = new Understanding(usage, general, new Map(meanings));
  const matcher = new WordMatcher(understanding);
  for (let round = 1; round <= ROUNDS; round++) {
    const around = usage.comparer(understanding.meaningOf);
    const open = round === ROUNDS ? forms : forms.filter(isCommon);
    for (let first = 0; first < open.length; first += BATCH) {
      const batch = new Map(open.slice(first, first + BATCH).map((form) => [form, around(form)]));
      const fresh = [...batch.keys()].filter((form) => !matches.has(form));
      const found = matcher.match(fresh, (form) => batch.get(form)?.peers ?? []);
      for (const [index, form] of fresh.entries()) matches.set(form, found[index]);
      for (const [form, surroundings] of batch) {
        const evidence = describe(form, matches.get(form) ?? [], surroundings, understanding);
        observe?.(form, evidence, round);
        readings.set(form.key, rank(evidence, scorer));
        if (round === ROUNDS) matches.delete(form);
      }
    }
    for (const { key } of forms.filter(isCommon)) {
      const best = readings.get(key)?.find(({ share }) => share >= BUILT_ON.share);
      if (!best) for (const known of [meanings, since]) known.delete(key);
      else if (meanings.get(key) !== best.target) {
        meanings.set(key, best.target);
        since.set(key, round);
      }
    }
    understanding = new Understanding(usage, general, new Map(meanings), new Map(since));
  }
  return new Map([...readings.keys()].map((form) => [form, followed(form, readings, understanding)]));
}
