import { Channel } from "../../channel/channel.js";
import { LanguageModel } from "../../lm/language-model.js";
import { toNats } from "../../model/cost.js";
import { KIND_INDEX } from "../../model/edit-kind.js";
import { Evidence, Fact, Listing, WordFlag } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import { SENTENCE_START, type TokenBlocks } from "../../model/word-ids.js";
import type { Language } from "../../text/language.js";
import { editDistance, squeeze } from "../../text/similarity.js";
import { estimateLanguageModel } from "../context/language-model.js";
import type { Study } from "../context/study.js";
import { forEachSentence, splitSentences } from "../corpus/blocks.js";
import { addArc, entryOf, isKind, isTarget, NOTHING, priorOf, setPrior, usualArc } from "../draft.js";
import { costIn, stateAfter } from "../readings/contexts.js";
import { kindOfRespelling } from "../readings/respelling.js";
import { changesMeaning, wordIds } from "../readings/roles.js";
import { cleanText } from "../readings/standard-text.js";
import type { Training } from "../training.js";
import { minedChannel } from "./learn-channels.js";

/** With less clean text, no context is known well enough to rule a word out. */
const LEAST_CLEAN_WORDS = 1_000_000;
const COMMON_WORDS = 3000;
/** Of a word's uses, this many are looked at, and this share of the rest, up to so many for all words. */
const SAMPLE = { uses: 2000, share: 0.03, most: 2_000_000 };
const HELD_OUT_ONE_IN = 20;
/** A context calls for another word if that one is this much likelier there, in nats, and fits it as much better. */
const CLEAR = 4;

/** Words whose first vowels differ sound alike only if the channel puts one for the other at this cost, in nats. */
const VOWEL_SLIP = 4.6;
/** The log-odds that a variant needs, if its form is a listed word. */
const LEAST_VARIANT = { ordinary: 1.5, listed: 0 };
const LEAST_CALLS = 5;
const LEAST_SENSITIVITY = 0.3;
const SHARES = { least: 0.004, most: 0.3 };

/** An ordinary word that writers put for another, in this share of its uses. */
export interface Confusion {
  source: string;
  target: string;
  share: number;
}

/** How many uses of a word were looked at, and how many of them call for one of a pair. */
type Calls = [uses: number, calls: number];

export interface Confusions {
  /** A language model of the clean text alone, or NOTHING. */
  lm: Uint8Array;
  confusions: Confusion[];
}

/** For each word, a sample of evenly spaced uses: the state before it, and the two words after. */
function sampleUses(text: TokenBlocks, counts: Float64Array, lm: LanguageModel): Map<number, number[]> {
  const uses = new Map<number, number[]>();
  const due = new Float64Array(counts.length);
  const share = Math.min(SAMPLE.share, SAMPLE.most / counts.reduce((sum, count) => sum + count));
  forEachSentence(text, (block, start, end) => {
    const at = (index: number): number => (index < start ? SENTENCE_START : block[Math.min(index, end)]);
    for (let index = start; index < end; index++) {
      const id = block[index];
      if (!(counts[id] > 0)) continue;
      due[id] += Math.min(1, SAMPLE.uses / counts[id] + share);
      if (due[id] <= 0) continue;
      due[id]--;
      if (!uses.has(id)) uses.set(id, []);
      uses.get(id)?.push(stateAfter(lm, at(index - 2), at(index - 1)), at(index + 1), at(index + 2));
    }
  });
  return uses;
}

/** Whether two words may well sound the same: they have the same first vowel, and the same consonants between vowels. */
export function soundAlike(
  a: string,
  b: string,
  channel: Channel,
  { vowels, halfVowels, muteEndings, sounds }: Language,
): boolean {
  const [first, second] = [a, b].map((word) => word.replaceAll("'", ""));
  if (Math.abs(first.length - second.length) > 2 || editDistance(first, second) > 2) return false;
  const isVowel = (letter: string, at: number): boolean =>
    vowels.includes(letter) || (halfVowels.includes(letter) && at > 0);
  const silent = sounds.filter(
    ([long, short]) => long.length === 2 && long.includes(short) && ![...long].some(isVowel),
  );
  const [one, other] = [first, second].map((word) => {
    const letters = [...squeeze(silent.reduce((spelt, [long, short]) => spelt.replace(long, short), word))];
    const shape = letters.map((letter, at) => (isVowel(letter, at) ? "-" : letter)).join("");
    const sounded =
      /-[^-]+-$/.test(shape) && muteEndings.some((ending) => word.endsWith(ending))
        ? shape.slice(0, -1)
        : shape;
    return { vowel: letters.find(isVowel), frame: sounded.replace(/-+/g, "-") };
  });
  if (one.frame !== other.frame) return false;
  return one.vowel === other.vowel || toNats(Math.min(channel.cost(a, b), channel.cost(b, a))) <= VOWEL_SLIP;
}

