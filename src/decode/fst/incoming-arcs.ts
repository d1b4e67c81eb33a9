import { LonghandError } from "../../errors.js";
import type { Transducer } from "./transducer.js";

export const NONE = -1;

/** An acyclic transducer seen backwards: its states in topological order, each with the arcs that enter it. */
export class IncomingArcs {
  order = new Int32Array();
  /** Each state's first incoming arc, and each arc's successor in that list, in the order added. */
  first = new Int32Array();
  following = new Int32Array();
  private unplaced = new Int32Array();

  index(lattice: Transducer): void {
    lattice.checkArcs();
    const { stateCount, arcCount } = lattice;
    if (this.first.length < stateCount) {
      this.order = new Int32Array(2 * stateCount);
      this.first = new Int32Array(2 * stateCount);
      this.unplaced = new Int32Array(2 * stateCount);
    }
    if (this.following.length < arcCount) this.following = new Int32Array(2 * arcCount);
    for (let state = 0; state < stateCount; state++) {
      this.order[state] = state;
      this.first[state] = NONE;
    }
    let isSorted = true;
    for (let arc = arcCount - 1; arc >= 0; arc--) {
      const next = lattice.next(arc);
      this.following[arc] = this.first[next];
      this.first[next] = arc;
      isSorted &&= lattice.source(arc) < next;
    }
    if (!isSorted) this.sort(lattice);
  }

  /** Kahn's algorithm from the end: a state is placed once all that it leads to have been. */
  private sort(lattice: Transducer): void {
    const { order, unplaced } = this;
    unplaced.fill(0, 0, lattice.stateCount);
    for (let arc = 0; arc < lattice.arcCount; arc++) unplaced[lattice.source(arc)]++;
    let free = lattice.stateCount;
    for (let state = 0; state < lattice.stateCount; state++) if (unplaced[state] === 0) order[--free] = state;
    for (let position = lattice.stateCount - 1; position >= free; position--) {
      for (let arc = this.first[order[position]]; arc !== NONE; arc = this.following[arc]) {
        if (--unplaced[lattice.source(arc)] === 0) order[--free] = lattice.source(arc);
      }
    }
    if (free > 0) throw new LonghandError("USAGE", "the lattice has a cycle");
  }
}
