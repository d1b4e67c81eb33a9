import { LonghandError } from "../../errors.js";
import { doubled } from "../../lm/pair-index.js";

/** Labels are word ids, or this, which reads or writes nothing. */
export const EPSILON = -1;
/** The final cost of a state at which no path ends. */
export const NOT_FINAL = 2 ** 31 - 1;

export interface Arc {
  input: number;
  output: number;
  cost: number;
  next: number;
}

/** Each arc is five numbers: source, input, output, cost, next. */
const ARC_FIELDS = 5;
const INITIAL_ROOM = 16;

/** A weighted transducer over integer costs. It starts at state 0. Arcs are numbered as they are added. */
export class Transducer {
  stateCount = 0;
  arcCount = 0;
  private finals: Int32Array = new Int32Array(INITIAL_ROOM);
  private arcs: Int32Array = new Int32Array(INITIAL_ROOM * ARC_FIELDS);

  addState(): number {
    if (this.stateCount === this.finals.length) this.finals = doubled(this.finals);
    this.finals[this.stateCount] = NOT_FINAL;
    return this.stateCount++;
  }

  /** Returns the arc's number. Its two states may be added later. */
  addArc(source: number, { input, output, cost, next }: Arc): number {
    const at = this.arcCount * ARC_FIELDS;
    if (at === this.arcs.length) this.arcs = doubled(this.arcs);
    this.arcs[at] = source;
    this.arcs[at + 1] = input;
    this.arcs[at + 2] = output;
    this.arcs[at + 3] = cost;
    this.arcs[at + 4] = next;
    return this.arcCount++;
  }

  setFinal(state: number, cost = 0): void {
    this.finals[state] = cost;
  }

  /** Removes every state and arc, and keeps the memory. */
  clear(): void {
    this.stateCount = 0;
    this.arcCount = 0;
  }

  finalCost(state: number): number {
    return this.finals[state];
  }

  source(arc: number): number {
    return this.arcs[arc * ARC_FIELDS];
  }

  input(arc: number): number {
    return this.arcs[arc * ARC_FIELDS + 1];
  }

  output(arc: number): number {
    return this.arcs[arc * ARC_FIELDS + 2];
  }

  cost(arc: number): number {
    return this.arcs[arc * ARC_FIELDS + 3];
  }

  next(arc: number): number {
    return this.arcs[arc * ARC_FIELDS + 4];
  }

  checkArcs(): void {
    for (let arc = 0; arc < this.arcCount; arc++) {
      if (this.source(arc) >>> 0 >= this.stateCount || this.next(arc) >>> 0 >= this.stateCount) {
        throw new LonghandError("USAGE", "an arc joins a state that the transducer lacks");
      }
    }
  }
}

/** A transducer whose label `i`, on either side, stands for `symbols[i]`. */
export interface LabelledTransducer {
  transducer: Transducer;
  symbols: string[];
}
