import { WEIGHT_ONE } from "../decode/fst/path-search.js";
import { MAX_MARGIN } from "../decode/margin.js";
import { nearestNeighbours } from "../embeddings/neighbours.js";
import { inverseNorm } from "../embeddings/vectors.js";
import { LonghandError } from "../errors.js";
import { toCost } from "../model/cost.js";
import type { EditKind } from "../model/edit-kind.js";
import { kindOf } from "../model/edit-kind.js";
import { COST_PER_SCORE, Evidence, toByte } from "../model/facts.js";
import type { Entries } from "../model/lexicon.js";
import type { Inputs } from "../node/train/inputs.js";
import type { Training } from "../node/train/job.js";
import { Feature } from "../rank/features.js";
import { type ScorerParts, Setting } from "../rank/scorer.js";
import { addArc, type Draft, NOTHING, orderArcs } from "../train/draft.js";
import { countPairs, recordCounts } from "../train/given-pairs.js";
import { languageModelFor } from "../train/language-model.js";
import { type Learnt, storedVectors } from "../train/learnt.js";
import { findAcronyms } from "../train/mining/acronyms.js";
import { findMerges } from "../train/mining/merges.js";
import { changesMeaning, findSources, lettersOf, wordIds } from "../train/mining/roles.js";
import { standardText, unlistedWords } from "../train/mining/standard-text.js";
import { type Candidate, groupBySource, newCandidate, type Study, textOf } from "../train/mining/study.js";
import { describeWords } from "../train/mining/to-entries.js";
import { type Recipe, withStudy } from "../train/study-corpus.js";
import { wordsOnly } from "../train/words-only.js";

const RECIPE: Recipe = { loss: "hs", window: 5, minCount: 10, punctuation: false };
const NEIGHBOURS = 25;
const ARCS_PER_WORD = 10;

// The paper leaves these open. Those for words were chosen on MultiLexNorm's English training split.
/** Every word has neighbours, so the lexicon leaves out pairs that weigh less than this. */
const LEAST_WEIGHT = 0.1;
/** Some phrase always has the right initials or letters, so a phrase must be this near. */
const LEAST_PHRASE_COSINE = 0.5;
const LANGUAGE_MODEL_WEIGHT = 0.5;
/** So dear that any arc wins. */
const NEVER = 100;
/**
 * What it costs, in nats, to keep the source rather than take an arc. The language model always prefers
 * one word to several, so it has no say in whether one is expanded, and a full say in a merge.
 */
const KEEP_COST: Record<EditKind, number> = { spelling: 4, acronym: NEVER, split: NEVER, merge: 0 };

/** An arc's prior is ln(similarity), and its Evidence.Share holds the cost of keeping. */
function paperScorer(hasLanguageModel: boolean): ScorerParts {
  return {
    letters: "",
    trees: [],
    settings: {
      [Setting.PathWeight]: hasLanguageModel ? LANGUAGE_MODEL_WEIGHT * WEIGHT_ONE : 0,
      [Setting.MinMargin]: -MAX_MARGIN,
    },
    weights: {
      [Feature.Prior]: COST_PER_SCORE,
      [Feature.Gain]: LANGUAGE_MODEL_WEIGHT * COST_PER_SCORE,
      [Feature.Share]: toCost(1),
    },
  };
}

const isDigit = (word: string): boolean => /^\d$/.test(word);

