import { nearestNeighbours } from "../embeddings/neighbours.js";
import { inverseNorm } from "../embeddings/vectors.js";
import { LonghandError } from "../errors.js";
import { LanguageModel } from "../lm/language-model.js";
import { toCost } from "../model/cost.js";
import { type EditKind, kindOf } from "../model/edit-kind.js";
import { ArcFlag, Evidence, Fact, RARITY_PER_NAT, toByte } from "../model/facts.js";
import type { Entries } from "../model/lexicon.js";
import { MAX_LEVEL_COST, MAX_SETTING, Setting, type SettingsParts } from "../model/settings.js";
import { RESERVED_WORDS, UNKNOWN } from "../model/word-ids.js";
import { toMargin } from "../rank/margin.js";
import { languageModelFor } from "../train/context/language-model.js";
import { type Study, textOf } from "../train/context/study.js";
import { openStudy } from "../train/context/vectors.js";
import { witnessesOf } from "../train/corpus/privacy.js";
import {
  addArc,
  type Draft,
  entryOf,
  newDraft,
  orderArcs,
  priorOf,
  rarityOf,
  setFlag,
  setPrior,
  setRarity,
} from "../train/draft.js";
import { countPairs, recordCounts } from "../train/given-pairs.js";
import { type Learnt, storedVectors } from "../train/learnt.js";
import { toChannelByte } from "../train/lexicon/searched-arcs.js";
import { wordsOnly } from "../train/lexicon/words-only.js";
import { changesMeaning, findSources, lettersOf, wordIds } from "../train/readings/roles.js";
import { standardText, unlistedWords } from "../train/readings/standard-text.js";
import { describeWords, setFact } from "../train/readings/to-entries.js";
import type { Inputs, Training } from "../train/training.js";
import { type Candidate, groupBySource, newCandidate } from "./paper-candidates.js";
import { findPhrasePairs } from "./paper-phrases.js";

const NEIGHBOURS = 25;
const ARCS_PER_WORD = 10;

// The paper leaves these open. They were chosen on MultiLexNorm's English training split.
/** Every word has neighbours, so the lexicon leaves out pairs that weigh less than this. */
const LEAST_WEIGHT = 0.1;
const LANGUAGE_MODEL_WEIGHT = 0.5;
/** The best of many arcs is taken though it has no majority. */
const LEAST_CONFIDENCE = 0.25;
/** Odds, in nats, at which an arc always wins. */
const CERTAIN = 12;
/** What it costs, in nats, to keep the source rather than take an arc. */
const KEEP_COST: Record<EditKind, number> = {
  spelling: 4,
  confusion: 4,
  acronym: CERTAIN,
  split: CERTAIN,
  merge: 0,
};

const SETTINGS: SettingsParts = {
  letters: "",
  levels: [[0, 0, 0, MAX_LEVEL_COST, MAX_LEVEL_COST]],
  values: {
    [Setting.MinMargin]: toMargin(LEAST_CONFIDENCE),
    [Setting.ForeignCost]: MAX_SETTING,
    [Setting.Doubt]: MAX_SETTING,
    [Setting.Close]: toCost(CERTAIN),
  },
};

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
  return findPhrasePairs(study).map((candidate) => [candidate, candidate.cosine]);
}

/** Inverts the neighbour lists into arcs from noisy to canonical. */
function addMinedArcs(entries: Entries, study: Study, training: Training): void {
  const weighed = [...weighWords(study, training), ...weighPhrases(study)];
  const weights = new Map(weighed.filter(([, weight]) => weight >= LEAST_WEIGHT).sort((a, b) => b[1] - a[1]));
  for (const [source, group] of groupBySource(weights.keys())) {
    for (const candidate of group.slice(0, ARCS_PER_WORD)) {
      const { target, kind, cosine } = candidate;
      const odds = Math.log(weights.get(candidate) as number) + KEEP_COST[kind];
      const { evidence } = addArc(entries, textOf(study, source), textOf(study, target), kind, odds);
      evidence[Evidence.Cosine] = toByte(100 * cosine);
    }
  }
}

/** A dictionary's arcs always win, unless they are of a digit or two words, which may well be meant as written. */
function addDictionary(entries: Entries, inputs: Inputs, { settings }: Training): void {
  const pairs = countPairs(inputs.pairs);
  for (const { noisy, canonical } of pairs) {
    const entry = entries.get(noisy);
    if (entry) entry.arcs = entry.arcs.filter((arc) => arc.target !== canonical);
    const kind = kindOf(noisy, canonical, settings.language);
    addArc(entries, noisy, canonical, kind, kind === "merge" || isDigit(noisy) ? 0 : CERTAIN);
  }
  recordCounts(entries, pairs);
}

/**
 * Each arc's prior is its log-odds beside the language model's, which counts for less than all; the decoder
 * counts it in full, so the priors are scaled up instead. The language model always prefers one word to several,
 * so it has no say in whether one is expanded. Where it does not choose, the best or commonest arc wins.
 */
function toDraft(entries: Entries, lm: Uint8Array): Draft {
  const model = lm.length > 0 ? new LanguageModel(lm) : undefined;
  const unknown = rarityOf(entryOf(entries, RESERVED_WORDS[UNKNOWN]));
  [...entries.values()].forEach((entry, id) => {
    if (entry.arcs.length === 0) return;
    if (!model?.knows(id)) setRarity(entry, unknown);
    orderArcs(entry, undefined);
    entry.arcs.forEach((arc, rank) => {
      const odds = priorOf(arc) / LANGUAGE_MODEL_WEIGHT;
      arc.evidence[Evidence.Habit] = toChannelByte(-odds);
      if (model && !arc.target.includes(" ")) return;
      setFlag(arc, ArcFlag.Fixed, true);
      setPrior(arc, Math.min(CERTAIN, odds) - rank);
    });
  });
  return newDraft(entries, SETTINGS, { lm });
}

/** Sridhar (2015): neighbours in embedding space that look alike, decoded with a language model. */
export async function learnPaper(training: Training, inputs: Inputs): Promise<Learnt> {
  if (inputs.corpus.length === 0) {
    const { entries, lm, perplexity } = await wordsOnly(training, inputs);
    addDictionary(entries, inputs, training);
    return { draft: toDraft(entries, lm), words: 0, perplexity };
  }
  const study = await openStudy(training, inputs, "paper");
  try {
    const entries = describeWords(study);
    addMinedArcs(entries, study, training);
    addDictionary(entries, inputs, training);
    if (![...entries.values()].some(({ arcs }) => arcs.length > 0)) {
      throw new LonghandError(
        "DATA",
        "the corpus is too small to learn from: no noisy word in it has a listed neighbour that looks alike",
      );
    }
    const standard = standardText(study, unlistedWords(study));
    const { lm, rarity, perplexity } = await languageModelFor(
      training,
      inputs,
      [...entries.keys()],
      standard.text,
      { witnesses: witnessesOf(standard, training.settings) },
    );
    setFact(entries, Fact.Rarity, RARITY_PER_NAT, rarity);
    return {
      draft: toDraft(entries, lm),
      words: study.corpus.noisyWords,
      vectors: storedVectors(study),
      perplexity,
    };
  } finally {
    study.corpus.close();
  }
}
