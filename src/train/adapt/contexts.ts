import { type DomainText, EDGE, type Term } from "./domain-text.js";

/** Neighbours are cut to this many letters, so that a word and its truncation are one context. */
const STEM_LENGTH = 4;
const BAG_REACH = 3;
const MOST_PLACES = 2000;
/** A term with this many uses is trusted half way to predict its neighbours. */
const SMOOTHING_USES = 40;
const RIVAL_COUNT = 1000;
/** Past this many closer words, a term is simply unlike. */
const MOST_CLOSER = 200;

enum Slot {
  Left,
  Right,
  Bag,
}
const SLOTS = 3;

export interface Likeness {
  /** How many common words have a cosine as high. Unlike the cosine, this means the same in any corpus. */
  closer: number;
  /** Mean log of how much likelier the rarer term's neighbours are beside the commoner term than anywhere. */
  fit: number;
}

interface Profile {
  uses: number;
  counts: Map<number, number>;
  /** Of unit length. */
  weights: Map<number, number>;
}

/**
 * Compares terms by the words around them. Counts do this better than embeddings on a small corpus:
 * a context weighs max(0, PMI) x sqrt(count).
 */
export class Contexts {
  /** The stem at each place of the stream; 0 is the edge of a text. */
  private readonly stems: Int32Array;
  private readonly stemCounts: number[] = [];
  private readonly profiles = new Map<Term, Profile>();
  private readonly rivals: Term[];
  private readonly rivalsByContext = new Map<number, { rivals: number[]; weights: number[] }>();
  /** Terms are compared with all their candidates in turn, so only the latest is worth keeping. */
  private latest: { term: Term; cosines: Float64Array } | undefined;

  constructor(domain: DomainText) {
    const ids = new Map<string, number>([[EDGE, 0]]);
    this.stems = Int32Array.from(domain.stream, (key) => {
      const stem = key === EDGE ? key : key.slice(0, STEM_LENGTH);
      const id = ids.get(stem) ?? ids.size;
      ids.set(stem, id);
      this.stemCounts[id] = (this.stemCounts[id] ?? 0) + 1;
      return id;
    });
    this.rivals = [...domain.words.values()]
      .sort((a, b) => b.places.length - a.places.length)
      .slice(0, RIVAL_COUNT);
    this.rivals.forEach((term, rival) => {
      for (const [context, weight] of this.profile(term).weights) {
        const sharers = this.rivalsByContext.get(context) ?? { rivals: [], weights: [] };
        sharers.rivals.push(rival);
        sharers.weights.push(weight);
        this.rivalsByContext.set(context, sharers);
      }
    });
  }

  /** How alike `other` is to `term`, measured also against the domain's commonest words. */
  likeness(term: Term, other: Term): Likeness {
    const cosine = this.cosine(term, other);
    const rivals = this.rivalCosines(term);
    let closer = 0;
    for (let at = 0; at < rivals.length; at++) if (rivals[at] >= cosine) closer++;
    return {
      closer: cosine > 0 ? Math.min(closer, MOST_CLOSER) : MOST_CLOSER,
      fit: term.places.length < other.places.length ? this.fit(term, other) : this.fit(other, term),
    };
  }

  private cosine(a: Term, b: Term): number {
    let [small, large] = [this.profile(a).weights, this.profile(b).weights];
    if (small.size > large.size) [small, large] = [large, small];
    let sum = 0;
    for (const [context, weight] of small) sum += weight * (large.get(context) ?? 0);
    return sum;
  }

  /** The term's cosine with each of the commonest words but itself. */
  private rivalCosines(term: Term): Float64Array {
    if (this.latest?.term === term) return this.latest.cosines;
    const cosines = new Float64Array(this.rivals.length);
    for (const [context, own] of this.profile(term).weights) {
      const sharers = this.rivalsByContext.get(context);
      if (!sharers) continue;
      const { rivals, weights } = sharers;
      for (let at = 0; at < rivals.length; at++) cosines[rivals[at]] += own * weights[at];
    }
    if (this.rivals.includes(term)) cosines[this.rivals.indexOf(term)] = 0;
    this.latest = { term, cosines };
    return cosines;
  }

  private fit(rarer: Term, commoner: Term): number {
    const sample = this.profile(rarer);
    const model = this.profile(commoner);
    const trust = model.uses / (model.uses + SMOOTHING_USES);
    let sum = 0;
    for (const [context, count] of sample.counts) {
      if (context % SLOTS === Slot.Bag) continue;
      const ratio = (model.counts.get(context) ?? 0) / this.expected(context, model.uses);
      sum += count * Math.log(1 - trust + trust * ratio);
    }
    return sum / (2 * sample.uses);
  }

  private expected(context: number, uses: number): number {
    const draws = uses * (context % SLOTS === Slot.Bag ? BAG_REACH : 1);
    return (draws * this.stemCounts[Math.floor(context / SLOTS)]) / this.stems.length;
  }

  private profile(term: Term): Profile {
    let profile = this.profiles.get(term);
    if (!profile) {
      profile = this.measure(term);
      this.profiles.set(term, profile);
    }
    return profile;
  }

  private measure(term: Term): Profile {
    const stride = Math.ceil(term.places.length / MOST_PLACES);
    const places = term.places.filter((_, index) => index % stride === 0);
    const counts = this.countContexts(places, term.tokens);
    const weights = new Map<number, number>();
    let squares = 0;
    for (const [context, count] of counts) {
      const weight = Math.log(count / this.expected(context, places.length)) * Math.sqrt(count);
      if (weight <= 0) continue;
      weights.set(context, weight);
      squares += weight * weight;
    }
    for (const [context, weight] of weights) weights.set(context, weight / Math.sqrt(squares));
    return { uses: places.length, counts, weights };
  }

  private countContexts(places: readonly number[], tokens: number): Map<number, number> {
    const counts = new Map<number, number>();
    const add = (place: number, slot: Slot): void => {
      const context = this.stems[place] * SLOTS + slot;
      counts.set(context, (counts.get(context) ?? 0) + 1);
    };
    for (const first of places) {
      const last = first + tokens - 1;
      add(first - 1, Slot.Left);
      add(last + 1, Slot.Right);
      for (let at = first - 1; at >= first - BAG_REACH && this.stems[at] !== 0; at--) add(at, Slot.Bag);
      for (let at = last + 1; at <= last + BAG_REACH && this.stems[at] !== 0; at++) add(at, Slot.Bag);
    }
    return counts;
  }
}