/**
 * The share of a word's noisy uses that are slips. Some calls are the language model's own errors, and clean text
 * shows how many, within a standard error. Of the true slips, only as many are called as of the target's own uses.
 */
export function shareOf(noisy: Calls, clean: Calls, sensitivity: number): number {
  const excess = (noisy[1] - Math.sqrt(noisy[1])) / noisy[0] - (clean[1] + 0.5) / (clean[0] + 1);
  const share = excess / Math.max(LEAST_SENSITIVITY, sensitivity);
  return noisy[1] < LEAST_CALLS ? 0 : Math.max(SHARES.least, Math.min(SHARES.most, share));
}

/** The scorer of readings judges a form as a whole, and its long odds on a listed word are noise. */
export function dropStrayVariants(entries: Entries, confusions: readonly Confusion[]): void {
  const found = new Set(confusions.map(({ source, target }) => `${source}\t${target}`));
  for (const [source, entry] of entries) {
    if (entry.facts[Fact.Listing] !== Listing.Word) continue;
    const least = kindOfRespelling(entry) === "confusion" ? LEAST_VARIANT.ordinary : LEAST_VARIANT.listed;
    entry.arcs = entry.arcs.filter(
      (arc) =>
        priorOf(arc) >= least ||
        arc.target.replaceAll("'", "") === source ||
        found.has(`${source}\t${arc.target}`),
    );
  }
}

/** Gives each confusion an arc, and tells the confusions among the arcs that were mined as variants. */
export function addConfusions(entries: Entries, confusions: readonly Confusion[]): void {
  // "its" is mostly a slip in noisy text, and still a word that a writer may mean.
  for (const entry of entries.values())
    if (kindOfRespelling(entry) === "confusion") entry.facts[Fact.Flags] |= WordFlag.Target;
  for (const { source, target, share } of confusions) {
    const entry = entryOf(entries, source);
    if (kindOfRespelling(entry) !== "confusion" || !isTarget(entries.get(target))) continue;
    const arc =
      entry.arcs.find((each) => each.target === target) ?? addArc(entries, source, target, "spelling");
    setPrior(arc, Math.max(priorOf(arc), Math.log(share / (1 - share))));
  }
  for (const entry of entries.values()) {
    for (const arc of entry.arcs.filter((each) => isKind(each, "spelling") && each !== usualArc(entry)))
      arc.evidence[Evidence.Kind] = KIND_INDEX[kindOfRespelling(entry)];
  }
}

/** Measures, for common words that look alike, how often one stands where clean text would have the other. */
export function findConfusions(study: Study, entries: Entries, training: Training): Confusions {
  const { corpus, list } = study;
  if (corpus.cleanWords < LEAST_CLEAN_WORDS) return { lm: NOTHING, confusions: [] };
  const [seen, held] = splitSentences(cleanText(study), HELD_OUT_ONE_IN);
  const { lm: packed, rarity } = estimateLanguageModel(training, seen, corpus.words.length);
  if (packed.length === 0) return { lm: NOTHING, confusions: [] };
  const lm = new LanguageModel(packed);
  const report = training.stage("finding confusions");
  const channel = new Channel(minedChannel(entries, training.settings));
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
  const callsFor = (word: number, rival: number, uses: readonly number[] = []): Calls => {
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
      const isWeak = study.language.weakForms.some(
        ([standard, weak]) => weak === source && standard === target,
      );
      if (other === id || !(isWeak || soundAlike(source, target, channel, study.language))) continue;
      if (changesMeaning(study, source, target)) continue;
      const [uses, calls] = callsFor(other, id, noisy.get(other));
      const [inNoisy, inClean] = [noisy, clean].map((text) => callsFor(other, id, text.get(id)));
      const share = shareOf(inNoisy, inClean, (calls + 1) / (uses + 1));
      // A weak form's word is so common that a sample can miss its slips.
      if (share > 0 || isWeak) confusions.push({ source, target, share: Math.max(share, SHARES.least) });
    }
    report(index / common.length);
  });
  return { lm: packed, confusions };
}
