import { Fact, Listing, RARITY_PER_NAT, WordFlag } from "../model/facts.js";
import type { TokenBlocks } from "../model/word-ids.js";
import { settleAcronyms } from "./acronym-dictionary.js";
import { addConfusions, dropStrayVariants, findConfusions } from "./channels/confusions.js";
import { learnChannels } from "./channels/learn-channels.js";
import { learnSpelling } from "./channels/spelling.js";
import { languageModelFor, networkFor } from "./context/language-model.js";
import { type EmbeddingDefaults, withStudy } from "./context/vectors.js";
import { renumberBlocks } from "./corpus/blocks.js";
import { FIRST_WORD } from "./corpus/corpus.js";
import type { DrillText } from "./corpus/read-text.js";
import type { TokenStore } from "./corpus/token-store.js";
import { autoSettings } from "./decoding-settings.js";
import { type Draft, dropUnusedPhrases, NOTHING, newDraft } from "./draft.js";
import { type Learnt, storedVectors } from "./learnt.js";
import { applyPolicy, markRegions } from "./lexicon/policy.js";
import { addFrequencies } from "./lexicon/rarities.js";
import { addSearchedArcs, priceArcs } from "./lexicon/searched-arcs.js";
import { settle } from "./lexicon/settle.js";
import { trim } from "./lexicon/trim.js";
import { wordsOnly } from "./lexicon/words-only.js";
import { writeOut } from "./lexicon/written-out.js";
import { planMemory } from "./memory.js";
import { favourKin } from "./readings/kin.js";
import { mineVariants } from "./readings/mine-variants.js";
import { lettersOf } from "./readings/roles.js";
import type { Study } from "./readings/study.js";
import { setFact } from "./readings/to-entries.js";
import type { Inputs, Training } from "./training.js";

/** A narrow window finds words that can replace each other, where a wide one finds a topic. */
const EMBEDDING: EmbeddingDefaults = { loss: "hs", window: 2, minCount: 3, punctuation: true };

/** A draft with no labels in it and no trees, and the text that was set aside for those. */
export interface Untaught extends Learnt {
  drillText: DrillText;
}

/** Gives a draft that has its words, its mined arcs and its language model all its other tables. */
function complete(draft: Draft, inputs: Inputs, training: Training): void {
  const { settings } = training;
  const { entries } = draft;
  markRegions(entries, inputs.regions);
  if (inputs.hasPolicy) applyPolicy(entries);
  if (inputs.acronyms.size > 0) settleAcronyms(entries, inputs.acronyms);
  addFrequencies(draft, inputs.frequencies);
  training.stage("learning the channels");
  Object.assign(draft, learnChannels(draft, inputs, settings));
  draft.spelling = learnSpelling(entries, draft.settings.letters, settings.backend);
  // A word that no text had is one of a long list, and next to nothing says that it is a slip for another.
  const forms = [...entries]
    .slice(FIRST_WORD)
    .filter(([, { facts }]) => facts[Fact.Count] + facts[Fact.CleanCount] > 0)
    .map(([form]) => form);
  addSearchedArcs(draft, forms, settings, training.stage("searching for readings"));
  priceArcs(draft, forms, settings);
  settle(draft, forms);
  dropUnusedPhrases(entries);
}

async function mine(study: Study, training: Training, inputs: Inputs): Promise<Learnt> {
  const { settings, keep } = training;
  const mined = await keep("variants", () => mineVariants(study, training, inputs));
  const { lm: scout, confusions } = await keep("confusions", () => findConfusions(study, mined, training));
  addConfusions(mined, confusions);
  favourKin(study, mined);
  const trimmed = settings.trimTo === undefined ? undefined : trim(mined, settings.trimTo);
  const entries = trimmed?.entries ?? mined;
  let written: TokenStore | undefined;
  const text = (): TokenBlocks => {
    if (!written) training.stage("writing the text out");
    written ??= writeOut(study, mined, scout, planMemory(settings).textBytes);
    return trimmed ? renumberBlocks(written, trimmed.newIdOf) : written;
  };
  try {
    const { lm, rarity, perplexity } = await keep("language-model", () =>
      languageModelFor(training, inputs, entries, text(), settings.maxNgrams),
    );
    const network = await keep("network", () =>
      settings.networkExamples === 0 ? NOTHING : networkFor(training, text(), entries.size),
    );
    dropStrayVariants(entries, confusions);
    setFact(entries, Fact.Rarity, RARITY_PER_NAT, rarity);
    const draft = newDraft(entries, autoSettings(lettersOf(study.list.keys())), { lm, network });
    complete(draft, inputs, training);
    const vectors = settings.storeVectors === false || trimmed ? undefined : storedVectors(study);
    return { draft, words: study.corpus.noisyWords, vectors, perplexity };
  } finally {
    written?.close();
  }
}

/** All that raw text, word lists and lists of misspellings can teach. */
export async function learnFromText(training: Training, inputs: Inputs): Promise<Untaught> {
  const drillText: DrillText = { clean: [], noisy: [], rare: [] };
  if (inputs.corpus.length > 0) {
    return training.keep("readings", async () => {
      const use = (study: Study): Promise<Learnt> => mine(study, training, inputs);
      const learnt = await withStudy(training, inputs, EMBEDDING, use, drillText);
      const misspelt = new Set(inputs.typos.flatMap(({ pairs }) => pairs.map(({ noisy }) => noisy)));
      drillText.rare = [...inputs.frequencies.keys()].filter(
        (word) => /^\p{Ll}+$/u.test(word) && !learnt.draft.entries.has(word) && !misspelt.has(word),
      );
      return { ...learnt, drillText };
    });
  }
  const { entries, lm, perplexity } = await wordsOnly(training, inputs);
  const letters = lettersOf([...inputs.list.keys(), ...inputs.gold.map(({ text }) => text.toLowerCase())]);
  // Only trees that learnt from labels can tell when a listed word is a slip.
  for (const { facts } of inputs.gold.length > 0 ? entries.values() : [])
    if (facts[Fact.Listing] !== Listing.None) facts[Fact.Flags] |= WordFlag.Unproven;
  const draft = newDraft(entries, autoSettings(letters), { lm });
  complete(draft, inputs, training);
  return { draft, words: 0, perplexity, drillText };
}
