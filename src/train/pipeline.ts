import { LonghandError } from "../errors.js";
import { Fact, Listing, WordFlag } from "../model/facts.js";
import { addConfusions, findConfusions } from "./channels/confusions.js";
import { languageModelFor, networkFor } from "./context/language-model.js";
import { openStudy } from "./context/vectors.js";
import { autoSettings } from "./decoding-settings.js";
import { NOTHING, newDraft } from "./draft.js";
import { type Learnt, storedVectors } from "./learnt.js";
import { complete, completeMined } from "./lexicon/complete.js";
import { inStandardWords } from "./lexicon/standard-words.js";
import { wordsOnly } from "./lexicon/words-only.js";
import { mineVariants } from "./readings/mine-variants.js";
import { lettersOf } from "./readings/roles.js";
import type { Inputs, Training } from "./training.js";

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** The stages of stages.ts, in order. Each is asked for only if a later one has no kept result. */
async function learnFromCorpus(training: Training, inputs: Inputs): Promise<Learnt> {
  const { settings, keep } = training;
  const opened: { close(): void }[] = [];
  const study = once(async () => {
    const made = await openStudy(training, inputs);
    opened.push(made.corpus);
    return made;
  });
  const mined = once(async () => {
    const variants = await keep("variants", async () => ({
      entries: await mineVariants(await study(), training, inputs),
      words: (await study()).corpus.noisyWords,
      vectors: storedVectors(await study()),
    }));
    const found = await keep("confusions", async () =>
      findConfusions(await study(), variants.entries, training),
    );
    addConfusions(variants.entries, found.confusions);
    return { ...variants, found };
  });
  const standard = once(async () => {
    const { entries, found } = await mined();
    const made = inStandardWords(await study(), entries, found, training);
    opened.push(made);
    return made;
  });
  const languageModel = once(() =>
    keep("language-model", async () => {
      const { words, text, witnesses } = await standard();
      const limits = { maxNgrams: settings.maxNgrams, witnesses };
      return { words, ...(await languageModelFor(training, inputs, words, text, limits)) };
    }),
  );
  const network = async (): Promise<{ words: string[]; network: Uint8Array }> => {
    if (settings.networkExamples === 0) return { words: [], network: NOTHING };
    return keep("network", async () => {
      const { words, text } = await standard();
      return { words, network: networkFor(training, text, words.length) };
    });
  };
  try {
    // The text is written out from the mined entries, which the lexicon's stage then changes.
    await languageModel();
    const context = await network();
    const learnt = await keep("lexicon", async (): Promise<Learnt> => {
      const [{ entries, found, words, vectors }, trained] = [await mined(), await languageModel()];
      const draft = completeMined(entries, found.confusions, trained, inputs, training);
      const hasVectors = settings.storeVectors !== false && settings.trimTo === undefined;
      return { draft, words, vectors: hasVectors ? vectors : undefined, perplexity: trained.perplexity };
    });
    const numbered = learnt.draft.entries.keys();
    if (context.words.some((word) => word !== numbered.next().value))
      throw new LonghandError(
        "USAGE",
        "the pinned network has other words than the language model; pin both",
      );
    learnt.draft.network = context.network;
    return learnt;
  } finally {
    for (const each of opened) each.close();
  }
}

async function learnFromLists(training: Training, inputs: Inputs): Promise<Learnt> {
  const { entries, lm, perplexity } = await wordsOnly(training, inputs);
  const letters = lettersOf([...inputs.list.keys(), ...inputs.gold.map(({ text }) => text.toLowerCase())]);
  // Only trees that learnt from labels can tell when a listed word is a slip.
  for (const { facts } of inputs.gold.length > 0 ? entries.values() : [])
    if (facts[Fact.Listing] !== Listing.None) facts[Fact.Flags] |= WordFlag.Unproven;
  const draft = newDraft(entries, autoSettings(letters), { lm });
  complete(draft, inputs, training);
  return { draft, words: 0, perplexity };
}

/** All that raw text, word lists and lists of misspellings can teach: a draft with no labels in it and no trees. */
export function learnFromText(training: Training, inputs: Inputs): Promise<Learnt> {
  return inputs.corpus.length > 0 ? learnFromCorpus(training, inputs) : learnFromLists(training, inputs);
}
