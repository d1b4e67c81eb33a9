import { SENTENCE_END, SENTENCE_START, UNKNOWN } from "../../model/word-ids.js";
import { affinitiesIn, fitShares } from "./contexts.js";
import { LEAST_TOPICAL, type Understanding } from "./understanding.js";
import { type Peer, sum, type Term } from "./usage.js";
import { dot, meanOf, type Vector } from "./word-vectors.js";

/** The weights of knowing nothing, beside those of the words near a form and of its peers. */
const SPARE = { near: 2, peers: 0.05 };
/** No one use says more than this, in nats. */
const MOST_GAIN = 5;

const bounded = (gain: number): number => Math.max(-MOST_GAIN, Math.min(MOST_GAIN, gain));

/** The words that a form is written with, and its peers, which are written in its places. */
export class Company {
  /** For each meaning, the share of the sampled uses that have it near. */
  readonly near = new Map<string, number>();
  private readonly centre: Vector | undefined;
  private readonly peers: (Peer & { meaning: string; weight: number })[];
  /** Two word ids on each side of each sampled use. */
  private readonly contexts: number[] = [];

  constructor(
    private readonly form: Term,
    peers: readonly Peer[],
    private readonly understanding: Understanding,
  ) {
    const { usage, general, meaningOf } = understanding;
    const uses = usage.sidesOf(form);
    for (const sides of uses) {
      const [before, after] = sides.map((side) => side.map(meaningOf));
      for (const word of usage.isWholeLanguage ? [] : new Set([...before, ...after]))
        this.near.set(word, (this.near.get(word) ?? 0) + 1 / uses.length);
      const left = before.length === 0 ? [] : before.slice(0, 2).reverse().join(" ").split(" ");
      const right = after.length === 0 ? [] : after.slice(0, 2).join(" ").split(" ");
      for (const word of [left.at(-2), left.at(-1)])
        this.contexts.push(word === undefined ? SENTENCE_START : general.idOf(word));
      for (const word of [right.at(0), right.at(1)])
        this.contexts.push(word === undefined ? SENTENCE_END : general.idOf(word));
    }
    this.near.delete(meaningOf(form.key));
    const words = [...this.near].filter(
      ([word]) => general.has(word) && general.rarity(word) >= LEAST_TOPICAL,
    );
    this.centre = meanOf(
      words.map(([word, share]) => [general.vectors.of(word), Math.sqrt(share * uses.length)]),
      SPARE.near,
    );
    this.peers = peers.map((peer) => ({ ...peer, meaning: meaningOf(peer.key), weight: peer.cosine ** 2 }));
  }

  /**
   * For the form itself and then for each target, by the general language model: the mean of ln(how much better it
   * suits the form's places than an unknown word does), and the share of those places that call for it.
   */
  fitsOf(targets: readonly string[]): { gain: number; share: number }[] {
    const { general } = this.understanding;
    const texts = [this.form.key, ...targets];
    if (!general.lm || this.contexts.length === 0) return texts.map(() => ({ gain: 0, share: 0 }));
    const affinity = affinitiesIn(this.contexts, general.lm, general.rarities);
    const unknown = affinity([UNKNOWN]);
    const all = texts.map((text) => affinity(text.split(" ").map((word) => general.idOf(word))));
    const shares = fitShares(all.map((own) => own.map((each, use) => Math.exp(bounded(each - all[0][use])))));
    return all.map((own, index) => ({
      gain: own.reduce((total, each, use) => total + bounded(each - unknown[use]), 0) / own.length,
      share: shares[index],
    }));
  }

  /** How well a text suits what the rows that hold the form are about. */
  suits(text: string): number {
    return dot(this.understanding.general.vectors.of(text), this.centre);
  }

  /** The mean of a measure over what the peers mean, leaving out those that mean `text`. */
  amongPeers(text: string, measure: (meaning: string) => number): number {
    const peers = this.peers.filter(({ meaning }) => meaning !== text);
    const total = sum(peers.map(({ weight }) => weight)) + SPARE.peers;
    return sum(peers.map(({ meaning, weight }) => weight * measure(meaning))) / total;
  }

  /** The cosine of the nearest peer that is shorthand for a telling word of the text: "l/h" vouches for "right hand". */
  kinship(text: string): number {
    const { understanding, form } = this;
    const telling = text.split(" ").filter((word) => understanding.general.rarity(word) >= LEAST_TOPICAL);
    const kin = this.peers.filter(
      ({ key, meaning }) =>
        key !== meaning &&
        (meaning === text || meaning.split(" ").some((word) => telling.includes(word))) &&
        understanding.isIndependent(key, form.key),
    );
    return Math.max(0, ...kin.map(({ cosine }) => cosine));
  }
}
