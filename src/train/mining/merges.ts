import { wordIds } from "./roles.js";
import { type Candidate, cosineOf, countOf, newCandidate, type Study } from "./study.js";

/** Two words are a slip for one only where the one is this many times commoner. */
const MERGE_RATIO = 15;
/** A word is taken to be cut in two at a given place about this often. */
const SLIP_RATE = 0.0005;
/** A pair that is not among the phrases has hardly more uses than this. */
const MOST_UNSEEN_USES = 2;
/** A pair with more uses than this many times its expected slips is a phrase in its own right. */
const MOST_SLIPS = 3;
const LEAST_ODDS = 1;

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

/**
 * Cuts of common words that are too rare for a vector to judge, such as "to morrow", each with the log-odds that it is a slip
 * and not two words that met by chance.
 */
export function foreseeMerges(study: Study): { source: string; target: string; prior: number }[] {
  const { corpus, phrases, list } = study;
  const seen = new Map(phrases.map(({ text, count }) => [text, count]));
  const total = corpus.noisyWords + corpus.cleanWords;
  const uses = (word: string): number =>
    list.has(word) && corpus.ids.has(word) ? countOf(study, corpus.ids.get(word) as number) : 0;
  return wordIds(corpus).flatMap((id) => {
    const target = corpus.words[id];
    const slips = SLIP_RATE * uses(target);
    if (slips < 1.5) return [];
    return Array.from({ length: Math.max(0, target.length - 3) }, (_, cut) => [
      target.slice(0, cut + 2),
      target.slice(cut + 2),
    ])
      .filter(
        ([first, second]) =>
          uses(first) > 0 && uses(second) > 0 && (seen.get(`${first} ${second}`) ?? 0) <= MOST_SLIPS * slips,
      )
      .map(([first, second]) => {
        const most = seen.get(`${first} ${second}`) ?? MOST_UNSEEN_USES;
        const byChance = Math.min(most, (uses(first) * uses(second)) / total + 0.1);
        return { source: `${first} ${second}`, target, prior: Math.log(slips / byChance) };
      })
      .filter(({ prior }) => prior >= LEAST_ODDS);
  });
}
