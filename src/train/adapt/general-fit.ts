import { toNats } from "../../model/cost.js";
import { SENTENCE_END, SENTENCE_START, UNKNOWN } from "../../model/word-ids.js";
import { affinitiesIn } from "../mining/contexts.js";
import { evenSample } from "./contexts.js";
import { EDGE, type Term } from "./domain-text.js";
import type { Understanding } from "./understanding.js";

const MOST_USES = 12;
const REACH = 8;
const TOPIC_GAPS = 250;
/** No one use says more than this, in nats. */
const MOST_GAIN = 6;

/** The mean of ln(how much better a text suits a form's places than an unknown word does), by each of the base's models. */
export interface GeneralFit {
  ngrams: number;
  network: number;
}

const bounded = (gain: number): number => Math.max(-MOST_GAIN, Math.min(MOST_GAIN, gain));

/** The ids of what the words on one side of a place mean, nearest first. */
function sideOf(understanding: Understanding, place: number, step: number): number[] {
  const { domain, general } = understanding;
  const ids: number[] = [];
  for (let at = place + step; ids.length < REACH && domain.stream[at] !== EDGE; at += step) {
    const words = understanding.meaningOf(domain.stream[at]).split(" ");
    for (const word of step < 0 ? words.reverse() : words) ids.push(general.idOf(word));
  }
  return ids;
}

/** How well each text would stand where the form does. It is all the context there is for a word never spelt out. */
export function generalFits(
  form: Term,
  texts: readonly string[],
  understanding: Understanding,
): GeneralFit[] {
  const { domain, general } = understanding;
  const { lm, network, rarities } = general;
  const distinct = new Map(
    form.places.map((at) => [`${domain.stream[at - 1]} ${domain.stream[at + 1]}`, at]),
  );
  const places = distinct.size < MOST_USES / 2 ? form.places : [...distinct.values()];
  const sides = evenSample(places, MOST_USES).map((place) =>
    [-1, 1].map((step) => sideOf(understanding, place, step)),
  );
  const words = texts.map((text) => text.split(" ").map((word) => general.idOf(word)));
  const fits = texts.map(() => ({ ngrams: 0, network: 0 }));
  if (lm) {
    const contexts = sides.flatMap(([left, right]) => [
      left[1] ?? SENTENCE_START,
      left[0] ?? SENTENCE_START,
      right[0] ?? SENTENCE_END,
      right[1] ?? SENTENCE_END,
    ]);
    const affinity = affinitiesIn(contexts, lm, rarities);
    const unknown = affinity([UNKNOWN]);
    fits.forEach((fit, index) => {
      fit.ngrams =
        affinity(words[index]).reduce((sum, each, use) => sum + bounded(each - unknown[use]), 0) /
        sides.length;
    });
  }
  if (!network) return fits;
  for (const [left, right] of sides) {
    network.read([...left.toReversed(), ...right], left.length, left.length);
    const unknown = network.lift(UNKNOWN);
    fits.forEach((fit, index) => {
      for (const id of words[index])
        fit.network += bounded(toNats(network.lift(id) - unknown)) / (sides.length * words[index].length);
    });
  }
  return fits;
}

/**
 * For each word, ln(how much likelier the network finds it in the domain than in general): its mean chance in gaps
 * all over the text. It tells "hydraulic" from "hydrogen" though neither is ever written.
 */
export function topicalLifts(words: Iterable<string>, understanding: Understanding): Map<string, number> {
  const { domain, general } = understanding;
  const { network, rarities } = general;
  if (!network) return new Map();
  const known = [...new Set(words)].filter((word) => network.knows(general.idOf(word)));
  const ids = known.map((word) => general.idOf(word));
  const common = general.common.map((word) => general.idOf(word));
  const mass = common.reduce((sum, id) => sum + Math.exp(-rarities[id]), 0);
  const places = [...domain.stream.keys()].filter((place) => domain.words.has(domain.stream[place]));
  const gaps = evenSample(places, TOPIC_GAPS);
  const chances = new Float64Array(ids.length);
  for (const place of gaps) {
    const [left, right] = [-1, 1].map((step) => sideOf(understanding, place, step));
    network.read([...left.toReversed(), ...right], left.length, left.length);
    const norm = Math.log(
      common.reduce((sum, id) => sum + Math.exp(toNats(network.lift(id)) - rarities[id]), 0) / mass,
    );
    ids.forEach((id, index) => {
      chances[index] += Math.exp(Math.min(MOST_GAIN, toNats(network.lift(id)) - norm)) / gaps.length;
    });
  }
  return new Map(known.map((word, index) => [word, bounded(Math.log(chances[index]))]));
}
