import { type Candidate, cosineOf, countOf, newCandidate, type Study } from "./study.js";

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
