import type { Language } from "../../text/language.js";
import type { Candidate, Candidates } from "./candidates.js";
import { Contexts } from "./contexts.js";
import { DomainText, type Term } from "./domain-text.js";
import type { GeneralKnowledge } from "./shorthand.js";
import type { Features } from "./weights.js";
import {
  countSuffixes,
  isInflectionOf,
  omittedLetters,
  piecesOf,
  rootsOf,
  stemsOf,
  typoCount,
} from "./word-forms.js";

/** A corpus, and what it is read against. */
export interface Sources {
  domain: DomainText;
  contexts: Contexts;
  general: GeneralKnowledge;
  suffixCounts: ReadonlyMap<string, number>;
  language: Language;
}

export interface Evidence {
  target: string;
  features: Features;
}

/** A spelling that is used more often than this is a habit of the domain, and not a slip. */
export const MOST_SLIPS = 2;
const ln = Math.log1p;
/** Counts are scaled to a corpus of this many words, so that weights carry over to larger ones. */
const NOMINAL_SIZE = 40_000;

export function prepareSources(
  texts: readonly string[],
  general: GeneralKnowledge,
  language: Language,
): Sources {
  const domain = new DomainText(texts);
  const suffixCounts = countSuffixes(general.listedWords(), (word) => general.isListed(word));
  return { domain, contexts: new Contexts(domain), general, suffixCounts, language };
}

/** What speaks for and against each thing that the word could stand for. */
export function gatherEvidence(word: Term, candidates: Candidates, sources: Sources): Evidence[] {
  const own = wordFeatures(word, sources);
  return candidates
    .of(word.key)
    .filter((candidate) => isCredible(word, candidate, sources) && keepsMeaning(word.key, candidate, sources))
    .map((candidate) => ({
      target: candidate.target,
      features: Object.assign(
        { [candidate.form]: 1 },
        own,
        formFeatures(word.key, candidate, sources),
        targetFeatures(candidate, candidates.usesOf(candidate.target), sources),
        contextFeatures(word, candidate, sources),
      ),
    }));
}

/** Rules out the matches that names and jargon make by chance. */
function isCredible(word: Term, { form, spelling, target, term }: Candidate, { general }: Sources): boolean {
  if (form === "contraction" && piecesOf(word.key)[1].length === 1) {
    return isTwoWordsInOne(word.key, spelling, general);
  }
  const isListed = target.split(" ").every((part) => general.isListed(part));
  const isCommoner = (term?.places.length ?? 0) > word.places.length;
  if (form === "joined") return isListed && isCommoner;
  if (form === "typo" && word.places.length > MOST_SLIPS) return isCommoner;
  return isListed || isCommoner;
}

/** Rules out a change of tense or number, and one that drops or alters "un-", "re-" and the like. */
function keepsMeaning(word: string, { form, spelling }: Candidate, sources: Sources): boolean {
  const { general, language } = sources;
  if (form === "inflection") return true;
  if (isInflectionOf(word, spelling, language)) return false;
  const isWhole = general.isListed(word) || isDerived(word, sources);
  return !isWhole || (form === "truncation" && !isInflectionOf(spelling, word, language));
}

/** Whether the word is one of the domain's own behind a prefix that bears meaning: "resecured". */
export function isDerived(word: string, { domain, general, language }: Sources): boolean {
  return rootsOf(word, language).some((root) => general.isListed(root) && domain.uses(root) > 0);
}

function wordFeatures({ key, places }: Term, { domain, general, language }: Sources): Features {
  const letters = Math.min(piecesOf(key).join("").length, 6);
  if (general.isListed(key)) {
    const endings = language.inflections.filter(
      (ending) => ending.length > 1 && domain.uses(key + ending) > 0,
    );
    return {
      listed: 1,
      listedCommonness: ln(general.count(key)),
      listedLetters: letters,
      listedInflects: +(endings.length > 0),
    };
  }
  return {
    commonness: ln(general.count(key)),
    longUses: letters > 5 ? Math.log(places.length) : 0,
    letters,
    twoLetters: +(letters === 2),
  };
}

function formFeatures(word: string, { form, spelling }: Candidate, sources: Sources): Features {
  const { general, language, suffixCounts } = sources;
  const consonants = (text: string): string =>
    [...text].filter((each) => !language.vowels.includes(each)).join("");
  switch (form) {
    case "truncation": {
      const cut = spelling.slice(word.length);
      return {
        cutLetters: ln(cut.length),
        cutAfterVowel: +(consonants(word.slice(-1)) === ""),
        cutSuffix: general.isListed(word) ? ln(suffixCounts.get(cut) ?? 0) : 0,
      };
    }
    case "skeleton": {
      const omitted = omittedLetters(word, spelling) ?? "";
      return {
        lostConsonants: ln(consonants(omitted).length),
        keptVowels: omitted.length > 1 ? word.length - 1 - consonants(word.slice(1)).length : 0,
        keptLast: +(word.at(-1) === spelling.at(-1)),
        lostOne: +(omitted.length === 1),
      };
    }
    case "typo":
      return {
        twoTypos: typoCount(word, spelling, 2) - 1,
        shortTypo: Math.max(0, 6 - word.length),
        sameLetters: +(
          new Set(word + spelling).size === Math.min(new Set(word).size, new Set(spelling).size)
        ),
        vowelTypo: +(consonants(word) === consonants(spelling)),
      };
    case "contraction":
      return { twoWordsInOne: +isTwoWordsInOne(word, spelling, general) };
    default:
      return {};
  }
}

/** Whether the second piece of the shorthand starts a word within the spelling: "w/h", "ware-house". */
function isTwoWordsInOne(word: string, spelling: string, general: GeneralKnowledge): boolean {
  const joint = spelling.lastIndexOf(piecesOf(word)[1]);
  return [spelling.slice(0, joint), spelling.slice(joint)].every(
    (half) => half.length > 2 && general.isListed(half),
  );
}

function targetFeatures(candidate: Candidate, uses: number, sources: Sources): Features {
  const { domain, general, language } = sources;
  const { form, spelling, target, term } = candidate;
  const words = target.split(" ");
  const features: Features = {
    absent: +(term === undefined),
    targetUses: ln(uses * Math.min(1, NOMINAL_SIZE / domain.size)),
    unlistedTarget: +!words.every((part) => general.isListed(part)),
    chained: +(spelling !== target && words.length === 1),
  };
  if (words.length === 1) {
    const isUsed = (stem: string): boolean => general.isListed(stem) && domain.uses(stem) > 0;
    features[term ? "targetCommonness" : "absentCommonness"] = ln(general.count(target));
    features.inflectedTarget = +stemsOf(target, language).some(isUsed);
  } else if (term && term.tokens > 1) {
    const partUses = spelling.split(" ").map((part) => domain.uses(part));
    features.phrase = 1;
    features.cohesion = Math.log(term.places.length / Math.min(...partUses));
    features.threeWords = +(words.length > 2 && form === "initials");
    features.shortenedPhrase = +(spelling !== target);
  }
  return features;
}

function contextFeatures(word: Term, { term }: Candidate, { contexts }: Sources): Features {
  if (!term) return {};
  const { closer, fit } = contexts.likeness(word, term);
  const proof = Math.min(3, Math.log(Math.min(word.places.length, term.places.length)));
  return { rank: ln(closer), fit: fit * proof };
}
