import { matchWords } from "./candidates.js";
import type { DomainText, DomainWord } from "./domain-text.js";
import { type Evidence, Survey } from "./evidence.js";
import type { General } from "./general.js";
import { scoreOf } from "./score.js";
import { APPLIED_SHARE, type Sense } from "./shorthand.js";
import { Understanding } from "./understanding.js";
import { hasDigit } from "./word-forms.js";

/** Each round builds on the last: "con" is "conditioner", so "air con" is, so "a/c" is. */
export const ROUNDS = 4;
/** A form whose best sense has a share beyond these waits for the last round. */
const OPEN = { least: 0.05, most: 0.95 };
const MOST_SENSES = 6;
/** A rarer form is not built upon, and if listed is not doubted. */
const LEAST_USES = 2;
/** A listed word that is longer, or commoner in nats, is taken at face value. */
const SUSPECT = { length: 6, rarity: 8.5 };

export function isSuspect({ key, places }: DomainWord, general: General): boolean {
  if (places.length === 0 || !/\p{L}.*\p{L}/u.test(key) || hasDigit(key) || /'$|[-_]/.test(key)) return false;
  if (general.settings.language.prefixes.includes(key)) return false;
  if (!general.has(key)) return true;
  return places.length >= LEAST_USES && key.length <= SUSPECT.length && general.rarity(key) >= SUSPECT.rarity;
}

/** A softmax over the targets, each by all its evidence, and over keeping the form, which scores 0. Best first. */
function rank(evidence: readonly Evidence[]): Sense[] {
  const odds = new Map<string, number>();
  for (const { target, features } of evidence)
    odds.set(target, (odds.get(target) ?? 0) + Math.exp(scoreOf(features)));
  const total = [...odds.values()].reduce((sum, each) => sum + each, 1);
  return [...odds]
    .map(([target, each]) => ({ target, share: each / total }))
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_SENSES);
}

/**
 * What each suspect may stand for, and how likely that is. `settled` forms have a meaning already, which others
 * may build on. `observe` is shown each round's evidence, for fitting the weights.
 */
export function readWords(
  suspects: readonly DomainWord[],
  domain: DomainText,
  general: General,
  settled: ReadonlyMap<string, string>,
  observe?: (word: DomainWord, evidence: readonly Evidence[], round: number) => void,
): Map<string, Sense[]> {
  const matches = matchWords(
    suspects.map(({ key }) => key),
    new Understanding(domain, general, settled),
  );
  const senses = new Map<string, Sense[]>();
  const [meanings, since] = [new Map(settled), new Map<string, number>()];
  const isOpen = ({ key, places }: DomainWord, round: number): boolean => {
    // A sure guess is looked at again while there is still a round in which to mend what rested on it.
    if (round === ROUNDS - 1 && meanings.has(key)) return true;
    // With no candidate so far, it may yet be a variant of what the last round understood.
    const share = senses.get(key)?.[0]?.share ?? APPLIED_SHARE;
    return places.length >= LEAST_USES && share < OPEN.most && (share > OPEN.least || !general.has(key));
  };
  for (let round = 1; round <= ROUNDS; round++) {
    const survey = new Survey(new Understanding(domain, general, meanings, since), matches);
    for (const word of round === ROUNDS ? suspects : suspects.filter((each) => isOpen(each, round))) {
      const evidence = survey.evidenceOn(word);
      observe?.(word, evidence, round);
      senses.set(word.key, rank(evidence));
    }
    for (const [form, [best]] of senses) {
      if (!best || best.share < APPLIED_SHARE) for (const known of [meanings, since]) known.delete(form);
      else if (meanings.get(form) !== best.target) {
        meanings.set(form, best.target);
        since.set(form, round);
      }
    }
  }
  // The last round may have found that a target is shorthand itself.
  const understanding = new Understanding(domain, general, meanings);
  for (const [form, ranked] of senses) {
    const shares = new Map<string, number>();
    for (const { target, share } of ranked) {
      const meaning = understanding.meaningOf(target);
      if (meaning !== form && understanding.isSpeltOut(meaning))
        shares.set(meaning, (shares.get(meaning) ?? 0) + share);
    }
    senses.set(
      form,
      [...shares]
        .map(([target, share]) => ({ target: domain.joined(target), share }))
        .sort((a, b) => b.share - a.share),
    );
  }
  return senses;
}
