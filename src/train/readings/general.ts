import { Drops } from "../../channel/drops.js";
import { LanguageModel } from "../../lm/language-model.js";
import { ContextNetwork } from "../../lm/network/context-network.js";
import { Evidence, Fact, fromCountByte, Listing } from "../../model/facts.js";
import { UNKNOWN } from "../../model/word-ids.js";
import { type Draft, idsOf, isTarget, rarityOf } from "../draft.js";
import type { TrainingSettings } from "../training.js";
import { cohesion } from "./contexts.js";
import { addTo } from "./usage.js";
import { isPlainWord, SHORTEST_STEM, stemsOf, strangenessAmong } from "./word-forms.js";
import { WordVectors } from "./word-vectors.js";

/** A word that the corpus never spells out is proposed only if it is commoner than this, in nats. */
const RAREST_PROPOSED = 17.5;
const RAREST = 21;
/** A collocate is one of so many common words, this much likelier after the word in nats, and follows so often. */
const COLLOCATE = { among: 200, bond: 2.5, share: 0.002, most: 2 };

/** What is known of the language at large: by a base model, or by a first pass over a large corpus. */
export class General {
  readonly lm: LanguageModel | undefined;
  readonly vectors: WordVectors;
  readonly drops: Drops | undefined;
  /** By id, in nats. */
  readonly rarities: Float64Array;
  /** The listed words that may be proposed, commonest first, each with its rarity. */
  readonly words: (readonly [word: string, rarity: number])[] = [];
  readonly strangeness: (word: string) => number;
  private readonly ids: Map<string, number>;
  private readonly totals = { [Fact.Count]: 1, [Fact.CleanCount]: 1 };
  private readonly collocations = new Map<string, string[]>();
  private readonly followers = new Map<string, string[]>();
  private readonly endings = new Map<string, string>();

  constructor(
    readonly draft: Pick<Draft, "entries" | "lm" | "network" | "channel" | "drops">,
    readonly settings: Pick<TrainingSettings, "language" | "backend" | "threads">,
  ) {
    const { entries, lm, network, drops } = draft;
    this.lm = lm.length > 0 ? new LanguageModel(lm) : undefined;
    this.vectors = new WordVectors(network.length > 0 ? new ContextNetwork(network) : undefined, this);
    this.drops = drops.length > 0 ? new Drops(drops) : undefined;
    this.ids = idsOf(entries);
    this.rarities = Float64Array.from(entries.values(), rarityOf);
    for (const [word, entry] of entries) {
      if (!isPlainWord(word)) continue;
      for (const fact of [Fact.Count, Fact.CleanCount] as const)
        this.totals[fact] += fromCountByte(entry.facts[fact]);
      if (
        this.has(word) &&
        isTarget(entry) &&
        word.length >= SHORTEST_STEM &&
        rarityOf(entry) <= RAREST_PROPOSED
      )
        this.words.push([word, rarityOf(entry)]);
    }
    this.words.sort((a, b) => a[1] - b[1]);
    this.strangeness = strangenessAmong(this.words.map(([word]) => word));
    for (const [word] of this.words)
      if ((this.followers.get(word[0])?.length ?? 0) < COLLOCATE.among) addTo(this.followers, word[0], word);
  }

  idOf(word: string): number {
    return this.ids.get(word) ?? UNKNOWN;
  }

  /** Whether it had an entry before anything was added. */
  knows(word: string): boolean {
    return this.ids.has(word);
  }

  fact(word: string, fact: Fact): number {
    return this.draft.entries.get(word)?.facts[fact] ?? 0;
  }

  /** Whether the word list has the word, be it as a name. */
  has(word: string): boolean {
    return this.fact(word, Fact.Listing) !== Listing.None;
  }

  /** The readings that a glossary gave the form. */
  glossesOf(form: string): string[] {
    const arcs = this.draft.entries.get(form)?.arcs ?? [];
    return arcs.filter(({ evidence }) => evidence[Evidence.GlossShare] > 0).map(({ target }) => target);
  }

  /** -ln(share of text in which the word is meant). */
  rarity(word: string): number {
    const id = this.idOf(word);
    return id === UNKNOWN ? RAREST : Math.min(RAREST, this.rarities[id]);
  }

  /** The share of the noisy or the clean text in which the word is written. */
  rate(word: string, text: Fact.Count | Fact.CleanCount = Fact.Count): number {
    return fromCountByte(this.fact(word, text)) / this.totals[text];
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
    return this.lm && ids.length > 1 ? cohesion(this.lm, ids, this.rarities) : 0;
  }

  /** The words that start so and that a word or phrase is most bound to be followed by: "left" by "hand". */
  collocates(opener: string, start: string): string[] {
    if (!opener.split(" ").every((word) => this.lm?.knows(this.idOf(word)))) return [];
    const key = `${opener} ${start}`;
    if (!this.collocations.has(key)) {
      const own = this.cohesion(opener);
      const bound = (this.followers.get(start[0]) ?? [])
        .filter((next) => next.startsWith(start))
        .map((next) => ({ next, bond: this.cohesion(`${opener} ${next}`) - own, rarity: this.rarity(next) }))
        .filter(({ bond, rarity }) => bond >= COLLOCATE.bond && bond - rarity >= Math.log(COLLOCATE.share))
        .sort((a, b) => b.bond - b.rarity - (a.bond - a.rarity))
        .map(({ next }) => next);
      const isBare = (next: string): boolean =>
        !stemsOf(next, this.settings.language).some((stem) => bound.includes(stem));
      this.collocations.set(key, bound.filter(isBare).slice(0, COLLOCATE.most));
    }
    return this.collocations.get(key) as string[];
  }
}
