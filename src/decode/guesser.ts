import { COST_PER_NAT } from "../model/cost.js";
import { KIND_INDEX } from "../model/edit-kind.js";
import {
  CHANNEL_PER_NAT,
  COST_PER_SCORE,
  EVIDENCE,
  Evidence,
  Fact,
  toByte,
  WordFlag,
} from "../model/facts.js";
import { UNKNOWN } from "../model/word-ids.js";
import { Setting } from "../rank/scorer.js";
import { detached } from "../text/batch.js";
import type { Tables } from "./tables.js";

/** An arc made on the spot. A split has a second word; else that is UNKNOWN. */
export interface Guess {
  target: number;
  second: number;
  evidence: Int8Array;
}

export const MIN_GUESSED_LENGTH = 3;
/** A long word is unlikely to be near a listed one by chance, but only up to a point. */
export const LONGEST_CREDITED = 10;
const CACHE_SIZE = 1 << 14;

/** Whether a word could be a misspelling: codes, readings and other scripts are not. */
export function isGuessable(word: string, letters: string): boolean {
  let digits = 0;
  for (let index = 0; index < word.length; index++) {
    if (!letters.includes(word[index])) return false;
    if (word[index] >= "0" && word[index] <= "9") digits++;
  }
  return digits <= 1;
}

/** Proposes words for one that the model never saw. */
export class Guesser {
  private readonly cache = new Map<string, Guess[]>();

  constructor(private readonly tables: Tables) {}

  guess(word: string): Guess[] {
    const { search, scorer, lexicon } = this.tables;
    if (
      !search ||
      word.length < MIN_GUESSED_LENGTH ||
      word.endsWith("'") ||
      !isGuessable(word, scorer.letters)
    )
      return [];
    let guesses = this.cache.get(word);
    if (guesses === undefined) {
      guesses = search
        .find(word, scorer.searchOptions())
        .filter(({ id }) => id < lexicon.size)
        .map(({ id, cost }) => this.arc(word, id, UNKNOWN, cost));
      guesses.push(...this.split(word));
      if (this.cache.size >= CACHE_SIZE) this.cache.clear();
      this.cache.set(detached(word), guesses);
    }
    return guesses;
  }

  /** The cut into the two commonest words, if there is one. */
  private split(word: string): Guess[] {
    const { lexicon } = this.tables;
    const isTarget = (id: number): boolean => (lexicon.fact(id, Fact.Flags) & WordFlag.Target) !== 0;
    let best: [number, number] | undefined;
    for (let cut = 1; cut < word.length - 1; cut++) {
      const first = lexicon.find(word.slice(0, cut));
      const second = isTarget(first) ? lexicon.find(word.slice(cut)) : UNKNOWN;
      if (isTarget(second) && (!best || this.rarity(first, second) < this.rarity(...best)))
        best = [first, second];
    }
    return best ? [this.arc(word, ...best, 0)] : [];
  }

  private rarity(target: number, second: number): number {
    const { lexicon } = this.tables;
    return lexicon.fact(target, Fact.Rarity) + (second === UNKNOWN ? 0 : lexicon.fact(second, Fact.Rarity));
  }

  private arc(word: string, target: number, second: number, cost: number): Guess {
    const { settings } = this.tables.scorer;
    const evidence = new Int8Array(EVIDENCE);
    evidence[Evidence.Kind] = second === UNKNOWN ? KIND_INDEX.spelling : KIND_INDEX.split;
    evidence[Evidence.Channel] = toByte(Math.trunc(cost / (COST_PER_NAT / CHANNEL_PER_NAT)));
    const prior =
      settings[second === UNKNOWN ? Setting.GuessBias : Setting.GuessSplit] +
      settings[Setting.GuessLetter] * Math.min(word.length, LONGEST_CREDITED) -
      settings[Setting.GuessChannel] * evidence[Evidence.Channel] -
      settings[Setting.GuessRarity] * this.rarity(target, second);
    evidence[Evidence.Prior] = toByte(Math.trunc(prior / COST_PER_SCORE));
    return { target, second, evidence };
  }
}
