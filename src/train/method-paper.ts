import { toCost } from "../core/cost.js";
import { LonghandError } from "../core/errors.js";
import { MAX_MARGIN } from "../decode/margin.js";
import { nearestNeighbours } from "../embeddings/neighbours.js";
import { inverseNorm } from "../embeddings/vectors.js";
import { WEIGHT_ONE } from "../fst/path-search.js";
import { findAcronyms } from "../mining/acronyms.js";
import { findMerges } from "../mining/merges.js";
import { changesMeaning, findSources, lettersOf, wordIds } from "../mining/roles.js";
import { standardText, unlistedWords } from "../mining/standard-text.js";
import { type Candidate, groupBySource, newCandidate, type Study, textOf } from "../mining/study.js";
import { describeWords } from "../mining/to-entries.js";
import { COST_PER_SCORE, Evidence, toByte } from "../model/facts.js";
import type { Arc, Entries } from "../model/lexicon.js";
import { Feature } from "../ranker/features.js";
import { type ScorerParts, Setting } from "../ranker/scorer.js";
import { addArc, type Draft, NOTHING, orderArcs } from "./draft.js";
import { countPairs, recordCounts } from "./given-pairs.js";
import type { Inputs } from "./inputs.js";
import type { Training } from "./job.js";
import { kindOf } from "./labels.js";
import { languageModelFor } from "./language-model.js";
import { type Learnt, storedVectors } from "./learnt.js";
import { type Recipe, withStudy } from "./study-corpus.js";
import { wordsOnly } from "./words-only.js";

const RECIPE: Recipe = { loss: "hs", window: 5, minCount: 10, punctuation: false };
const NEIGHBOURS = 25;
/** Every word has neighbours, so the lexicon leaves out pairs that weigh less than this. */
const LEAST_WEIGHT = 0.1;
const ARCS_PER_WORD = 10;
/** Some phrase always has the right initials or letters, so a phrase must also be this near. */
const LEAST_PHRASE_COSINE = 0.5;

/** An arc costs -ln(similarity). A word with arcs has no "keep" arc: its whole share makes any arc win. */
function paperScorer(hasLanguageModel: boolean): ScorerParts {
  return {
    letters: "",
    trees: [],
    settings: { [Setting.PathWeight]: hasLanguageModel ? WEIGHT_ONE : 0, [Setting.MinMargin]: -MAX_MARGIN },
    weights: { [Feature.Prior]: COST_PER_SCORE, [Feature.Gain]: COST_PER_SCORE, [Feature.Share]: toCost(1) },
  };
}

/** Digits and the words of a merge may well be meant as written, so they keep their "keep" arc. */
function oblige(source: string, arc: Arc): void {
  arc.evidence[Evidence.Share] = /^\d$| /.test(source) ? 0 : 100;
}

/** Each canonical word's nearest noisy words, weighted by cosine x lexical similarity, and the phrases. */
function weighCandidates(study: Study, training: Training): Map<Candidate, number> {
  const { corpus, list, vectors, machine } = study;
  const embedded = (ids: number[], listed: boolean): Uint32Array =>
    Uint32Array.from(
      ids.filter((id) => list.has(corpus.words[id]) === listed && inverseNorm(vectors, id) > 0),
    );
  const canonical = embedded(wordIds(corpus), true);
  const noisy = embedded(findSources(study, lettersOf(list.keys())), false);
  const { ids, cosines } = nearestNeighbours(
    vectors,
    canonical,
    noisy,
    NEIGHBOURS,
    machine,
    training.stage("finding variants"),
  );
  const words = Array.from(ids, (source, at) =>
    newCandidate(source, canonical[Math.floor(at / NEIGHBOURS)], "spelling", cosines[at]),
  ).filter(
    ({ source, target }) =>
      source !== 0 && !changesMeaning(study, corpus.words[source], corpus.words[target]),
  );
  const alike = study.measure(
    words.map(({ source, target }) => [corpus.words[source], corpus.words[target]]),
  );
  const weights = new Map(words.map((candidate, index) => [candidate, candidate.cosine * alike[index]]));
  for (const phrase of [...findAcronyms(study), ...findMerges(study)]) {
    if (phrase.cosine >= LEAST_PHRASE_COSINE && !list.has(textOf(study, phrase.source)))
      weights.set(phrase, phrase.cosine);
  }
  return weights;
}

function compile(entries: Entries, study: Study, weights: ReadonlyMap<Candidate, number>): void {
  const weightOf = (candidate: Candidate): number => weights.get(candidate) as number;
  for (const [id, group] of groupBySource(
    [...weights.keys()].filter((candidate) => weightOf(candidate) >= LEAST_WEIGHT),
  )) {
    const source = textOf(study, id);
    for (const candidate of group.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, ARCS_PER_WORD)) {
      const arc = addArc(
        entries,
        source,
        textOf(study, candidate.target),
        candidate.kind,
        Math.log(weightOf(candidate)),
      );
      arc.evidence[Evidence.Cosine] = toByte(100 * candidate.cosine);
      oblige(source, arc);
    }
  }
}

/** A dictionary is a lexicon whose arcs cost nothing. Where no language model chooses, the commonest or first wins. */
function finish(entries: Entries, lm: Uint8Array, inputs: Inputs, { settings }: Training): Draft {
  const pairs = countPairs(inputs.pairs);
  for (const { noisy, canonical } of pairs) {
    const entry = entries.get(noisy);
    if (entry) entry.arcs = entry.arcs.filter((arc) => arc.target !== canonical);
    oblige(noisy, addArc(entries, noisy, canonical, kindOf(noisy, canonical, settings.language)));
  }
  recordCounts(entries, pairs);
  for (const entry of entries.values()) orderArcs(entry, undefined);
  if (![...entries.values()].some(({ arcs }) => arcs.length > 0)) {
    throw new LonghandError(
      "DATA",
      "the corpus is too small to learn from: no noisy word in it has a listed neighbour that looks alike",
    );
  }
  return { entries, lm, channel: NOTHING, scorer: paperScorer(lm.length > 0) };
}

/** Sridhar (2015): neighbours in embedding space that look alike, decoded with a language model. */
export async function learnPaper(training: Training, inputs: Inputs): Promise<Learnt> {
  if (training.settings.corpus.length === 0) {
    const { entries, lm, perplexity } = await wordsOnly(training, inputs);
    return { draft: finish(entries, lm, inputs, training), words: 0, perplexity };
  }
  return withStudy(training, inputs, RECIPE, async (study) => {
    const entries = describeWords(study);
    compile(entries, study, weighCandidates(study, training));
    const { lm, perplexity } = await languageModelFor(
      training,
      entries,
      standardText(study, unlistedWords(study)),
    );
    return {
      draft: finish(entries, lm, inputs, training),
      words: study.corpus.noisyWords,
      vectors: storedVectors(study),
      perplexity,
    };
  });
}
