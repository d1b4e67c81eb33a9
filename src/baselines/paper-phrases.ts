import { squeeze } from "../text/similarity.js";
import { type Phrase, WHOLENESS } from "../train/context/phrases.js";
import { cosineOf, countOf, phraseOf, type Study, textOf } from "../train/context/study.js";
import { type Corpus, FIRST_WORD } from "../train/corpus/corpus.js";
import { wordIds } from "../train/readings/roles.js";
import {
  type Candidate,
  findAcronyms,
  findMerges,
  groupBySource,
  newCandidate,
  newVariant,
} from "./paper-candidates.js";

// Chosen by reading what is mined from English tweets, beside LexNorm2015's training split.
/** Some phrase always has the right initials or letters, so a phrase must be this near. */
const LEAST_COSINE = 0.5;
/** A phrase with this many uses has a vector that is half noise. */
const NOISY_USES = 200;
/** Two letters are the initials of too many phrases to be read on any weaker evidence. */
const LEAST_LETTERS = 3;
/** An aside is a remark that stands apart from its sentence. These are the least that its two forms need. */
const ASIDE = {
  word: { uses: 100, wholeness: 0.35 },
  phrase: { uses: 15, wholeness: 0.25 },
};

/** Each word's wholeness in the noisy text, measured as a phrase's is. */
function wholenessOfWords({ noisy, usage }: Corpus): Float64Array {
  const sums = new Float64Array(usage.length);
  for (const block of noisy) {
    for (let at = 0; at < block.length; at++)
      sums[block[at]] +=
        WHOLENESS[Number(at === 0 || block[at - 1] < FIRST_WORD) + Number(block[at + 1] < FIRST_WORD)];
  }
  return sums.map((sum, id) => sum / (usage[id].noisy || 1) / WHOLENESS[2]);
}

/**
 * The acronyms that are near their phrases. The commonest have all but replaced theirs, and a few uses give a
 * phrase a noisy vector that is near to nothing. Spearman's correction for attenuation allows for that. It would
 * also lift every rare phrase that has the initials by chance, so it is made only where both forms are asides.
 */
function nearAcronyms(study: Study): Candidate[] {
  const { words, usage } = study.corpus;
  const wholeness = wholenessOfWords(study.corpus);
  return findAcronyms(study).filter(({ source, target, cosine }) => {
    const phrase = phraseOf(study, target) as Phrase;
    const isAside =
      words[source].length >= LEAST_LETTERS &&
      usage[source].noisy >= ASIDE.word.uses &&
      wholeness[source] >= ASIDE.word.wholeness &&
      phrase.count >= ASIDE.phrase.uses &&
      phrase.wholeness >= ASIDE.phrase.wholeness;
    return cosine * (isAside ? Math.sqrt(1 + NOISY_USES / phrase.count) : 1) >= LEAST_COSINE;
  });
}

/** A word that is an acronym with letters repeated ("omggg"), and is near it, has that acronym's phrases. */
function stretchedAcronyms(study: Study, acronyms: readonly Candidate[]): Candidate[] {
  const { words, ids } = study.corpus;
  const bySource = groupBySource(acronyms);
  return wordIds(study.corpus).flatMap((source) => {
    const plain = ids.get(squeeze(words[source]));
    if (plain === undefined || words[plain].length < LEAST_LETTERS || bySource.has(source)) return [];
    const nearness = cosineOf(study, source, plain);
    return (nearness >= LEAST_COSINE ? (bySource.get(plain) ?? []) : []).map(({ target, cosine }) =>
      newCandidate(source, target, "acronym", nearness * cosine),
    );
  });
}

/** Words that are a commoner phrase run together: "alot", but not "youtube". */
function findSplits(study: Study): Candidate[] {
  const { corpus, phrases } = study;
  return phrases.flatMap(({ text, count }, index) => {
    const source = corpus.ids.get(text.replaceAll(" ", ""));
    if (source === undefined || countOf(study, source) >= count) return [];
    return [newVariant(study, source, corpus.words.length + index)];
  });
}

/** The mappings of one unlisted word to many, and of many words to one. */
export function findPhrasePairs(study: Study): Candidate[] {
  const isUnlisted = ({ source }: Candidate): boolean => !study.list.has(textOf(study, source));
  const acronyms = nearAcronyms(study).filter(isUnlisted);
  const respaced = [...findSplits(study), ...findMerges(study)].filter(
    ({ cosine }) => cosine >= LEAST_COSINE,
  );
  return [...acronyms, ...stretchedAcronyms(study, acronyms), ...respaced].filter(isUnlisted);
}
