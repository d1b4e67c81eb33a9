import { ArcFlag } from "../../model/facts.js";
import { hasFlag } from "../draft.js";
import type { DomainText, DomainWord } from "./domain-text.js";
import type { General } from "./general.js";
import { isSuspect, readWords } from "./read-words.js";
import { APPLIED_SHARE, keptShare, type Sense, type Shorthand } from "./shorthand.js";
import { hasDigit } from "./word-forms.js";

/** An everyday word is in use if the domain has it at this share of its general rate. */
const LEAST_RATE = 0.2;
/** A word can be missed only where it should have had so many uses, and a verdict needs so many such words. */
const DUE = { uses: 2, words: 10 };
const CONVERSATIONAL_SHARE = 0.7;
/** A word this many times commoner in the domain than in general, and a few uses more, has a meaning of its own there. */
const SPECIAL = { rate: 10, uses: 2 };
const SIGN_SHARE = 0.99;
const LEAST_MERGE = { uses: 2, letters: 3 };
const MERGE_SHARE = 0.1;

/**
 * Whether people write here as they talk, so that "u", "b4" and "idk" mean what they do in chat. They are taken to,
 * unless the text lacks many everyday words that it is long enough to have.
 */
export function isConversational(domain: DomainText, general: General): boolean {
  const expected = (word: string): number => general.rate(word) * domain.size;
  const due = general.common.filter((word) => expected(word) >= DUE.uses);
  const inUse = due.filter(
    (word) => (domain.words.get(word)?.places.length ?? 0) >= LEAST_RATE * expected(word),
  );
  return due.length < DUE.words || inUse.length >= CONVERSATIONAL_SHARE * due.length;
}

/** Whether the base knows better than the domain can what to make of a word. */
function isLeftToBase(word: DomainWord, domain: DomainText, general: General, isChat: boolean): boolean {
  const { key, places, cleanPlaces } = word;
  if (hasDigit(key)) return true;
  if (cleanPlaces.length > 0 && !general.has(key)) return false;
  const arcs = general.draft.entries.get(key)?.arcs ?? [];
  if (arcs.some((arc) => hasFlag(arc, ArcFlag.Usual) && arc.target.replaceAll("'", "") === key)) return true;
  if (!isChat) return false;
  return (
    places.length - SPECIAL.uses <= SPECIAL.rate * general.rate(key) * domain.size ||
    !isSuspect(word, general)
  );
}

/**
 * Judges each word of the domain that is not left to the base. `settled` holds the user's answers and what an
 * earlier adaptation found; other readings build on those. A form with no senses is never changed.
 */
export function learnShorthand(
  domain: DomainText,
  general: General,
  isChat: boolean,
  { answers, earlier }: { answers: Shorthand; earlier: Shorthand },
): Shorthand {
  const signs = Object.entries(isChat ? {} : general.settings.language.signs);
  const settled: Shorthand = new Map([
    ...signs.map(([sign, target]): [string, Sense[]] => [sign, [{ target, share: SIGN_SHARE }]]),
    ...answers,
  ]);
  const words = [...domain.words.values()].filter((word) => !isLeftToBase(word, domain, general, isChat));
  const suspects = words.filter((word) => isSuspect(word, general) && !settled.has(word.key));
  const meanings = new Map<string, string>();
  for (const [form, senses] of [...[...earlier].filter(([form]) => !domain.words.has(form)), ...settled]) {
    if (senses.length === 0) meanings.set(form, form);
    else if (senses[0].share > APPLIED_SHARE) meanings.set(form, senses[0].target);
  }
  const shorthand: Shorthand = new Map(words.map(({ key }) => [key, []]));
  for (const each of [readWords(suspects, domain, general, meanings), proposeMerges(domain, general)])
    for (const [form, senses] of each) shorthand.set(form, senses);
  // New text overturns what was learnt before only where it is surer.
  const sureness = (senses: readonly Sense[] = []): number => senses[0]?.share ?? 0;
  for (const [form, senses] of earlier) {
    const isSpelt =
      (domain.words.get(form)?.cleanPlaces.length ?? 0) > 0 &&
      keptShare(shorthand.get(form) ?? []) > APPLIED_SHARE;
    if (!isSpelt && sureness(senses) > sureness(shorthand.get(form))) shorthand.set(form, senses);
  }
  for (const [form, senses] of settled) shorthand.set(form, senses);
  return shorthand;
}

/**
 * Pairs of words that the domain more often writes as one. Raw text cannot tell "work shop" from "shut down", so
 * these are only offered for review.
 */
function* proposeMerges(domain: DomainText, general: General): Iterable<[string, Sense[]]> {
  for (const { key, tokens, places } of domain.phrases.values()) {
    const target = key.replace(" ", "");
    if (tokens !== 2 || places.length < LEAST_MERGE.uses || domain.uses(target) < places.length) continue;
    if (general.has(target) && key.split(" ").every((part) => part.length >= LEAST_MERGE.letters))
      yield [key, [{ target, share: MERGE_SHARE }]];
  }
}

/** The senses of forms such as "w/sugr", which the decoder reads whole, from those of their words. */
export function* readGlued({ glued }: DomainText, shorthand: Shorthand): Iterable<[string, Sense[]]> {
  const applied = (word: string): Sense | undefined =>
    shorthand.get(word)?.find(({ share }) => share >= APPLIED_SHARE);
  for (const [form, [head, tail]] of glued) {
    const sense = applied(head);
    const rest = tail.replace(/\p{L}+/gu, (word) => applied(word)?.target ?? word);
    if (sense) yield [form, [{ target: `${sense.target} ${rest}`, share: sense.share }]];
  }
}
