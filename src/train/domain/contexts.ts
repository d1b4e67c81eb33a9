import type { Likeness, Surroundings, Term } from "../readings/usage.js";

/** Stands between texts in a stream of tokens. */
export const EDGE = "<edge>";

/** A term with where each of its uses in the corpus starts in the stream, and each in the clean text. */
export interface PlacedTerm extends Term {
  tokens: number;
  places: number[];
  cleanPlaces: number[];
}

/** Neighbours are cut to this many letters, so that a word and its truncation are one context. */
const STEM_LENGTH = 4;
const BAG_REACH = 3;
const MOST_PLACES = 1000;
/** A term is trusted half way to predict its neighbours at this many uses for each different one, and a few more. */
const SMOOTHING = { perNeighbour: 1, uses: 4 };
const RIVAL_COUNT = 500;
const PEER_COUNT = 8;
/** Past this many closer words, a term is simply unlike. */
const MOST_CLOSER = 200;

enum Slot {
  Left,
  Right,
  Bag,
}
const SLOTS = 3;

interface Profile {
  uses: number;
  counts: Map<number, number>;
  /** The contexts that are next-door neighbours. */
  neighbours: number[];
  /** Of unit length. */
  weights: Map<number, number>;
}

/**
 * Compares terms by the words around them in the domain. Counts do this better than embeddings on a small corpus:
 * a context weighs max(0, PMI) x sqrt(count).
 */
export class Contexts {
  /** At each place of the stream, the stems of the first and the last word that it means; 0 is the edge of a text. */
  private readonly firsts: Int32Array;
  private readonly lasts: Int32Array;
  private readonly stemCounts: number[] = [];
  private readonly comma: number | undefined;
  private readonly profiles = new Map<string, Profile>();
  private readonly rivals: PlacedTerm[];
  private readonly rivalsByContext = new Map<number, { rivals: number[]; weights: number[] }>();

  constructor(stream: readonly string[], words: Iterable<PlacedTerm>, meaningOf: (key: string) => string) {
    const ids = new Map<string, number>([[EDGE, 0]]);
    const stemOf = (word: string): number => {
      const stem = word === EDGE ? word : word.slice(0, STEM_LENGTH);
      if (!ids.has(stem)) ids.set(stem, ids.size);
      return ids.get(stem) as number;
    };
    const stems = new Map<string, number[]>();
    this.firsts = new Int32Array(stream.length);
    this.lasts = new Int32Array(stream.length);
    stream.forEach((key, place) => {
      if (!stems.has(key)) stems.set(key, meaningOf(key).split(" ").map(stemOf));
      const own = stems.get(key) as number[];
      [this.firsts[place], this.lasts[place]] = [own[0], own[own.length - 1]];
      for (const stem of own) this.stemCounts[stem] = (this.stemCounts[stem] ?? 0) + 1;
    });
    this.comma = ids.get(",");
    this.rivals = [...words].sort((a, b) => b.places.length - a.places.length).slice(0, RIVAL_COUNT);
    this.rivals.forEach((term, rival) => {
      for (const [context, weight] of this.profile([term]).weights) {
        const sharers = this.rivalsByContext.get(context) ?? { rivals: [], weights: [] };
        sharers.rivals.push(rival);
        sharers.weights.push(weight);
        this.rivalsByContext.set(context, sharers);
      }
    });
  }

