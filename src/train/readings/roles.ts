import { isGuessable } from "../../candidates/sources.js";
import type { Language } from "../../text/language.js";
import { countOf, type ListedCorpus, noisinessOf, type Study } from "../context/study.js";
import { type Corpus, FIRST_WORD } from "../corpus/corpus.js";
import { SHORTEST_STEM } from "./word-forms.js";

/** A listed word is a suspect once it is this much commoner, in nats, in noisy text than in clean. */
export const SUSPECT_NOISINESS = 0.4;
/** An unlisted word is standard if clean text uses it this often, and not much less than noisy text. */
const STANDARD = { cleanUses: 25, noisiness: 1.2, length: 4 };
/** A suffix that follows this many different numbers is a unit: "nd", "kg". */
const UNIT_NUMBERS = 4;
/** A word is a suspect if its twin with an apostrophe has at least one use for this many of its own. */
const TWIN_RATIO = 2;

/** Longer compounds are not abbreviations such as "b/c" and "w/out". */
const SLASHED = /^\p{L}{1,2}\/\p{L}{0,3}$/u;

/** The characters of the language's words, leaving out those that only loan words have. */
export function lettersOf(words: Iterable<string>): string {
  const counts = new Map<string, number>();
  let total = 0;
  for (const word of words) {
    total += word.length;
    for (const unit of word.split("")) counts.set(unit, (counts.get(unit) ?? 0) + 1);
  }
  const common = [...counts].filter(([unit, count]) => /\p{L}/u.test(unit) && count >= total / 2500);
  return `${common
    .sort((a, b) => b[1] - a[1])
    .map(([unit]) => unit)
    .join("")}'0123456789`;
}

export function wordIds(corpus: Corpus): number[] {
  return [...corpus.words.keys()].slice(FIRST_WORD);
}

export function isStandard(study: ListedCorpus, id: number): boolean {
  const word = study.corpus.words[id];
  if (study.list.has(word)) return true;
  const used =
    study.corpus.usage[id].clean >= STANDARD.cleanUses && noisinessOf(study, id) < STANDARD.noisiness;
  return used && word.length >= STANDARD.length && /^\p{L}+$/u.test(word) && !/(.)\1\1/.test(word);
}

/** Tells "4am" from "4u": a digit is a number before a suffix that longer numbers take too. */
export function quantityTest(words: Iterable<string>): (word: string) => boolean {
  const numbers = new Map<string, number>();
  for (const word of words) {
    const unit = /^\d{2,}(\D+)$/.exec(word)?.[1];
    if (unit) numbers.set(unit, (numbers.get(unit) ?? 0) + 1);
  }
  return (word) => (numbers.get(/^\d(\D+)$/.exec(word)?.[1] ?? "") ?? 0) >= UNIT_NUMBERS;
}

/** Contractions without their apostrophes: "ill", "its", "cant". A noun's plural is no such slip for its possessive. */
export function apostropheTwins(study: Study): Set<string> {
  const { corpus, list } = study;
  const twins = new Set<string>();
  for (const id of wordIds(corpus)) {
    const twin = corpus.ids.get(corpus.words[id].replaceAll("'", "")) as number;
    if (
      twin !== id &&
      twin !== undefined &&
      list.has(corpus.words[id]) &&
      TWIN_RATIO * countOf(study, id) > countOf(study, twin)
    ) {
      twins.add(corpus.words[twin]);
    }
  }
  return twins;
}

/** The words of the noisy text that may stand for others. */
export function findSources(study: Study, letters: string): number[] {
  const { corpus, list } = study;
  const isQuantity = quantityTest(corpus.words);
  const twins = apostropheTwins(study);
  return wordIds(corpus).filter((id) => {
    const word = corpus.words[id];
    if (corpus.usage[id].noisy === 0 || isQuantity(word)) return false;
    if (!list.has(word)) return isGuessable(word, letters) || SLASHED.test(word);
    return noisinessOf(study, id) >= SUSPECT_NOISINESS || twins.has(word);
  });
}

/** Whether two words are one stem with two endings of a set: "amigas" and "amigos". */
function swapsEnding(one: string, other: string, { endings }: Language): boolean {
  const stemsOf = (word: string, set: readonly string[]): string[] =>
    set.filter((ending) => word.endsWith(ending)).map((ending) => word.slice(0, -ending.length));
  return endings.some((set) =>
    stemsOf(one, set).some((stem) => stem.length >= SHORTEST_STEM && stemsOf(other, set).includes(stem)),
  );
}

/** Whether the change would alter what was written on purpose: a number, a negation, a word's form or its prefix. */
export function changesMeaning(
  { language, list }: { language: Language; list: { has(word: string): boolean } },
  source: string,
  target: string,
): boolean {
  if (language.possessives.some((ending) => source === target + ending)) return true;
  if (
    list.has(source) &&
    list.has(target) &&
    language.negations.some((ending) => source.endsWith(ending) !== target.endsWith(ending)) &&
    source !== target.replace("'", "")
  )
    return true;
  if (/^\d$/.test(source)) return !language.readings[source]?.slice(1).includes(target) || target.length < 2;
  const [short, long] = source.length < target.length ? [source, target] : [target, source];
  if (list.has(short) && list.has(long) && language.inflections.some((ending) => long === short + ending))
    return true;
  if (list.has(short) && list.has(long) && swapsEnding(source, target, language)) return true;
  return list.has(short) && language.prefixes.some((prefix) => long === prefix + short);
}