/** Each canonical word's nearest noisy words, weighed by cosine x lexical similarity. */
function weighWords(study: Study, training: Training): [Candidate, number][] {
  const { corpus, list, vectors, machine } = study;
  const { words } = corpus;
  const embedded = (ids: number[]): Uint32Array =>
    Uint32Array.from(ids.filter((id) => inverseNorm(vectors, id) > 0));
  const canonical = embedded(wordIds(corpus).filter((id) => list.has(words[id])));
  const noisy = embedded(
    findSources(study, lettersOf(list.keys())).filter((id) => !list.has(words[id]) && !isDigit(words[id])),
  );
  const report = training.stage("finding variants");
  const { ids, cosines } = nearestNeighbours(vectors, canonical, noisy, NEIGHBOURS, machine, report);
  const candidates = Array.from(ids, (source, at) =>
    newCandidate(source, canonical[Math.floor(at / NEIGHBOURS)], "spelling", cosines[at]),
  ).filter(
    ({ source, target, cosine }) =>
      source !== 0 && cosine >= LEAST_WEIGHT && !changesMeaning(study, words[source], words[target]),
  );
  const alike = study.measure(candidates.map(({ source, target }) => [words[source], words[target]]));
  return candidates.map((candidate, index) => [candidate, candidate.cosine * alike[index]]);
}

/** A phrase's initials or letters match exactly, so its cosine is all its weight. */
function weighPhrases(study: Study): [Candidate, number][] {
  return [...findAcronyms(study), ...findMerges(study)]
    .filter(({ source, cosine }) => cosine >= LEAST_PHRASE_COSINE && !study.list.has(textOf(study, source)))
    .map((candidate) => [candidate, candidate.cosine]);
}

/** Inverts the neighbour lists into arcs from noisy to canonical. */
function addMinedArcs(entries: Entries, study: Study, training: Training): void {
  const weighed = [...weighWords(study, training), ...weighPhrases(study)];
  const weights = new Map(weighed.filter(([, weight]) => weight >= LEAST_WEIGHT).sort((a, b) => b[1] - a[1]));
  for (const [source, group] of groupBySource(weights.keys())) {
    for (const candidate of group.slice(0, ARCS_PER_WORD)) {
      const { target, kind, cosine } = candidate;
      const prior = Math.log(weights.get(candidate) as number);
      const { evidence } = addArc(entries, textOf(study, source), textOf(study, target), kind, prior);
      evidence[Evidence.Cosine] = toByte(100 * cosine);
      evidence[Evidence.Share] = KEEP_COST[kind];
    }
  }
}

/** A dictionary's arcs cost nothing. Where no language model chooses, the commonest or first wins. */
function addDictionary(entries: Entries, inputs: Inputs, { settings }: Training): void {
  const pairs = countPairs(inputs.pairs);
  for (const { noisy, canonical } of pairs) {
    const entry = entries.get(noisy);
    if (entry) entry.arcs = entry.arcs.filter((arc) => arc.target !== canonical);
    const kind = kindOf(noisy, canonical, settings.language);
    // A digit or two words may well be meant as written.
    addArc(entries, noisy, canonical, kind).evidence[Evidence.Share] =
      kind === "merge" || isDigit(noisy) ? 0 : NEVER;
  }
  recordCounts(entries, pairs);
}

function toDraft(entries: Entries, lm: Uint8Array): Draft {
  for (const entry of entries.values()) orderArcs(entry, undefined);
  return { entries, lm, channel: NOTHING, scorer: paperScorer(lm.length > 0) };
}

/** Sridhar (2015): neighbours in embedding space that look alike, decoded with a language model. */
export async function learnPaper(training: Training, inputs: Inputs): Promise<Learnt> {
  if (training.settings.corpus.length === 0) {
    const { entries, lm, perplexity } = await wordsOnly(training, inputs);
    addDictionary(entries, inputs, training);
    return { draft: toDraft(entries, lm), words: 0, perplexity };
  }
  return withStudy(training, inputs, RECIPE, async (study) => {
    const entries = describeWords(study);
    addMinedArcs(entries, study, training);
    addDictionary(entries, inputs, training);
    if (![...entries.values()].some(({ arcs }) => arcs.length > 0)) {
      throw new LonghandError(
        "DATA",
        "the corpus is too small to learn from: no noisy word in it has a listed neighbour that looks alike",
      );
    }
    const { lm, perplexity } = await languageModelFor(
      training,
      entries,
      standardText(study, unlistedWords(study)),
    );
    return {
      draft: toDraft(entries, lm),
      words: study.corpus.noisyWords,
      vectors: storedVectors(study),
      perplexity,
    };
  });
}
