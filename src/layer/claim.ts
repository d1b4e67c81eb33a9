import { either, NEVER, toCost } from "../model/cost.js";
import { MAX_MARGIN } from "../rank/margin.js";
import type { Link } from "./chain.js";
import type { Place } from "./places.js";

/** One reading of a place that a layer has taken from the model. */
export interface Offer extends Link {
  /** An id of the model's lexicon, or its size plus an entry of the layer. UNKNOWN for keeping the place. */
  target: number;
  second: number;
  kind: number;
  /** The log-odds against all the place's other readings. */
  margin: number;
}

/** Why a layer takes a place. */
export enum Ground {
  /** A user's list says that it is one of these readings, however close they are. */
  Readings,
  /** A pack's glossary has it, and it may also be ordinary text. */
  Glossary,
  /** It is spelt nearly as one of the layer's words. */
  Typo,
}

export interface Claim {
  place: Place;
  ground: Ground;
  /** The first keeps the place. */
  offers: Offer[];
}

/** The least margin of a glossary's reading, once it is sure that the form is not meant as written. */
export const GLOSSARY_MARGIN = toCost(0.3);

export function setMargins(offers: readonly Offer[]): void {
  for (const chosen of offers) {
    let others = 2 * NEVER;
    for (const other of offers) if (other !== chosen) others = either(others, other.forward + other.backward);
    chosen.margin = Math.max(-MAX_MARGIN, Math.min(MAX_MARGIN, others - chosen.forward - chosen.backward));
  }
}

/**
 * The reading to write, if any: the likeliest, if it has `minMargin`. A model's own cut-off guards against changing a
 * right word, so under that a listed form needs less.
 */
export function chosenOf(
  { offers, ground }: Claim,
  minMargin: number,
  isOwnCutOff: boolean,
): Offer | undefined {
  let best: Offer | undefined;
  for (const each of offers.slice(1)) if (!best || each.margin > best.margin) best = each;
  if (!best) return undefined;
  const kept = offers[0].margin;
  let isSure = best.margin >= minMargin;
  if (isOwnCutOff && ground === Ground.Readings) isSure = best.margin > kept;
  if (isOwnCutOff && ground === Ground.Glossary)
    isSure = -kept >= minMargin && best.margin >= GLOSSARY_MARGIN;
  return isSure ? best : undefined;
}
