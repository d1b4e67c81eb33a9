import { Drops } from "../../channel/drops.js";
import { LanguageModel } from "../../lm/language-model.js";
import { ContextNetwork } from "../../lm/network/context-network.js";
import { SpellingModel } from "../../lm/spelling-model.js";
import { toNats } from "../../model/cost.js";
import { Fact, fromCountByte, Listing } from "../../model/facts.js";
import { Setting } from "../../model/settings.js";
import { UNKNOWN } from "../../model/word-ids.js";
import { type Draft, idsOf, isTarget, rarityOf } from "../draft.js";
import { cohesion } from "../readings/contexts.js";
import type { TrainingSettings } from "../training.js";
import { addTo } from "./domain-text.js";
import { isPlainWord, SHORTEST_STEM, stemsOf } from "./word-forms.js";
import { WordVectors } from "./word-vectors.js";

/** A word that the domain never spells out is proposed only if it is commoner than this, in nats. */
const RAREST_PROPOSED = 17.5;
const RAREST = 21;
const COMMON_WORDS = 100;
/** A collocate is one of so many common words, this much likelier after the word in nats, and follows so often. */
const MOST_FOLLOWERS = 200;
const LEAST_BOND = 2.5;
const LEAST_FOLLOWING = 0.002;

/** What the base knows of the language at large, before it learns anything of the domain. */
export class General {
  readonly lm: LanguageModel | undefined;
  readonly vectors: WordVectors;
  readonly drops: Drops | undefined;
  /** By id, in nats. */
  readonly rarities: Float64Array;
  /** The words that may be proposed, each with its rarity. */
  readonly words: (readonly [word: string, rarity: number])[];
  /** The commonest words of its noisy text, commonest first. */
  readonly common: string[];
  private readonly spelling: SpellingModel | undefined;
  private readonly ids: Map<string, number>;
  private readonly collocations = new Map<string, string[]>();
  private readonly followers = new Map<string, string[]>();
  private readonly endings = new Map<string, string>();
  private noisyWords = 1;

  constructor(
    readonly draft: Draft,
    readonly settings: Pick<TrainingSettings, "language" | "backend" | "threads">,
  ) {
    const { entries, lm, network, drops, spelling } = draft;
    this.lm = lm.length > 0 ? new LanguageModel(lm) : undefined;
    this.vectors = new WordVectors(network.length > 0 ? new ContextNetwork(network) : undefined, this);
    this.drops = drops.length > 0 ? new Drops(drops) : undefined;
    this.spelling = spelling.length > 0 ? new SpellingModel(spelling) : undefined;
    this.ids = idsOf(entries);
    this.rarities = Float64Array.from(entries.values(), rarityOf);
    const words = new Map<string, number>();
    for (const [word, entry] of entries) {
      if (!word.includes(" ")) this.noisyWords += fromCountByte(entry.facts[Fact.Count]);
      const isWord = entry.facts[Fact.Listing] !== Listing.None && isTarget(entry) && isPlainWord(word);
      if (isWord && rarityOf(entry) <= RAREST_PROPOSED) words.set(word, rarityOf(entry));
    }
    this.common = [...words.keys()]
      .filter((word) => this.fact(word, Fact.Listing) === Listing.Word)
      .sort((a, b) => this.fact(b, Fact.Count) - this.fact(a, Fact.Count))
      .slice(0, COMMON_WORDS);
    this.words = [...words].filter(([word]) => word.length >= SHORTEST_STEM).sort((a, b) => a[1] - b[1]);
    for (const [word] of this.words)
      if ((this.followers.get(word[0])?.length ?? 0) < MOST_FOLLOWERS) addTo(this.followers, word[0], word);
  }

  idOf(word: string): number {
    return this.ids.get(word) ?? UNKNOWN;
  }

  fact(word: string, fact: Fact): number {
    return this.draft.entries.get(word)?.facts[fact] ?? 0;
  }

  /** Whether the word list has the word, be it as a name. */
  has(word: string): boolean {
    return this.fact(word, Fact.Listing) !== Listing.None;
  }

  /** -ln(share of text in which the word is meant). */
  rarity(word: string): number {
    const id = this.idOf(word);
    const novel = toNats(this.draft.settings.values[Setting.NovelCost] ?? 0);
    return Math.min(RAREST, id === UNKNOWN ? novel + this.spellingCost(word) : this.rarities[id]);
  }

  spellingCost(word: string): number {
    return this.spelling ? toNats(this.spelling.cost(word)) : RAREST;
  }

  /** The last letter of the ending by which a word is inflected, if it is. */
  endingOf(word: string): string {
    let ending = this.endings.get(word);
    if (ending === undefined) {
      const last = word.slice(word.lastIndexOf(" ") + 1);
      ending = stemsOf(last, this.settings.language).some((stem) => this.has(stem)) ? word.slice(-1) : "";
      this.endings.set(word, ending);
    }
    return ending;
  }

  /** ln(how much likelier the words are together than apart). */
  cohesion(phrase: string): number {
    const ids = phrase.split(" ").map((word) => this.idOf(word));
    return this.lm ? cohesion(this.lm, ids, this.rarities) : 0;
  }

  /** The words that start so and that a word or phrase is most bound to be followed by: "left" by "hand". */
  collocates(opener: string, start: string): string[] {
    if (!opener.split(" ").every((word) => this.lm?.knows(this.idOf(word)))) return [];
    const key = `${opener} ${start}`;
    if (!this.collocations.has(key)) {
      const own = this.cohesion(opener);
      const bound = (this.followers.get(start[0]) ?? [])
        .filter((next) => next.startsWith(start))
        .map((next) => ({ next, bond: this.cohesion(`${opener} ${next}`) - own }))
        .filter(
          ({ next, bond }) => bond >= LEAST_BOND && bond - this.rarity(next) >= Math.log(LEAST_FOLLOWING),
        )
        .filter(
          ({ next }, _, all) =>
            !all.some((other) => stemsOf(next, this.settings.language).includes(other.next)),
        )
        .sort((a, b) => b.bond - this.rarity(b.next) - (a.bond - this.rarity(a.next)));
      this.collocations.set(
        key,
        bound.slice(0, 2).map(({ next }) => next),
      );
    }
    return this.collocations.get(key) as string[];
  }

  /** The share of noisy text in which the word is written. */
  rate(word: string): number {
    return fromCountByte(this.fact(word, Fact.Count)) / this.noisyWords;
  }
}
