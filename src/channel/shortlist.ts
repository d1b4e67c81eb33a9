import { UNREACHABLE } from "./channel.js";

/** A word's total is its channel cost plus its prior. `beam` and `maxCost` are integer costs. */
export interface SearchOptions {
  /** The most words to return. */
  readonly limit: number;
  /** How far a total may be above the best total. */
  readonly beam: number;
  /** The highest total. */
  readonly maxCost: number;
  /** The steps after which a search returns the best that it has met. With Infinity the result is exact. */
  readonly budget: number;
}

export interface FoundWord {
  readonly id: number;
  /** The channel's part of the total. */
  readonly cost: number;
}

/** The best words that a search has met, by total and then by id. */
export class Shortlist {
  /** The highest total that could still be returned. */
  bound: number;
  private readonly found: (FoundWord & { total: number })[] = [];

  constructor(private readonly options: SearchOptions) {
    this.bound = Math.min(options.maxCost, UNREACHABLE - 1);
  }

  /** `total` must be within the bound. */
  offer(id: number, cost: number, total: number): void {
    const { found, options } = this;
    const earlier = found.findIndex((word) => word.id === id);
    if (earlier >= 0 && found[earlier].total <= total) return;
    found[earlier >= 0 ? earlier : found.length] = { id, cost, total };
    found.sort((a, b) => a.total - b.total || a.id - b.id);
    this.bound = Math.min(
      this.bound,
      found[0].total + options.beam,
      found[options.limit - 1]?.total ?? Infinity,
    );
    while (found.length > options.limit || found[found.length - 1].total > this.bound) found.pop();
  }

  words(): FoundWord[] {
    return this.found.map(({ id, cost }) => ({ id, cost }));
  }
}
