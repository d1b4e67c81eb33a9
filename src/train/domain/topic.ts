import { usesOf } from "./domain-text.js";
import type { General } from "./general.js";
import type { Understanding } from "./understanding.js";
import { dot, meanOf, type Vector } from "./word-vectors.js";

/** A commoner word, in nats, is about nothing in particular. */
const LEAST_RARITY = 7;
/** A word counts by how much commoner it is here than in general, in nats, up to this. */
const MOST_OVERUSE = 4;
/** The weight of knowing nothing, so that a few words make no strong topic. */
const SPARE = 30;
/** Brings a typical word of the domain to about 1. */
const SCALE = 8;

export function isTopical(word: string, general: General): boolean {
  return general.rarity(word) >= LEAST_RARITY;
}

/** What the domain is about. It tells "hydraulic" from "hydrogen", though neither is ever written. */
export class Topic {
  private readonly general: General;
  private readonly centre: Vector | undefined;

  constructor(understanding: Understanding) {
    const { domain, general } = understanding;
    this.general = general;
    const words = [...domain.words.values()].flatMap((word) => {
      const [meaning, uses] = [understanding.meaningOf(word.key), usesOf(word)];
      if (uses === 0 || !general.has(meaning) || !isTopical(meaning, general)) return [];
      const overuse = Math.log(uses / (domain.size + domain.cleanSize)) + general.rarity(meaning);
      return [[general.vectors.of(meaning), Math.log1p(uses) * Math.min(MOST_OVERUSE, overuse)] as const];
    });
    this.centre = meanOf(words, SPARE);
  }

  /** About 0 for a word taken at random, and in any domain that has no one topic. */
  fit(text: string): number {
    return SCALE * dot(this.centre, this.general.vectors.of(text));
  }
}
