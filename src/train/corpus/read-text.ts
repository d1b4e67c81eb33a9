import { LonghandError } from "../../errors.js";
import { detached } from "../../text/batch.js";
import { MOST_WORDS, planMemory } from "../memory.js";
import type { Inputs, TextFile, Training } from "../training.js";
import { type Corpus, readCorpus } from "./corpus.js";
import { Part, partOfLine } from "./held-out.js";
import type { WordList } from "./word-list.js";

/** With fewer words than this, no word has enough neighbours to tell anything. */
const MIN_CORPUS_WORDS = 1000;
const MOST_SAMPLED = 200_000;
const LONGEST_SAMPLED = 1000;

/** At most MOST_SAMPLED of the lines that it is offered, evenly spaced, and at most so many characters. */
class LineSample {
  lines: string[] = [];
  private offered = 0;
  private step = 1;
  private characters = 0;

  constructor(private readonly mostCharacters: number) {}

  offer(line: string): void {
    if (line.length > LONGEST_SAMPLED || this.offered++ % this.step !== 0) return;
    this.characters += line.length;
    if (this.lines.push(detached(line)) <= MOST_SAMPLED && this.characters <= this.mostCharacters) return;
    this.lines = this.lines.filter((_, index) => index % 2 === 0);
    this.characters = this.lines.reduce((sum, { length }) => sum + length, 0);
    this.step *= 2;
  }
}

/** Lines as they were written, which the ranker's drills are made from. */
export interface DrillText {
  clean: string[];
  noisy: string[];
  /** Words of a frequency list that the lexicon lacks. */
  rare: string[];
}

interface Reading {
  minCount: number;
  listed?: WordList;
  /** Filled with lines, the clean ones of which the corpus then lacks. */
  drillText?: DrillText;
}

/** Reads the corpus and the clean text. */
export async function readTrainingText(
  { settings, stage, warn }: Training,
  { corpus, clean }: Pick<Inputs, "corpus" | "clean">,
  { minCount, listed, drillText }: Reading,
): Promise<Corpus> {
  const report = stage("reading");
  const plan = planMemory(settings, listed !== undefined);
  const samples = {
    clean: new LineSample(plan.drillCharacters),
    noisy: new LineSample(plan.drillCharacters),
  };
  let read = 0;
  async function* texts(
    files: readonly TextFile[],
    isLearnt: (line: string, index: number) => boolean,
  ): AsyncIterable<string[]> {
    for (const file of files) {
      let index = 0;
      for await (const lines of file()) yield lines.filter((line) => isLearnt(line, index++));
      report(++read / (corpus.length + clean.length));
    }
  }
  const noisyTexts = texts(corpus, (line) => {
    if (drillText) samples.noisy.offer(line);
    return true;
  });
  const cleanTexts = texts(clean, (line, index) => {
    const part = partOfLine(index);
    if (part !== Part.Drill || !drillText) return !(part === Part.Test && settings.holdOut);
    samples.clean.offer(line);
    return false;
  });
  const { backend, maxWords = plan.words } = settings;
  const options = {
    minCount,
    maxWords,
    memoryBytes: plan.textBytes,
    listed: listed?.keys(),
    backend,
  };
  const text = await readCorpus(noisyTexts, cleanTexts, options);
  if (text.crowdedOut > 0 && settings.maxWords === undefined && maxWords < MOST_WORDS)
    warn(`the ${text.crowdedOut} rarest words were left out for lack of memory; --memory allows more`);
  if (drillText) Object.assign(drillText, { clean: samples.clean.lines, noisy: samples.noisy.lines });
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
