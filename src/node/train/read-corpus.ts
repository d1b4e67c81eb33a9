import { LonghandError } from "../../errors.js";
import { type Corpus, readCorpus } from "../../train/corpus/corpus.js";
import type { WordList } from "../../train/word-list.js";
import { listFiles } from "../files/list-files.js";
import { type RecordOptions, readTexts } from "../records/read-texts.js";
import type { Training } from "./job.js";
import type { Settings } from "./options.js";

/** With fewer words than this, no word has enough neighbours to tell anything. */
const MIN_CORPUS_WORDS = 1000;

export function recordOptionsOf({ column, field, encoding }: Settings): RecordOptions {
  return {
    column: column.length > 0 ? column : undefined,
    field: field.length > 0 ? field : undefined,
    encoding,
  };
}

/** Reads the corpus and the clean text. Word ids get half of the memory option, and n-gram counts the rest. */
export function readTrainingText(
  { settings, stage }: Training,
  minCount: number,
  listed?: WordList,
): Promise<Corpus> {
  const report = stage("reading");
  const [noisy, clean] = [listFiles(settings.corpus), listFiles(settings.clean)];
  let read = 0;
  async function* texts(files: readonly string[], options: RecordOptions): AsyncIterable<string[]> {
    for (const file of files) {
      yield* readTexts([file], options);
      report(++read / (noisy.length + clean.length));
    }
  }
  const { backend, memory } = settings;
  return readCorpus(texts(noisy, recordOptionsOf(settings)), texts(clean, {}), {
    minCount,
    memoryBytes: memory * 2 ** 19,
    listed: listed?.keys(),
    backend,
  });
}

export function requireEnoughText({
  noisyWords,
  keptTokens = noisyWords,
}: {
  noisyWords: number;
  keptTokens?: number;
}): void {
  if (noisyWords < MIN_CORPUS_WORDS) {
    throw new LonghandError(
      "DATA",
      `the corpus is too small to learn from: it has ${noisyWords} words, and needs ${MIN_CORPUS_WORDS} at the very least`,
    );
  }
  if (keptTokens < MIN_CORPUS_WORDS) {
    throw new LonghandError(
      "DATA",
      "too few lines of the corpus are in the word list's language; give a list of its own language's words",
    );
  }
}
