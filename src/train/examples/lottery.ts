import type { Random } from "../../random.js";

/** Draws items in proportion to their weights. */
export class Lottery<T> {
  private readonly items: T[] = [];
  private readonly bounds: number[] = [];

  constructor(weighed: Iterable<readonly [T, number]> = []) {
    for (const [item, weight] of weighed) this.add(item, weight);
  }

  get total(): number {
    return this.bounds.at(-1) ?? 0;
  }

  add(item: T, weight: number): void {
    if (!(weight > 0)) return;
    this.bounds.push(this.total + weight);
    this.items.push(item);
  }

  draw(random: Random): T | undefined {
    const lot = random.fraction() * this.total;
    let [low, high] = [0, this.items.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.bounds[middle] > lot) high = middle;
      else low = middle + 1;
    }
    return this.items[low];
  }
}

/** A lottery for each key. */
export class Lotteries<T> extends Map<string, Lottery<T>> {
  add(key: string, item: T, weight: number): void {
    if (!this.has(key)) this.set(key, new Lottery());
    this.get(key)?.add(item, weight);
  }
}
