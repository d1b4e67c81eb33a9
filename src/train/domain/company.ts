import { evenSample, type Peer } from "./contexts.js";
import { EDGE, type Term } from "./domain-text.js";
import { sum } from "./shorthand.js";
import { isTopical } from "./topic.js";
import type { Understanding } from "./understanding.js";
import type { Features } from "./weights.js";
import { dot, meanOf, type Vector } from "./word-vectors.js";

const MOST_USES = 60;
const REACH = 10;
/** The weights of knowing nothing, beside those of the words near a form and of its peers. */
const SPARE = { near: 2, peers: 0.05 };

/** The words that a form is written with, and its peers, which are written in its places. */
export class Company {
  /** For each meaning, how many of the sampled uses have it near. */
  private readonly near = new Map<string, number>();
  private readonly uses: number;
  private readonly centre: Vector | undefined;
  private readonly peers: { meaning: string; ending: string; weight: number }[];

  constructor(
    form: Term,
    peers: readonly Peer[],
    private readonly understanding: Understanding,
  ) {
    const { domain, general } = understanding;
    const places = evenSample(form.places, MOST_USES);
    for (const place of places) {
      const keys = new Set<string>();
      for (const step of [-1, 1]) {
        for (let at = place + step; Math.abs(at - place) <= REACH && domain.stream[at] !== EDGE; at += step)
          keys.add(domain.stream[at]);
      }
      keys.delete(form.key);
      for (const meaning of [...keys].map((key) => understanding.meaningOf(key)))
        this.near.set(meaning, (this.near.get(meaning) ?? 0) + 1);
    }
    this.uses = places.length;
    const words = [...this.near].filter(([word]) => general.has(word) && isTopical(word, general));
    this.centre = meanOf(
      words.map(([word, count]) => [general.vectors.of(word), Math.sqrt(count)]),
      SPARE.near,
    );
    this.peers = peers
      .map(({ key, cosine }) => ({ meaning: understanding.meaningOf(key), weight: cosine ** 2 }))
      .filter(({ meaning }) => meaning.includes(" ") || general.has(meaning))
      .map((peer) => ({ ...peer, ending: general.endingOf(peer.meaning) }));
  }

  /** How well a text would keep this company. `uses` is how often the corpus means it. */
  featuresOf(text: string, uses: number): Required<Pick<Features, "company" | "peers">> & Features {
    const { domain, general } = this.understanding;
    const [vector, ending] = [general.vectors.of(text), general.endingOf(text)];
    const peers = this.peers.filter(({ meaning }) => meaning !== text);
    const total = sum(peers.map(({ weight }) => weight)) + SPARE.peers;
    const likenesses = peers.map(({ meaning, weight }) => weight * dot(vector, general.vectors.of(meaning)));
    // A row seldom says one thing twice: "LN" is not "loin" in "LOIN,LN".
    const together = Math.min(...text.split(" ").map((word) => this.near.get(word) ?? 0));
    const expected = (this.uses * uses * REACH) / 2 / domain.size;
    return {
      company: 5 * dot(vector, this.centre),
      peers: (3 * sum(likenesses)) / total,
      closestPeer: (3 * Math.max(0, ...likenesses)) / total,
      peersEnding:
        ending === "" ? 0 : sum(peers.map((peer) => peer.weight * +(peer.ending === ending))) / total,
      peersBare: ending === "" ? sum(peers.map((peer) => peer.weight * +(peer.ending === ""))) / total : 0,
      together: Math.log1p((10 * together) / (this.uses + 1)),
      togetherLift: Math.log((together + 1) / (expected + 1)),
    };
  }
}
