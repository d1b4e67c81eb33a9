import { LonghandError } from "../../errors.js";
import { MOST_WORDS, planMemory } from "../memory.js";
import type { Inputs, TextFile, Training } from "../training.js";
import { type Corpus, readCorpus } from "./corpus.js";
import { Part, partOfLine } from "./held-out.js";
import type { WordList } from "./word-list.js";

/** With fewer words than this, no word has enough neighbours to tell anything. */
const MIN_CORPUS_WORDS = 1000;

interface Reading {
  minCount: number;
  minRows?: number;
  listed?: WordList;
  /** Whether the ranker's part of the clean text is left out. */
  setsAside?: boolean;
}

/** Reads the corpus and the clean text. */
export async function readTrainingText(
  { settings, stage, warn }: Training,
  { corpus, clean }: Pick<Inputs, "corpus" | "clean">,
  { minCount, minRows = settings.minRows, listed, setsAside }: Reading,
): Promise<Corpus> {
  const report = stage("reading");
  const plan = planMemory(settings, listed !== undefined);
  let read = 0;
  async function* texts(
    files: readonly TextFile[],
    unread: readonly Part[],
  ): AsyncIterable<readonly string[]> {
    for (const file of files) {
      let index = 0;
      for await (const lines of file())
        yield unread.length === 0 ? lines : lines.filter(() => !unread.includes(partOfLine(index++)));
      report(++read / (corpus.length + clean.length));
    }
  }
  const held = settings.holdOut ? [Part.Ranker, Part.Test] : [];
  const [noisyTexts, cleanTexts] = [
    texts(corpus, held),
    texts(clean, setsAside ? [Part.Ranker, ...held] : held),
  ];
  const { backend, maxWords = plan.words } = settings;
  const options = {
    minCount,
    minRows,
    maxWords,
    memoryBytes: plan.textBytes,
    listed: listed?.keys(),
    backend,
  };
  const text = await readCorpus(noisyTexts, cleanTexts, options);
  if (text.crowdedOut > 0 && settings.maxWords === undefined && maxWords < MOST_WORDS)
    warn(`the ${text.crowdedOut} rarest words were left out for lack of memory; --memory allows more`);
  return text;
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
      `the corpus is too small to learn from: it has ${noisyWords} words, and needs ${MIN_CORPUS_WORDS} at the very least. ` +
        "With so little, skip training: pick a pack with --domain, add your own words with --vocabulary, " +
        'and give the answers of "longhand review" to --overrides (see docs/adapting.md)',
    );
  }
  if (keptTokens < MIN_CORPUS_WORDS) {
    throw new LonghandError(
      "DATA",
      "too few lines of the corpus are in the word list's language; give a list of its own language's words",
    );
  }
}
