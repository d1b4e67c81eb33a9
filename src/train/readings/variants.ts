import { buildWordTrie } from "../../channel/build-word-trie.js";
import { channelKernels } from "../../channel/kernels.js";
import { learnChannel, type WordPair } from "../../channel/learn-channel.js";
import { WIDE_SEARCH } from "../../channel/word-search.js";
import { nearestNeighbours } from "../../embeddings/neighbours.js";
import { toCost, toNats } from "../../model/cost.js";
import type { ReportShare } from "../../progress.js";
import { soundsOf } from "../../text/language.js";
import { findDetours, shortcut } from "./detours.js";
import { changesMeaning, isStandard, wordIds } from "./roles.js";
import {
  type Candidate,
  countOf,
  groupBySource,
  newVariant,
  noisinessOf,
  type Study,
  textOf,
} from "./study.js";

const NEIGHBOURS = 12;
/** Rarer words have vectors too rough to be anyone's neighbour. */
const MIN_TARGET_COUNT = 20;
const SEED = { uses: 5, cosine: 0.4, similarity: 0.5, frequencyRatio: 2 };
/** A pair is picked again for the channel if COSINE_WEIGHT x cosine - channel cost reaches PICKED. */
const COSINE_WEIGHT = 14;
const PICKED = -2;
const MISUSE = { cosine: 0.45, noisiness: 1.5, cleanRatio: 10, merit: 0 };
/** A word with a twin ("its", "it's") is often written for it if it is this much commoner in noisy text. */
const TWIN_NOISINESS = 0.4;
const ROUNDS = 3;
const KEPT = 6;

export interface Variants {
  channel: Uint8Array;
  /** The pairs that the channel learnt from. */
  seeds: Candidate[];
  /** Listed words that mostly stand for others. */
  misused: Candidate[];
  /** The best few for each source, by the source's id. */
  candidates: Map<number, Candidate[]>;
}

function nearTargets(study: Study, sources: readonly number[], report: ReportShare): Candidate[] {
  const { corpus, phrases, vectors, machine } = study;
  const words = wordIds(corpus).filter(
    (id) => isStandard(study, id) && countOf(study, id) >= MIN_TARGET_COUNT,
  );
  const common = phrases.flatMap((phrase, index) => (phrase.common ? [corpus.words.length + index] : []));
  const targets = Uint32Array.from([...words, ...common]);
  const { ids, cosines } = nearestNeighbours(
    vectors,
    Uint32Array.from(sources),
    targets,
    NEIGHBOURS,
    machine,
    report,
  );
  const near: Candidate[] = [];
  ids.forEach((target, at) => {
    if (cosines[at] > 0) near.push(newVariant(study, sources[Math.floor(at / NEIGHBOURS)], target));
  });
  return near;
}

function price(study: Study, channel: Uint8Array, candidates: readonly Candidate[]): void {
  const costs = channelKernels(study.machine.backend).channelCosts(
    channel,
    candidates.map(({ source }) => textOf(study, source)),
    candidates.map(({ target }) => textOf(study, target)),
  );
  candidates.forEach((candidate, index) => {
    candidate.channel = toNats(costs[index]);
  });
}

/** Each source's best candidate, where `merit` is at least 0. */
function pickBest(
  candidates: readonly Candidate[],
  merit: (candidate: Candidate, index: number) => number,
): Candidate[] {
  const best = new Map<number, [Candidate, number]>();
  for (const [index, candidate] of candidates.entries()) {
    const value = merit(candidate, index);
    if (value >= (best.get(candidate.source)?.[1] ?? 0)) best.set(candidate.source, [candidate, value]);
  }
  return [...best.values()].map(([candidate]) => candidate);
}

/** Seeds the channel with neighbours that look alike, then lets it pick its own pairs again. */
function bootstrap(
  study: Study,
  near: readonly Candidate[],
  given: readonly WordPair[],
): Pick<Variants, "channel" | "seeds"> {
  const { corpus, language } = study;
  const plausible = near.filter(({ source, target, cosine }) => {
    const { noisy, cased, capitalised } = corpus.usage[source];
    const isName = capitalised > 0.3 * cased + 1;
    const rarer = countOf(study, target) >= SEED.frequencyRatio * countOf(study, source);
    return (
      cosine >= SEED.cosine &&
      noisy >= SEED.uses &&
      rarer &&
      !isName &&
      !isStandard(study, source) &&
      !isInflection(study, source, target)
    );
  });
  const learn = (pairs: readonly Candidate[]): Uint8Array => {
    const mined = pairs.map(({ source, target }) => ({
      noisy: textOf(study, source),
      canonical: textOf(study, target),
      count: 1,
    }));
    return learnChannel([...mined, ...given], { sounds: soundsOf(language) });
  };
  const alike = study.measure(
    plausible.map(({ source, target }) => [textOf(study, source), textOf(study, target)]),
  );
  let seeds = pickBest(plausible, ({ cosine }, index) =>
    alike[index] >= SEED.similarity ? alike[index] * cosine : -1,
  );
  let channel = learn(seeds);
  for (let round = 0; round < ROUNDS; round++) {
    price(study, channel, plausible);
    seeds = pickBest(plausible, ({ cosine, channel: cost }) => COSINE_WEIGHT * cosine - cost - PICKED);
    channel = learn(seeds);
  }
  return { channel, seeds };
}

