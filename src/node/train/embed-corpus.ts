import { trainEmbeddings } from "../../embeddings/train-embeddings.js";
import { namesBinary } from "../../embeddings/vectors.js";
import { FIRST_WORD } from "../../train/corpus/corpus.js";
import { readTrainingText, requireEnoughText } from "../../train/corpus/read-text.js";
import type { Training } from "../../train/training.js";
import { encodeVectors } from "../formats/encode-vectors.js";
import type { EmbedSummary } from "./job.js";
import type { Settings } from "./options.js";
import { textFilesOf } from "./text-files.js";

/** Vectors for the corpus's words. Punctuation, numbers, links and the like are left out. */
export async function embedCorpus(
  training: Training,
  settings: Settings,
): Promise<{ summary: EmbedSummary; chunks: Uint8Array[] }> {
  const { loss = "ns", window = 5, epochs = 5, minCount = 10, dim, threads, seed, backend, out } = settings;
  const corpus = await readTrainingText(training, textFilesOf(settings), { minCount, minRows: 1 });
  try {
    requireEnoughText(corpus);
    const counts = Float64Array.from(corpus.usage, ({ noisy }, id) => (id < FIRST_WORD ? 0 : noisy));
    const options = { loss, dim, window, epochs, threads, seed };
    const { data } = trainEmbeddings(corpus.noisy, counts, options, backend, training.stage("embedding"));
    const words = corpus.words.slice(FIRST_WORD);
    const chunks = [
      ...encodeVectors(words, { dim, data: data.subarray(FIRST_WORD * dim) }, namesBinary(out)),
    ];
    return { summary: { words: corpus.noisyWords, vocabulary: words.length }, chunks };
  } finally {
    corpus.close();
  }
}
