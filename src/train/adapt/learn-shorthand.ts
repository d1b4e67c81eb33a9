import type { Reading } from "../../decode/readings.js";
import type { Language } from "../../text/language.js";
import { BaseSupport } from "./base-support.js";
import { proposeMerges, readByParts } from "./compounds.js";
import { hasDigit, LEAST_JARGON_USES } from "./domain-text.js";
import { prepareSources, type Sources } from "./evidence.js";
import { readWords } from "./read-words.js";
import {
  appliedReading,
  byConfidence,
  type GeneralKnowledge,
  readingOf,
  type Shorthand,
} from "./shorthand.js";

const SIGN_CONFIDENCE = 0.97;
const AGREEMENT_GAIN = 2;

/**
 * Learns a domain's shorthand from its raw text. `known` holds the user's own answers by token key; other
 * readings build on them, and one that equals its key marks a word to keep.
 */
export function learnShorthand(
  texts: readonly string[],
  general: GeneralKnowledge,
  known: ReadonlyMap<string, string>,
  language: Language,
): Shorthand {
  const sources = prepareSources(texts, general, language);
  const support = new BaseSupport(sources);
  const signs = Object.entries(language.signs);
  const shorthand: Shorthand = {
    readings: readWords(sources, new Map([...signs, ...known])),
    jargon: new Set(),
    unsupported: new Set(),
    isConversational: support.isConversational,
  };
  const { readings, jargon } = shorthand;
  const leftToBase = reconcileWithBase(shorthand, support, sources);

  for (const [sign, word] of signs) readings.set(sign, [readingOf(sign, word, SIGN_CONFIDENCE)]);
  for (const [phrase, merge] of proposeMerges(sources)) readings.set(phrase, merge);
  for (const [original, target] of known) {
    if (original !== target) readings.set(original, [readingOf(original, target, 1)]);
    else {
      readings.delete(original);
      jargon.add(original);
    }
  }
  for (const { key, places } of sources.domain.words.values()) {
    if (known.has(key) || leftToBase.has(key) || general.isListed(key) || appliedReading(readings.get(key)))
      continue;
    const byParts = readByParts(key, readings);
    if (byParts) readings.set(key, [byParts]);
    else if (places.length >= LEAST_JARGON_USES && !hasDigit(key)) jargon.add(key);
  }
  return shorthand;
}

/** Settles, for each word that the base would change, whose reading holds. Returns those where the base's does. */
function reconcileWithBase(
  { readings, unsupported }: Shorthand,
  support: BaseSupport,
  sources: Sources,
): Set<string> {
  const leftToBase = new Set<string>();
  for (const word of sources.domain.words.values()) {
    const { key } = word;
    const general = sources.general.readings(key);
    if (general.length === 0) continue;
    const isSure = appliedReading(general) !== undefined;
    const own = readings.get(key);
    if (own && isSure && support.isOrdinary(word)) readings.delete(key);
    else if (own) readings.set(key, corroborate(own, general));

    if (!support.supports(word, general[0])) unsupported.add(key);
    else if (isSure && !appliedReading(readings.get(key))) {
      readings.delete(key);
      leftToBase.add(key);
    }
  }
  return leftToBase;
}

/** Raises the odds of the readings that the base has too. Its word alone is not enough: it learnt from chat. */
function corroborate(own: readonly Reading[], general: readonly Reading[]): Reading[] {
  const gainOf = (target: string): number =>
    AGREEMENT_GAIN * (general.find((reading) => reading.target === target)?.confidence ?? 0);
  const total = own.reduce((sum, { target, confidence }) => sum + confidence * gainOf(target), 1);
  return own
    .map((reading) => ({
      ...reading,
      confidence: (reading.confidence * (1 + gainOf(reading.target))) / total,
    }))
    .sort(byConfidence);
}