/** "tweeps" is no misspelling of "tweep", though they look and are used alike. */
function isInflection(study: Study, source: number, target: number): boolean {
  const [word, stem] = [textOf(study, source), textOf(study, target)];
  return (
    word.startsWith(stem) &&
    word.at(-1) !== stem.at(-1) &&
    study.language.inflections.includes(word.slice(stem.length))
  );
}

function searchedTargets(study: Study, sources: readonly number[], channel: Uint8Array): Candidate[] {
  const { corpus, machine } = study;
  const total = corpus.noisyWords + corpus.cleanWords;
  const words = wordIds(corpus).filter((id) => isStandard(study, id));
  const trie = buildWordTrie(
    words.map((id) => ({ word: corpus.words[id], id, prior: toCost(Math.log(total / countOf(study, id))) })),
  );
  const texts = sources.map((id) => corpus.words[id]);
  const options = { ...WIDE_SEARCH, threads: machine.threads };
  const { offsets, ids } = channelKernels(machine.backend).searchWords(channel, trie, texts, options);
  return sources.flatMap((source, index) =>
    Array.from(ids.subarray(offsets[index], offsets[index + 1]), (target) =>
      newVariant(study, source, target),
    ),
  );
}

/** Targets that need no search: a word cut in two, and what a digit or letter sounds like. */
function evidentTargets(study: Study, sources: readonly number[]): Candidate[] {
  const { corpus, phrases, language } = study;
  const pairs: [string, number | undefined][] = [
    ...phrases.map(({ text }, index): [string, number] => [
      text.replaceAll(" ", ""),
      corpus.words.length + index,
    ]),
    ...soundsOf(language).flatMap(([word, symbol]): [string, number | undefined][] =>
      symbol.length === 1 && study.list.has(word) ? [[symbol, corpus.ids.get(word)]] : [],
    ),
  ];
  const isSource = new Set(sources);
  return pairs.flatMap(([word, target]) => {
    const source = corpus.ids.get(word);
    if (source === undefined || target === undefined || !isSource.has(source)) return [];
    return [newVariant(study, source, target)];
  });
}

/** At least 0 for a standard word that is mostly written for another: "wit", "cant", "definately". */
function misuseMerit(study: Study, { source, target, cosine, channel }: Candidate): number {
  const { corpus } = study;
  if (cosine < MISUSE.cosine || target >= corpus.words.length || !isStandard(study, source)) return -1;
  const noisier = noisinessOf(study, source) - Math.max(0, noisinessOf(study, target));
  const likely =
    (noisier >= MISUSE.noisiness || !study.list.has(corpus.words[source])) &&
    corpus.usage[target].clean >= MISUSE.cleanRatio * corpus.usage[source].clean &&
    countOf(study, target) > countOf(study, source);
  return likely ? COSINE_WEIGHT * cosine - channel - MISUSE.merit : -1;
}

/** The best few of one source's candidates, each with the best evidence of any route to it. */
function shortlist(study: Study, group: readonly Candidate[]): Candidate[] {
  const byTarget = new Map<number, Candidate>();
  for (const candidate of group) {
    const best = byTarget.get(candidate.target) ?? { ...candidate };
    best.cosine = Math.max(best.cosine, candidate.cosine);
    best.channel = Math.min(best.channel, candidate.channel);
    byTarget.set(candidate.target, best);
  }
  const merit = ({ target, cosine, channel }: Candidate): number => {
    const noisiness = target < study.corpus.words.length ? noisinessOf(study, target) : 2;
    return COSINE_WEIGHT * cosine - 0.7 * channel + Math.log(countOf(study, target)) - Math.max(0, noisiness);
  };
  return [...byTarget.values()]
    .filter(({ source, target }) => !changesMeaning(study, textOf(study, source), textOf(study, target)))
    .sort((a, b) => merit(b) - merit(a))
    .slice(0, KEPT);
}

/** Finds, with no labels, the words that each source may be a spelling of. `given` pairs teach the channel too. */
export function findVariants(
  study: Study,
  sources: readonly number[],
  given: readonly WordPair[],
  report: ReportShare,
): Variants {
  const near = nearTargets(study, sources, (share) => report(share / 2));
  const { channel, seeds } = bootstrap(study, near, given);
  report(0.7);
  const all = [...near, ...searchedTargets(study, sources, channel), ...evidentTargets(study, sources)];
  price(study, channel, all);
  const misused = pickBest(all, (candidate) => misuseMerit(study, candidate));
  const detours = findDetours(study, sources, [...seeds, ...misused], all);
  price(
    study,
    channel,
    detours.map(({ first }) => first),
  );
  const shortcuts = detours.map((detour) => shortcut(study, detour));

  const candidates = groupBySource([...all, ...shortcuts]);
  for (const [source, group] of candidates) candidates.set(source, shortlist(study, group));
  return { channel, seeds, misused, candidates };
}

/** Flags, by id, the words whose lines would teach a language model wrong usage. */
export function findSuspects(study: Study, { seeds, misused, candidates }: Variants): Uint8Array {
  const isSuspect = new Uint8Array(study.corpus.words.length);
  for (const { source } of [...seeds, ...misused]) isSuspect[source] = 1;
  for (const [source, group] of candidates) {
    const word = study.corpus.words[source];
    const lostApostrophe = group.some(({ target }) => textOf(study, target).replaceAll("'", "") === word);
    if (word.length === 1 || (lostApostrophe && noisinessOf(study, source) > TWIN_NOISINESS))
      isSuspect[source] = 1;
  }
  return isSuspect;
}
