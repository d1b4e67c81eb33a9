import { ArcFlag, Fact, Gloss, Listing, WordFlag } from "../../model/facts.js";
import { hasFlag, hasWordFlag, isTarget } from "../draft.js";
import type { General } from "../readings/general.js";
import { cutWords, readForms, type Survey } from "../readings/read-forms.js";
import type { Scorer } from "../readings/score.js";
import { type Term, termOf } from "../readings/usage.js";
import { hasDigit } from "../readings/word-forms.js";
import { cautious } from "./caution.js";
import type { DomainText } from "./domain-text.js";
import { APPLIED_SHARE, keptShare, type Sense, type Shorthand } from "./shorthand.js";

/** An everyday word is in use if the domain has it at this share of its general rate. */
const LEAST_RATE = 0.2;
/** A word can be missed only where it should have had so many uses, and a verdict needs so many such words. */
const DUE = { uses: 2, words: 10 };
const CONVERSATIONAL_SHARE = 0.7;
/** A word this many times commoner in the domain than in general, and a few uses more, has a meaning of its own there. */
const SPECIAL = { rate: 10, uses: 2 };
const SIGN_SHARE = 0.99;
const COMMON_WORDS = 100;
/** A listed word is taken at face value if it has fewer uses, is longer, or is commoner in nats. */
const SUSPECT = { uses: 2, length: 6, rarity: 8.5 };

/** The commonest words of the base's noisy text. */
export function everydayWords(general: General): string[] {
  return [...general.draft.entries]
    .filter(
      ([word, entry]) => entry.facts[Fact.Listing] === Listing.Word && isTarget(entry) && !hasDigit(word),
    )
    .sort(([, a], [, b]) => b.facts[Fact.Count] - a.facts[Fact.Count])
    .slice(0, COMMON_WORDS)
    .map(([word]) => word);
}

/**
 * Whether people write here as they talk, so that "u", "b4" and "idk" mean what they do in chat. They are taken to,
 * unless the text lacks many everyday words that it is long enough to have.
 */
export function isConversational(domain: DomainText, general: General): boolean {
  const expected = (word: string): number => general.rate(word) * domain.size;
  const due = everydayWords(general).filter((word) => expected(word) >= DUE.uses);
  const inUse = due.filter((word) => (domain.words.get(word)?.uses ?? 0) >= LEAST_RATE * expected(word));
  return due.length < DUE.words || inUse.length >= CONVERSATIONAL_SHARE * due.length;
}

function isSuspect({ key, uses }: Term, general: General): boolean {
  if (uses === 0 || !/\p{L}.*\p{L}/u.test(key) || hasDigit(key) || /'$|[-_]/.test(key)) return false;
  if (general.settings.language.prefixes.includes(key)) return false;
  if (!general.has(key)) return true;
  return uses >= SUSPECT.uses && key.length <= SUSPECT.length && general.rarity(key) >= SUSPECT.rarity;
}

/** Whether the base knows better than the domain can what to make of a word. */
function isLeftToBase(word: Term, domain: DomainText, general: General, isChat: boolean): boolean {
  const { key, uses, cleanUses } = word;
  if (hasDigit(key)) return true;
  if (cleanUses > 0 && !general.has(key)) return false;
  const entry = general.draft.entries.get(key);
  if (isChat && hasWordFlag(entry, WordFlag.Spared)) return true;
  const arcs = entry?.arcs ?? [];
  if (arcs.some((arc) => hasFlag(arc, ArcFlag.Usual) && arc.target.replaceAll("'", "") === key)) return true;
  // A glossary's readings were written for conversation, and the ranker has learnt when each holds.
  if (isChat && entry?.facts[Fact.Gloss] === Gloss.Readings) return true;
  const isSpecial = uses - SPECIAL.uses > SPECIAL.rate * general.rate(key) * domain.size;
  return isChat && !(isSpecial && isSuspect(word, general));
}

/** The forms of a domain that may stand for others. `known` holds those whose senses are not in question. */
export function surveyDomain(domain: DomainText, general: General, known: Shorthand): Survey {
  const settled = new Map<string, string>();
  for (const [form, [best]] of known)
    if (!best || best.share > APPLIED_SHARE) settled.set(form, best?.target ?? form);
  const words = [...domain.words.values()].filter((word) => isSuspect(word, general));
  const forms = [...words, ...cutWords(domain, general)].filter(({ key }) => !known.has(key));
  return { usage: domain, general, forms, settled };
}

export function signsOf({ settings }: General): Shorthand {
  return new Map(
    Object.entries(settings.language.signs).map(([sign, target]) => [sign, [{ target, share: SIGN_SHARE }]]),
  );
}

/**
 * Judges each word of the domain that is not left to the base. Other readings build on the user's answers, and on
 * what an earlier adaptation found. A form with no senses is never changed.
 */
export function learnShorthand(
  domain: DomainText,
  general: General,
  isChat: boolean,
  { answers, earlier, scorer }: { answers: Shorthand; earlier: Shorthand; scorer: Scorer },
): Shorthand {
  const settled: Shorthand = new Map([...(isChat ? [] : signsOf(general)), ...answers]);
  const words = [...domain.words.values()].filter((word) => !isLeftToBase(word, domain, general, isChat));
  const shorthand: Shorthand = new Map(words.map(({ key }) => [key, []]));
  const unseen = [...earlier].filter(([form]) => !domain.words.has(form));
  const survey = surveyDomain(domain, general, new Map([...unseen, ...settled]));
  const forms = survey.forms.filter(({ key }) => shorthand.has(key) || (key.includes(" ") && !isChat));
  for (const [form, readings] of readForms({ ...survey, forms }, scorer))
    shorthand.set(form, cautious(termOf(domain, form) as Term, readings, domain, general));
  // New text overturns what was learnt before only where it is surer.
  const sureness = (senses: readonly Sense[] = []): number => senses[0]?.share ?? 0;
  for (const [form, senses] of earlier) {
    const isSpelt = domain.words.get(form)?.cleanUses && keptShare(shorthand.get(form) ?? []) > APPLIED_SHARE;
    if (!isSpelt && sureness(senses) > sureness(shorthand.get(form))) shorthand.set(form, senses);
  }
  for (const [form, senses] of settled) shorthand.set(form, senses);
  return shorthand;
}

/** The senses of forms such as "w/sugr", which the decoder reads whole, from those of their words. */
export function* readGlued(domain: DomainText, shorthand: Shorthand): Iterable<[string, Sense[]]> {
  const applied = (word: string): Sense | undefined =>
    shorthand.get(word)?.find(({ share }) => share >= APPLIED_SHARE);
  for (const [form, [head, tail]] of domain.glued) {
    // The form holds its second word, which may be a name.
    if (!tail.match(/\p{L}+/gu)?.every((word) => domain.isShared(word) || applied(word))) continue;
    const sense = applied(head);
    const rest = tail.replace(/\p{L}+/gu, (word) => applied(word)?.target ?? word);
    if (sense) yield [form, [{ target: `${sense.target} ${rest}`, share: sense.share }]];
  }
}
