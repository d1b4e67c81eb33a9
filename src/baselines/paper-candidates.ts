import type { EditKind } from "../model/edit-kind.js";
import { asInitials, initialsOf, isAcronymOf } from "../text/similarity.js";
import { cosineOf, countOf, phraseOf, type Study } from "../train/context/study.js";
import { quantityTest, wordIds } from "../train/readings/roles.js";
import { addTo } from "../train/readings/usage.js";

/** A way to rewrite `source`. */
export interface Candidate {
  source: number;
  target: number;
  kind: EditKind;
  cosine: number;
}

export function newCandidate(source: number, target: number, kind: EditKind, cosine: number): Candidate {
  return { source, target, kind, cosine };
}

/** A candidate that respells a word, as one word or as a phrase. */
export function newVariant(study: Study, source: number, target: number): Candidate {
  return newCandidate(
    source,
    target,
    phraseOf(study, target) ? "split" : "spelling",
    cosineOf(study, source, target),
  );
}

export function groupBySource(candidates: Iterable<Candidate>): Map<number, Candidate[]> {
  const groups = new Map<number, Candidate[]>();
  for (const candidate of candidates) addTo(groups, candidate.source, candidate);
  return groups;
}

const KEPT = 4;

/**
 * For each word, the nearest phrases that have its letters as their initials. A phrase that stands on its
 * own is the likelier to be abbreviated.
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
        return newCandidate(source, target, "acronym", cosineOf(study, source, target));
      });
    const merit = ({ cosine, target }: Candidate): number =>
      10 * cosine + Math.log(phrases[target - corpus.words.length].wholeness);
    return candidates.sort((a, b) => merit(b) - merit(a)).slice(0, KEPT);
  });
}

/** Two words are a slip for one only where the one is this many times commoner. */
const MERGE_RATIO = 15;

/** Pairs of words in the corpus that may be one word cut in two. */
export function findMerges(study: Study): Candidate[] {
  const { corpus, phrases, list } = study;
  return phrases.flatMap(({ text, count }, index) => {
    const word = text.replaceAll(" ", "");
    const [source, target] = [corpus.words.length + index, corpus.ids.get(word)];
    if (target === undefined || !list.has(word) || countOf(study, target) < MERGE_RATIO * count) return [];
    return [newCandidate(source, target, "merge", cosineOf(study, source, target))];
  });
}
