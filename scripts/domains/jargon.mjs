// What a made-up team takes from the base: words of its own, and short forms that others write.
import { Fact, fromCountByte, Listing } from "../../dist/model/facts.js";
import { isSubsequence } from "../../dist/text/similarity.js";
import { priorOf } from "../../dist/train/draft.js";
import { between, pick, pickWeighted } from "./chance.mjs";
import { ALPHABET } from "./spellings.mjs";

/** @import { Random } from "../../dist/random.js" */
/** @import { General } from "../../dist/train/domain/general.js" */

export class Stock {
  /**
   * For each word, the short forms that the base has seen for it, with their odds.
   * @type {Map<string, Record<string, number>>}
   */
  conventions = new Map();

  /** @param {General} general */
  constructor(general) {
    this.general = general;
    for (const [form, { facts, arcs }] of general.draft.entries) {
      if (!/^[a-z]{2,}$/.test(form) || fromCountByte(facts[Fact.Count]) < 10) continue;
      for (const arc of arcs) {
        const { target } = arc;
        if (priorOf(arc) < -3 || target.length < form.length + 2 || !isSubsequence(form, target)) continue;
        const odds = Math.min(1, Math.exp(priorOf(arc)));
        this.conventions.set(target, { ...this.conventions.get(target), [form]: odds });
      }
    }
    const rare = [...general.draft.entries.keys()].filter(
      (word) => /^[a-z]{2,9}$/.test(word) && general.rarity(word) > 10.5,
    );
    this.acronyms = rare.filter((word) => word.length <= 4 && general.fact(word, Fact.Shouted) >= 60);
    this.names = rare.filter((word) => word.length >= 4 && general.fact(word, Fact.Capitalised) >= 60);
    this.words = rare
      .filter((word) => general.fact(word, Fact.Listing) === Listing.Word)
      .filter((word) => word.length > 2 && word.length <= 6 && general.rarity(word) < 15);
  }

  /**
   * Gives some of the rows' words new names, since the base has read the real text and knows no real domain so well.
   * @param {string[][]} rows @param {Random} random
   */
  withJargon(rows, random) {
    const share = between(random, 0.05, 0.2);
    /** @type {Record<string, (word: string) => string>} */
    const coin = {
      acronym: () => pick(random, this.acronyms),
      name: () => pick(random, this.names),
      word: () => pick(random, this.words),
      letters: () => Array.from({ length: 2 + random.below(3) }, () => pick(random, ALPHABET)).join(""),
      slashed: () => `${pick(random, ALPHABET)}/${pick(random, ALPHABET)}`,
      derived: (word) => pick(random, ["re", "un", "de", "pre", "auto", "over"]) + word,
      compound: () => pick(random, this.words) + pick(random, this.words),
    };
    const weights = {
      acronym: 1,
      name: 1.5,
      word: 4,
      letters: 0.7,
      slashed: 0.05,
      derived: 0.6,
      compound: 0.4,
    };
    const names = new Map(
      [...new Set(rows.flat())]
        .filter((word) => word.length > 3 && this.general.rarity(word) > 7.5 && random.fraction() < share)
        .map((word) => [word, coin[pickWeighted(random, weights)](word)]),
    );
    return rows.map((row) => row.map((word) => names.get(word) ?? word));
  }
}
