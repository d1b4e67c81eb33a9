import { channelKernels } from "../../channel/kernels.js";
import { learnChannel, type WordPair } from "../../channel/learn-channel.js";
import { toNats } from "../../model/cost.js";
import { soundsOf } from "../../text/language.js";
import { countOf, noisinessOf, type Study, textOf } from "../context/study.js";
import { isStandard } from "./roles.js";

const SEED = { uses: 5, cosine: 0.4, similarity: 0.5, frequencyRatio: 2 };
/** A pair is picked again for the channel if COSINE_WEIGHT x cosine - channel cost reaches PICKED. */
const COSINE_WEIGHT = 14;
const PICKED = -2;
const MISUSE = { cosine: 0.45, noisiness: 1.5, cleanRatio: 10 };
const ROUNDS = 3;

/** A word and a standard word or phrase that is used alike, by their ids. */
export interface Neighbour {
  source: number;
  target: number;
  cosine: number;
}

/** What a corpus shows of its misspellings before anything is known of how words are misspelt. */
export interface Seeds {
  channel: Uint8Array;
  /** The pairs that the channel learnt from. */
  pairs: WordPair[];
  /** The words that mostly stand for others, listed ones among them. */
  variants: number[];
}

/** Each source's best pair, where its merit is at least 0. */
function pickBest(pairs: readonly Neighbour[], merits: readonly number[]): Neighbour[] {
  const best = new Map<number, number>();
  pairs.forEach(({ source }, index) => {
    if (merits[index] >= (merits[best.get(source) ?? -1] ?? 0)) best.set(source, index);
  });
  return [...best.values()].map((index) => pairs[index]);
}

function mayBeVariant(study: Study, { source, target }: Neighbour): boolean {
  const { noisy, cased, capitalised } = study.corpus.usage[source];
  const [word, stem] = [textOf(study, source), textOf(study, target)];
  // "tweeps" is no misspelling of "tweep", though they look and are used alike.
  const ending = word.startsWith(stem) && word.at(-1) !== stem.at(-1) ? word.slice(stem.length) : "";
  return (
    noisy >= SEED.uses &&
    countOf(study, target) >= SEED.frequencyRatio * countOf(study, source) &&
    capitalised <= 0.3 * cased + 1 &&
    !isStandard(study, source) &&
    !study.language.inflections.includes(ending)
  );
}

/** Whether a standard word may be mostly written for another: "wit", "cant", "definately". */
function mayBeMisused(study: Study, { source, target, cosine }: Neighbour): boolean {
  const { words, usage } = study.corpus;
  if (cosine < MISUSE.cosine || target >= words.length || !isStandard(study, source)) return false;
  const noisier = noisinessOf(study, source) - Math.max(0, noisinessOf(study, target));
  return (
    (noisier >= MISUSE.noisiness || !study.list.has(words[source])) &&
    usage[target].clean >= MISUSE.cleanRatio * usage[source].clean &&
    countOf(study, target) > countOf(study, source)
  );
}

/** Seeds a channel with neighbours that look alike, then lets it pick its own pairs again. `given` pairs teach it too. */
export function findSeeds(study: Study, neighbours: Iterable<Neighbour>, given: readonly WordPair[]): Seeds {
  const [plausible, doubtful]: Neighbour[][] = [[], []];
  for (const pair of neighbours) {
    if (pair.cosine >= SEED.cosine && mayBeVariant(study, pair)) plausible.push(pair);
    else if (mayBeMisused(study, pair)) doubtful.push(pair);
  }
  const textsOf = (pairs: readonly Neighbour[], side: "source" | "target"): string[] =>
    pairs.map((pair) => textOf(study, pair[side]));
  const alike = study.measure(
    plausible.map(({ source, target }) => [textOf(study, source), textOf(study, target)]),
  );
  let seeds = pickBest(
    plausible,
    plausible.map(({ cosine }, index) => (alike[index] >= SEED.similarity ? alike[index] * cosine : -1)),
  );
  for (let round = 0; ; round++) {
    const mined = seeds.map(({ source, target }) => ({
      noisy: textOf(study, source),
      canonical: textOf(study, target),
      count: 1,
    }));
    const pairs = [...mined, ...given];
    const channel = learnChannel(pairs, { sounds: soundsOf(study.language) });
    const pick = (among: readonly Neighbour[], least: number): Neighbour[] => {
      const costs = channelKernels(study.machine.backend).channelCosts(
        channel,
        textsOf(among, "source"),
        textsOf(among, "target"),
      );
      return pickBest(
        among,
        among.map(({ cosine }, index) => COSINE_WEIGHT * cosine - toNats(costs[index]) - least),
      );
    };
    if (round === ROUNDS)
      return { channel, pairs, variants: [...seeds, ...pick(doubtful, 0)].map(({ source }) => source) };
    seeds = pick(plausible, PICKED);
  }
}
