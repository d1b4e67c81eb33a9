import { COST_PER_NAT } from "../model/cost.js";

const BUCKET_WIDTH = COST_PER_NAT / 4;
const LAST_BUCKET = 511;

/** A priority queue of costs rounded down to a quarter of a nat. Among equals, the newest leaves first. */
export class BucketQueue<Item> {
  private readonly buckets: Item[][] = [];
  private first = LAST_BUCKET;

  push(item: Item, priority: number): void {
    const bucket = Math.min(Math.floor(priority / BUCKET_WIDTH), LAST_BUCKET);
    this.buckets[bucket] ??= [];
    this.buckets[bucket].push(item);
    this.first = Math.min(this.first, bucket);
  }

  pop(): { item: Item; priority: number } | undefined {
    for (; this.first <= LAST_BUCKET; this.first++) {
      const item = this.buckets[this.first]?.pop();
      if (item !== undefined) return { item, priority: this.first * BUCKET_WIDTH };
    }
    return undefined;
  }
}
