import { accumulate } from "../../lm/ngrams.js";
import type { Transducer } from "./transducer.js";

/** A transducer's arcs by source state and then by input label. Equal ones stay in the order added. */
export class ArcIndex {
  private readonly starts: Uint32Array;
  private readonly arcs: Uint32Array;

  constructor(private readonly transducer: Transducer) {
    transducer.checkArcs();
    const sizes = new Uint32Array(transducer.stateCount + 1);
    for (let arc = 0; arc < transducer.arcCount; arc++) sizes[transducer.source(arc) + 1]++;
    this.starts = accumulate(sizes);
    this.arcs = new Uint32Array(transducer.arcCount);
    const free = this.starts.slice();
    for (let arc = 0; arc < transducer.arcCount; arc++) this.arcs[free[transducer.source(arc)]++] = arc;
    for (let state = 0; state < transducer.stateCount; state++) {
      this.leaving(state).sort((a, b) => transducer.input(a) - transducer.input(b) || a - b);
    }
  }

  leaving(state: number): Uint32Array {
    return this.arcs.subarray(this.starts[state], this.starts[state + 1]);
  }

  reading(state: number, input: number): Uint32Array {
    return this.arcs.subarray(this.lowerBound(state, input), this.lowerBound(state, input + 1));
  }

  private lowerBound(state: number, input: number): number {
    let low = this.starts[state];
    let high = this.starts[state + 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.transducer.input(this.arcs[middle]) < input) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
