import type { EmbeddingLoss } from "../../embeddings/embedding-options.js";
import { normalizeRows } from "../../embeddings/neighbours.js";
import { trainEmbeddings } from "../../embeddings/train-embeddings.js";
import { allocateVectors, rowOf, type Vectors } from "../../embeddings/vectors.js";
import { LonghandError } from "../../errors.js";
import { fold } from "../../text/alphabet.js";
import { concatBlocks, countWords } from "../corpus/blocks.js";
import { type Corpus, FIRST_WORD } from "../corpus/corpus.js";
import { storable, witnessesOf } from "../corpus/privacy.js";
import { readTrainingText, requireEnoughText } from "../corpus/read-text.js";
import type { Inputs, Training } from "../training.js";
import { findPhrases, joinPhrases, type Phrase } from "./phrases.js";
import type { Study } from "./study.js";

/** A method's defaults for the embedding options. */
interface EmbeddingDefaults {
  loss: EmbeddingLoss;
  window: number;
  minCount: number;
  /** Whether punctuation counts as context. */
  punctuation: boolean;
}

const DEFAULTS: Record<"auto" | "paper", EmbeddingDefaults> = {
  // A narrow window finds words that can replace each other, where a wide one finds a topic.
  auto: { loss: "hs", window: 2, minCount: 3, punctuation: true },
  paper: { loss: "hs", window: 5, minCount: 10, punctuation: false },
};

/** By default the corpus is read until about this many words have passed, within these epochs. */
const PASSES = { words: 180_000_000, least: 1, most: 15 };
const PUNCTUATION = [".", ",", "<sym>"];

/** A file's vectors by our ids. Phrases are found under their words joined by "_", as word2vec writes them. */
async function importVectors(
  { name, read }: NonNullable<Inputs["vectors"]>,
  texts: readonly string[],
): Promise<Vectors> {
  const file = await read();
  const rows = new Map<string, number>();
  file.words.forEach((word, row) => {
    const key = fold(word.normalize());
    if (!rows.has(key) || key === word) rows.set(key, row);
  });
  const vectors = allocateVectors(texts.length, file.vectors.dim);
  let found = 0;
  texts.forEach((text, id) => {
    const row = id < FIRST_WORD ? undefined : rows.get(text.replaceAll(" ", "_"));
    if (row === undefined) return;
    rowOf(vectors, id).set(rowOf(file.vectors, row));
    found++;
  });
  if (found === 0) throw new LonghandError("DATA", `${name} has a vector for no word of the corpus`);
  return vectors;
}

function learnVectors(
  { settings, stage }: Training,
  corpus: Corpus,
  phrases: readonly Phrase[],
  defaults: EmbeddingDefaults,
): Vectors {
  const passes = Math.round(PASSES.words / (corpus.noisyWords + corpus.cleanWords));
  const {
    loss = defaults.loss,
    window = defaults.window,
    minCount = defaults.minCount,
    dim,
    threads,
    seed,
  } = settings;
  const { epochs = Math.max(PASSES.least, Math.min(PASSES.most, passes)) } = settings;
  const report = stage("embedding");
  const text = joinPhrases(concatBlocks(corpus.clean, corpus.noisy), phrases, corpus.words.length, seed);
  const counts = countWords(text, corpus.words.length + phrases.length);
  corpus.usage.forEach(({ noisy, clean }, id) => {
    if (noisy + clean < minCount || (!defaults.punctuation && PUNCTUATION.includes(corpus.words[id])))
      counts[id] = 0;
  });
  return trainEmbeddings(
    text,
    counts,
    { loss, dim, window, epochs, threads, seed },
    settings.backend,
    report,
  );
}

/** Reads the corpus, finds its phrases and embeds both. The caller closes the corpus. */
export async function openStudy(
  training: Training,
  inputs: Inputs,
  method: keyof typeof DEFAULTS = "auto",
): Promise<Study> {
  const { settings, measure } = training;
  const { language, backend, threads } = settings;
  const defaults = DEFAULTS[method];
  const corpus = await readTrainingText(training, inputs, {
    minCount: settings.minCount ?? defaults.minCount,
    listed: inputs.list,
    setsAside: method === "auto",
  });
  try {
    requireEnoughText(corpus);
    const { phrases, vectors } = await training.keep("vectors", async () => {
      training.stage("finding phrases");
      const found = findPhrases(corpus, inputs.list, inputs.phrases, language);
      const phrases = storable(found, ({ ids }) => ids, witnessesOf(corpus, settings));
      const vectors = inputs.vectors
        ? await importVectors(inputs.vectors, [...corpus.words, ...phrases.map(({ text }) => text)])
        : learnVectors(training, corpus, phrases, defaults);
      normalizeRows(vectors);
      return { phrases, vectors };
    });
    return { corpus, list: inputs.list, phrases, vectors, language, measure, machine: { backend, threads } };
  } catch (error) {
    corpus.close();
    throw error;
  }
}
