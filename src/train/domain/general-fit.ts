import { SENTENCE_END, SENTENCE_START, UNKNOWN } from "../../model/word-ids.js";
import { affinitiesIn } from "../readings/contexts.js";
import { evenSample } from "./contexts.js";
import { EDGE, type Term } from "./domain-text.js";
import type { Understanding } from "./understanding.js";

const MOST_USES = 12;
const REACH = 2;
/** No one use says more than this, in nats. */
const MOST_GAIN = 6;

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

/**
 * For each text, the mean of ln(how much better it suits the form's places than an unknown word does), by the base's
 * language model. It is all the context there is for a word never spelt out.
 */
export function generalFits(form: Term, texts: readonly string[], understanding: Understanding): number[] {
  const { domain, general } = understanding;
  if (!general.lm) return texts.map(() => 0);
  const distinct = new Map(
    form.places.map((at) => [`${domain.stream[at - 1]} ${domain.stream[at + 1]}`, at]),
  );
  const places = evenSample(distinct.size < MOST_USES / 2 ? form.places : [...distinct.values()], MOST_USES);
  const contexts = places.flatMap((place) => {
    const [left, right] = [-1, 1].map((step) => sideOf(understanding, place, step));
    return [
      left[1] ?? SENTENCE_START,
      left[0] ?? SENTENCE_START,
      right[0] ?? SENTENCE_END,
      right[1] ?? SENTENCE_END,
    ];
  });
  const affinity = affinitiesIn(contexts, general.lm, general.rarities);
  const unknown = affinity([UNKNOWN]);
  return texts.map((text) => {
    const own = affinity(text.split(" ").map((word) => general.idOf(word)));
    return own.reduce((sum, each, use) => sum + bounded(each - unknown[use]), 0) / places.length;
  });
}
