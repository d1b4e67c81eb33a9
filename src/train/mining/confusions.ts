import { LanguageModel } from "../../lm/language-model.js";
import { Listing } from "../../model/facts.js";
import { SENTENCE_START, type TokenBlocks } from "../../model/word-ids.js";
import { editDistance } from "../../text/similarity.js";
import { forEachSentence, splitSentences } from "../corpus/blocks.js";
import { NOTHING } from "../draft.js";
import { estimateLanguageModel } from "../language-model.js";
import type { Training } from "../training.js";
import { costIn, stateAfter } from "./contexts.js";
import { changesMeaning, wordIds } from "./roles.js";
import { cleanText } from "./standard-text.js";
import type { Study } from "./study.js";

/** With less clean text, no context is known well enough to rule a word out. */
const LEAST_CLEAN_WORDS = 1_000_000;
const COMMON_WORDS = 3000;
const MOST_USES = 2500;
const HELD_OUT_ONE_IN = 20;
/** A context calls for another word if that one is this much likelier there, in nats, and fits it as much better. */
const CLEAR = 4;

/** An ordinary word that writers put for another. */
export interface Confusion {
  source: string;
  target: string;
  /** The uses of the source that were looked at, and how many of them call for the target: in noisy and clean text. */
  noisy: [uses: number, calls: number];
  clean: [uses: number, calls: number];
  /** The share of the target's own noisy uses that call for it as clearly. */
  sensitivity: number;
}

export interface Confusions {
  /** A language model of the clean text alone, or NOTHING. */
  lm: Uint8Array;
  confusions: Confusion[];
}

/** For each word, up to MOST_USES evenly spaced uses: the state before it, and the two words after. */
function sampleUses(text: TokenBlocks, counts: Float64Array, lm: LanguageModel): Map<number, number[]> {
  const uses = new Map<number, number[]>();
  const due = new Float64Array(counts.length);
  forEachSentence(text, (block, start, end) => {
    const at = (index: number): number => (index < start ? SENTENCE_START : block[Math.min(index, end)]);
    for (let index = start; index < end; index++) {
      const id = block[index];
      if (!(counts[id] > 0)) continue;
      due[id] += Math.min(1, MOST_USES / counts[id]);
      if (due[id] <= 0) continue;
      due[id]--;
      if (!uses.has(id)) uses.set(id, []);
      uses.get(id)?.push(stateAfter(lm, at(index - 2), at(index - 1)), at(index + 1), at(index + 2));
    }
  });
  return uses;
}

/** Two words may be confused if they share a first letter or differ by one, and are two edits apart at most. */
function looksAlike(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 2) return false;
  const edits = editDistance(a.replaceAll("'", ""), b.replaceAll("'", ""));
  return edits <= (a[0] === b[0] && Math.min(a.length, b.length) > 3 ? 2 : 1);
}

/** Measures, for common words that look alike, how often one stands where clean text would have the other. */
export function findConfusions(study: Study, training: Training): Confusions {
  const { corpus, list } = study;
  if (corpus.cleanWords < LEAST_CLEAN_WORDS) return { lm: NOTHING, confusions: [] };
  const [seen, held] = splitSentences(cleanText(study), HELD_OUT_ONE_IN);
  const { lm: packed, rarity } = estimateLanguageModel(training, seen, corpus.words.length);
  if (packed.length === 0) return { lm: NOTHING, confusions: [] };
  const lm = new LanguageModel(packed);
  const report = training.stage("finding confusions");
  const common = wordIds(corpus)
    .filter((id) => list.get(corpus.words[id]) === Listing.Word)
    .sort((a, b) => corpus.usage[b].noisy - corpus.usage[a].noisy)
    .slice(0, COMMON_WORDS);
  const [noisy, clean] = [
    { text: corpus.noisy, countOf: (id: number): number => corpus.usage[id].noisy },
    { text: held, countOf: (id: number): number => corpus.usage[id].clean / HELD_OUT_ONE_IN },
  ].map(({ text, countOf }) => {
    const counts = new Float64Array(corpus.words.length);
    for (const id of common) counts[id] = countOf(id);
    return sampleUses(text, counts, lm);
  });
  const callsFor = (word: number, rival: number, uses: readonly number[] = []): [number, number] => {
    const needed = CLEAR + Math.max(0, rarity[rival] - rarity[word]);
    const [words, rivals] = [[word], [rival]];
    let calls = 0;
    for (let at = 0; at < uses.length; at += 3) {
      const rivalCost = costIn(lm, uses[at], rivals, uses[at + 1], uses[at + 2]);
      if (rivalCost - costIn(lm, uses[at], words, uses[at + 1], uses[at + 2]) > needed) calls++;
    }
    return [uses.length / 3, calls];
  };

  const confusions: Confusion[] = [];
  common.forEach((id, index) => {
    const source = corpus.words[id];
    for (const other of common) {
      const target = corpus.words[other];
      if (other === id || !looksAlike(source, target) || changesMeaning(study, source, target)) continue;
      const inNoisy = callsFor(other, id, noisy.get(id));
      if (inNoisy[1] < 3) continue;
      const [uses, calls] = callsFor(other, id, noisy.get(other));
      const inClean = callsFor(other, id, clean.get(id));
      confusions.push({ source, target, noisy: inNoisy, clean: inClean, sensitivity: (calls + 1) / (uses + 1) });
    }
    report(index / common.length);
  });
  return { lm: packed, confusions };
}
