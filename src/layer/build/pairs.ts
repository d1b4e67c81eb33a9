import { toCost } from "../../model/cost.js";
import { ENDING_MARK, EntryField, NO_ENTRY } from "../table.js";
import type { Entries } from "./entries.js";

/** Witten-Bell smoothing, with this many times its usual trust in what lies behind: the phrasing is small. */
const DISTRUST = 4;
/** A pair seen once among few words would otherwise seem very much likelier than chance. */
const RARE_USES = 2;

/** Counts which entries follow which, and turns that into lifts. */
export class Pairs {
  /** Three numbers for each use: the first entry, the second and a count. */
  private readonly uses: number[] = [];

  constructor(private readonly entries: Entries) {}

  add(first: number, second: number, count: number): void {
    this.uses.push(first, second, count);
  }

  /** Also counts each word with its neighbour's ending, which is what tells "advise" from "advised". */
  addWithEndings(first: number, second: number, count: number): void {
    this.add(first, second, count);
    const before = this.entries.get(first, EntryField.Ending);
    const after = this.entries.get(second, EntryField.Ending);
    if (before !== NO_ENTRY) this.add(before, second, count);
    if (after !== NO_ENTRY) this.add(first, after, count);
  }

  /** Sets each entry's FirstPair and backoffs, and returns the pairs' second entries and costs. */
  pack(): [Int32Array, Int32Array] {
    const { entries, uses } = this;
    const isEnding = Uint8Array.from(entries.texts, (text) => Number(text[0] === ENDING_MARK));
    // A counting sort by first entry. `counts` and `totals` keep words and endings apart.
    const starts = new Uint32Array(entries.size + 2);
    const counts = new Float64Array(entries.size);
    const totals = [0, 0];
    for (let at = 0; at < uses.length; at += 3) {
      starts[uses[at] + 2]++;
      if (isEnding[uses[at]]) continue;
      counts[uses[at + 1]] += uses[at + 2];
      totals[isEnding[uses[at + 1]]] += uses[at + 2];
    }
    for (let entry = 2; entry < starts.length; entry++) starts[entry] += starts[entry - 1];
    const order = new Uint32Array(uses.length / 3);
    for (let at = 0; at < uses.length; at += 3) order[starts[uses[at] + 1]++] = at;

    const followers = new Int32Array(order.length);
    const costs = new Int32Array(order.length);
    const joint = new Float64Array(entries.size);
    let size = 0;
    for (let first = 0; first < entries.size; first++) {
      entries.set(first, EntryField.FirstPair, size);
      if (starts[first] === starts[first + 1]) continue;
      const from = size;
      const seen = [0, 0];
      const unseen = [0, 0];
      for (let index = starts[first]; index < starts[first + 1]; index++) {
        const second = uses[order[index] + 1];
        if (joint[second] === 0) {
          followers[size++] = second;
          unseen[isEnding[second]] += DISTRUST;
        }
        joint[second] += uses[order[index] + 2];
        seen[isEnding[second]] += uses[order[index] + 2];
      }
      if (size - from > 1) followers.subarray(from, size).sort();
      for (let at = from; at < size; at++) {
        const second = followers[at];
        const sort = isEnding[second];
        const chance = (counts[second] + RARE_USES) / (totals[sort] + RARE_USES);
        costs[at] = toCost(-Math.log(joint[second] / (seen[sort] + unseen[sort]) / chance));
        joint[second] = 0;
      }
      if (seen[0] > 0) entries.set(first, EntryField.Backoff, toCost(Math.log1p(seen[0] / unseen[0])));
      if (seen[1] > 0) entries.set(first, EntryField.EndingBackoff, toCost(Math.log1p(seen[1] / unseen[1])));
    }
    entries.set(entries.size, EntryField.FirstPair, size);
    return [followers.subarray(0, size), costs.subarray(0, size)];
  }
}
