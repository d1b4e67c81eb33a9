import { asInitials, initialsOf, isAcronymOf } from "../../text/similarity.js";
import { quantityTest, wordIds } from "./roles.js";
import { type Candidate, cosineOf, newCandidate, type Study } from "./study.js";

const KEPT = 4;

/**
 * For each word, the nearest phrases that have its letters as their initials. A phrase that stands on its
 * own is the likelier to be abbreviated, so its channel cost is -ln(wholeness).
 */
export function findAcronyms(study: Study): Candidate[] {
  const { corpus, phrases, language } = study;
  const byInitials = new Map<string, number[]>();
  phrases.forEach(({ text }, index) => {
    const initials = initialsOf(text);
    byInitials.set(initials, [...(byInitials.get(initials) ?? []), index]);
  });
  const isQuantity = quantityTest(corpus.words);
  return wordIds(corpus).flatMap((source) => {
    const word = corpus.words[source];
    if (isQuantity(word)) return [];
    const candidates = (byInitials.get(asInitials(word, language)) ?? [])
      .filter((index) => isAcronymOf(word, phrases[index].text, language))
      .map((index) => {
        const target = corpus.words.length + index;
        const candidate = newCandidate(source, target, "acronym", cosineOf(study, source, target));
        return { ...candidate, channel: -Math.log(phrases[index].wholeness) };
      });
    const merit = ({ cosine, channel }: Candidate): number => 10 * cosine - channel;
    return candidates.sort((a, b) => merit(b) - merit(a)).slice(0, KEPT);
  });
}