  around(form: PlacedTerm): Surroundings {
    const own = this.measure([{ ...form, cleanPlaces: [] }]);
    const rivals = new Float64Array(this.rivals.length);
    for (const [context, weight] of own.weights) {
      const sharers = this.rivalsByContext.get(context);
      sharers?.rivals.forEach((rival, at) => {
        rivals[rival] += weight * sharers.weights[at];
      });
    }
    if (this.rivals.includes(form)) rivals[this.rivals.indexOf(form)] = 0;
    const ranked = rivals.toSorted();
    const least = Math.max(Number.MIN_VALUE, ranked.at(-PEER_COUNT) ?? 0);
    const peers = this.rivals
      .flatMap(({ key }, at) => (rivals[at] >= least ? { key, cosine: rivals[at] } : []))
      .slice(0, PEER_COUNT);
    const likenessOf = (terms: readonly Term[]): Likeness => {
      const other = this.profile(terms as PlacedTerm[]);
      const [small, large] = [own.weights, other.weights].sort((a, b) => a.size - b.size);
      let [cosine, closer] = [0, 0];
      for (const [context, weight] of small) cosine += weight * (large.get(context) ?? 0);
      while (cosine > 0 && ranked[ranked.length - 1 - closer] > cosine + 1e-9) closer++;
      closer = cosine > 0 ? Math.min(closer, MOST_CLOSER) : MOST_CLOSER;
      return { cosine, closer, fit: this.fit(own, other), backFit: this.fit(other, own) };
    };
    return { peers, likenessOf };
  }

  /** A neighbour counts by the root of its uses, since a domain repeats its phrases. */
  private fit(sample: Profile, model: Profile): number {
    const trust =
      model.uses / (model.uses + (SMOOTHING.perNeighbour * model.neighbours.length) / 2 + SMOOTHING.uses);
    const unseen = Math.log(1 - trust);
    let [sum, total] = [0, 0];
    for (const context of sample.neighbours) {
      const weight = Math.sqrt(sample.counts.get(context) as number);
      const count = model.counts.get(context);
      sum +=
        weight *
        (count ? Math.log(1 - trust + (trust * count) / this.expected(context, model.uses)) : unseen);
      total += weight;
    }
    return sum / total;
  }

  private expected(context: number, uses: number): number {
    const draws = uses * (context % SLOTS === Slot.Bag ? BAG_REACH : 1);
    return (draws * this.stemCounts[Math.floor(context / SLOTS)]) / this.firsts.length;
  }

  private profile(terms: readonly PlacedTerm[]): Profile {
    const key = terms.map((term) => term.key).join("\n");
    if (!this.profiles.has(key)) this.profiles.set(key, this.measure(terms));
    return this.profiles.get(key) as Profile;
  }

  private measure(terms: readonly PlacedTerm[]): Profile {
    const counts = new Map<number, number>();
    let uses = 0;
    for (const { places, cleanPlaces, tokens } of terms) {
      for (const first of [...evenSample(places, MOST_PLACES), ...evenSample(cleanPlaces, MOST_PLACES)]) {
        this.countSide(counts, this.lasts, first - 1, Slot.Left);
        this.countSide(counts, this.firsts, first + tokens, Slot.Right);
        uses++;
      }
    }
    const weights = new Map<number, number>();
    let squares = 0;
    for (const [context, count] of counts) {
      const weight = Math.log(count / this.expected(context, uses)) * Math.sqrt(count);
      if (weight <= 0) continue;
      weights.set(context, weight);
      squares += weight * weight;
    }
    for (const [context, weight] of weights) weights.set(context, weight / Math.sqrt(squares));
    return {
      uses,
      counts,
      weights,
      neighbours: [...counts.keys()].filter((each) => each % SLOTS !== Slot.Bag),
    };
  }

  /** Commas are passed over, as a catalogue has one beside most words. */
  private countSide(counts: Map<number, number>, stems: Int32Array, from: number, side: Slot): void {
    const add = (context: number): unknown => counts.set(context, (counts.get(context) ?? 0) + 1);
    for (let at = from, taken = 0; taken < BAG_REACH; at += side === Slot.Left ? -1 : 1) {
      if (stems[at] === this.comma) continue;
      if (taken++ === 0) add(stems[at] * SLOTS + side);
      if (stems[at] === 0) return;
      add(stems[at] * SLOTS + Slot.Bag);
    }
  }
}

export function evenSample<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, index) => items[Math.floor((index * items.length) / most)]);
}
