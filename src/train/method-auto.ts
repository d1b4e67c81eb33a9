import { learnChannel } from "../channel/learn-channel.js";
import { LanguageModel } from "../lm/language-model.js";
import { kindOf } from "../model/edit-kind.js";
import { ArcFlag, Fact, INFORMALITY_PER_NAT } from "../model/facts.js";
import type { Inputs } from "../node/train/inputs.js";
import type { Training } from "../node/train/job.js";
import { soundsOf } from "../text/language.js";
import { adaptBase } from "./adapt-base.js";
import { addArc, type Draft, entryOf, NOTHING, orderArcs, setFlag, unpackDraft } from "./draft.js";
import { languageModelFor } from "./language-model.js";
import { type Learnt, storedVectors } from "./learnt.js";
import { findAcronyms } from "./mining/acronyms.js";
import { measureFit, measureInformality } from "./mining/contexts.js";
import { findMerges, foreseeMerges } from "./mining/merges.js";
import { setPriors, unlabelledScorer } from "./mining/prior.js";
import { findSources, lettersOf } from "./mining/roles.js";
import { standardText } from "./mining/standard-text.js";
import type { Study } from "./mining/study.js";
import { addCandidates, addListedWords, describeWords, setFact } from "./mining/to-entries.js";
import { findSuspects, findVariants } from "./mining/variants.js";
import { pruneArcs } from "./prune.js";
import { type Recipe, withStudy } from "./study-corpus.js";
import { supervise, trustedPairs } from "./supervise.js";
import { wordsOnly } from "./words-only.js";

/** A narrow window finds words that can replace each other, where a wide one finds a topic. */
const RECIPE: Recipe = { loss: "hs", window: 2, minCount: 3, punctuation: true };
/** The log-odds of a pair that the caller gave, shared among its word's readings by their counts. */
const GIVEN_PRIOR = 4;

/** Everything that raw text can teach. */
export async function mine(study: Study, training: Training, { pairs }: Inputs): Promise<Learnt> {
  const { corpus, list, language } = study;
  const letters = lettersOf(list.keys());
  const variants = findVariants(
    study,
    findSources(study, letters),
    pairs,
    training.stage("finding variants"),
  );
  const isShorthand = new Uint8Array(corpus.words.length);
  const standIn = Uint32Array.from(corpus.words.keys());
  for (const { source, target } of [...variants.seeds, ...variants.misused]) {
    isShorthand[source] = 1;
    if (target < corpus.words.length) standIn[source] = target;
  }

  const entries = describeWords(study);
  const { lm, rarity, perplexity } = await languageModelFor(
    training,
    entries,
    standardText(study, findSuspects(study, variants)),
  );
  training.stage("weighing the evidence");
  if (lm.length > 0) measureFit(study, variants.candidates, new LanguageModel(lm), rarity, standIn);
  setFact(entries, Fact.Informality, INFORMALITY_PER_NAT, measureInformality(corpus.noisy, isShorthand));
  addCandidates(entries, study, [
    ...[...variants.candidates.values()].flat(),
    ...findAcronyms(study),
    ...findMerges(study),
  ]);
  setPriors(entries, corpus.cleanWords > 0);
  for (const { source, target, prior } of foreseeMerges(study)) {
    entryOf(entries, source).arcs = [];
    addArc(entries, source, target, "merge", prior);
  }
  const channel = learnChannel([...trustedPairs(entries), ...pairs], { sounds: soundsOf(language) });
  const draft = { entries, lm, channel, scorer: unlabelledScorer(letters) };
  return { draft, words: corpus.noisyWords, vectors: storedVectors(study), perplexity };
}

async function learnUnlabelled(training: Training, inputs: Inputs): Promise<Learnt> {
  const { corpus, language } = training.settings;
  if (inputs.base) {
    const draft = unpackDraft(inputs.base.packed);
    addListedWords(draft.entries, inputs.list);
    return corpus.length > 0
      ? adaptBase(draft, training, inputs)
      : { draft, words: 0, vectors: inputs.base.vectors() };
  }
  if (corpus.length > 0) return withStudy(training, inputs, RECIPE, (study) => mine(study, training, inputs));
  const { entries, lm, perplexity } = await wordsOnly(training, inputs);
  const channel =
    inputs.pairs.length > 0 ? learnChannel(inputs.pairs, { sounds: soundsOf(language) }) : NOTHING;
  const letters = lettersOf([...inputs.list.keys(), ...inputs.gold.map(({ text }) => text.toLowerCase())]);
  return { draft: { entries, lm, channel, scorer: unlabelledScorer(letters) }, words: 0, perplexity };
}

function addGivenPairs({ entries }: Draft, { pairs }: Inputs, { settings }: Training): void {
  const totals = new Map<string, number>();
  for (const { noisy, count } of pairs) totals.set(noisy, (totals.get(noisy) ?? 0) + count);
  for (const { noisy, canonical, count } of pairs) {
    const entry = entryOf(entries, noisy);
    entry.arcs = entry.arcs.filter((arc) => arc.target !== canonical);
    const share = count / (totals.get(noisy) as number);
    const arc = addArc(
      entries,
      noisy,
      canonical,
      kindOf(noisy, canonical, settings.language),
      GIVEN_PRIOR + Math.log(share),
    );
    setFlag(arc, ArcFlag.Unranked, true);
    if (share > 0.5) orderArcs(entry, arc);
  }
}

/** One pipeline for whatever is given: a base, raw text, pairs and labels. */
export async function learnAuto(training: Training, inputs: Inputs): Promise<Learnt> {
  const { language, backend, threads, seed } = training.settings;
  const learnt = await learnUnlabelled(training, inputs);
  addGivenPairs(learnt.draft, inputs, training);
  if (inputs.gold.length > 0) {
    const supervision = { gold: inputs.gold, language, machine: { backend, threads }, seed };
    learnt.draft = supervise(learnt.draft, supervision, training.stage("learning from labels"));
  }
  training.stage("pruning");
  pruneArcs(learnt.draft);
  return learnt;
}
