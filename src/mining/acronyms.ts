import { asInitials, initialsOf, isAcronymOf } from "../lexicon/similarity.js";
import { wordIds } from "./roles.js";
import { strangenessAmong } from "./strangeness.js";
import { type Candidate, cosineOf, newCandidate, type Study } from "./study.js";

const KEPT = 3;

/**
 * For each word, the nearest phrases that have its letters as their initials. An acronym's
 * `share` is its phrase's wholeness, and its `fit` is how little it looks like a word.
 */
export function findAcronyms(study: Study): Candidate[] {
  const { corpus, phrases, language } = study;
  const strangeness = strangenessAmong(study.list.keys());
  const byInitials = new Map<string, number[]>();
  phrases.forEach(({ text }, index) => {
    const initials = initialsOf(text);
    byInitials.set(initials, [...(byInitials.get(initials) ?? []), index]);
  });
  return wordIds(corpus).flatMap((source) => {
    const word = corpus.words[source];
    const candidates = (byInitials.get(asInitials(word, language)) ?? [])
      .filter((index) => isAcronymOf(word, phrases[index].text, language))
      .map((index) => {
        const target = corpus.words.length + index;
        return {
          ...newCandidate(source, target, "acronym", cosineOf(study, source, target)),
          share: phrases[index].wholeness,
          fit: strangeness(word),
        };
      });
    return candidates.sort((a, b) => b.cosine - a.cosine).slice(0, KEPT);
  });
}
