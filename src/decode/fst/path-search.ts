import { invalidArgument } from "../../errors.js";
import type { LanguageModel } from "../../lm/language-model.js";
import { doubled, PairIndex } from "../../lm/pair-index.js";
import { SENTENCE_END } from "../../model/word-ids.js";
import { IncomingArcs, NONE } from "./incoming-arcs.js";
import { EPSILON, NOT_FINAL, type Transducer } from "./transducer.js";

/** A language model's weight is an integer, in units of one over this. */
export const WEIGHT_ONE = 256;
const MAX_WEIGHT = 256 * WEIGHT_ONE;
const MAX_PATHS = 10_000;

/**
 * Viterbi search of an acyclic lattice, composed as it goes with a language model over its output labels.
 * Of two paths of equal cost into a state, the one whose last arc was added first wins.
 * Once warm it allocates nothing, and its results last until the next search.
 */
export class PathSearch {
  private readonly incoming = new IncomingArcs();
  // A cell is a pair of lattice state and model state. Those of one lattice state are adjacent.
  private readonly cellsHere = new PairIndex();
  private firstCell = new Int32Array();
  private endCell = new Int32Array();
  private modelStates = new Int32Array(16);
  private cellCount = 0;
  // Each cell has `width` hypotheses, cheapest first: a cost, the last arc, and the hypothesis before it.
  private width = 1;
  private costs = new Float64Array(16);
  private lastArcs = new Int32Array(16);
  private previous = new Int32Array(16);
  // The paths found are the hypotheses of one last cell. Their arcs lie end to end, each path's in reverse.
  private pathEnds = new Int32Array(16);
  private pathArcs = new Int32Array(16);

  /**
   * Finds the `count` cheapest paths and returns how many there are. With a model, a path is a sentence:
   * each output word and the closing `</s>` add floor(their cost x `weight` / WEIGHT_ONE).
   */
  find(lattice: Transducer, count = 1, model?: LanguageModel, weight = WEIGHT_ONE): number {
    if (!(count >= 1 && count <= MAX_PATHS)) throw invalidArgument("count", `1 to ${MAX_PATHS}`, count);
    if (!(weight >= 0 && weight <= MAX_WEIGHT)) throw invalidArgument("weight", `0 to ${MAX_WEIGHT}`, weight);
    this.incoming.index(lattice);
    if (this.firstCell.length < lattice.stateCount) {
      this.firstCell = new Int32Array(2 * lattice.stateCount);
      this.endCell = new Int32Array(2 * lattice.stateCount);
    }
    this.width = count;
    this.cellCount = 0;
    for (let position = 0; position < lattice.stateCount; position++) {
      this.enter(lattice, this.incoming.order[position], model, weight / WEIGHT_ONE);
    }
    return this.traceBack(this.finish(lattice, model, weight / WEIGHT_ONE));
  }

  /** Paths are numbered from 0, cheapest first. */
  cost(path: number): number {
    return this.costs[(this.cellCount - 1) * this.width + path];
  }

  length(path: number): number {
    return this.pathEnds[path + 1] - this.pathEnds[path];
  }

  /** The lattice's number for an arc of a path. */
  arc(path: number, position: number): number {
    return this.pathArcs[this.pathEnds[path + 1] - 1 - position];
  }

  private enter(lattice: Transducer, state: number, model: LanguageModel | undefined, scale: number): void {
    const first = this.cellCount;
    if (model) this.cellsHere.clear();
    if (state === 0) {
      const start = this.addCell(model ? model.start : 0);
      this.costs[start * this.width] = 0;
    }
    for (let arc = this.incoming.first[state]; arc !== NONE; arc = this.incoming.following[arc]) {
      const source = lattice.source(arc);
      const word = lattice.output(arc);
      for (let from = this.firstCell[source]; from < this.endCell[source]; from++) {
        let cost = lattice.cost(arc);
        let modelState = this.modelStates[from];
        if (model && word !== EPSILON) {
          cost += Math.floor(model.cost(modelState, word) * scale);
          modelState = model.next;
        }
        const to = model ? first + this.cellsHere.intern(modelState, 0) : first;
        if (to === this.cellCount) this.addCell(modelState);
        this.extend(from, to, arc, cost);
      }
    }
    this.firstCell[state] = first;
    this.endCell[state] = this.cellCount;
  }

  private finish(lattice: Transducer, model: LanguageModel | undefined, scale: number): number {
    const last = this.addCell(0);
    for (let state = 0; state < lattice.stateCount; state++) {
      if (lattice.finalCost(state) === NOT_FINAL) continue;
      for (let from = this.firstCell[state]; from < this.endCell[state]; from++) {
        const closing = model ? Math.floor(model.cost(this.modelStates[from], SENTENCE_END) * scale) : 0;
        this.extend(from, last, NONE, lattice.finalCost(state) + closing);
      }
    }
    return last;
  }

  private addCell(modelState: number): number {
    const end = (this.cellCount + 1) * this.width;
    if (this.cellCount === this.modelStates.length) this.modelStates = doubled(this.modelStates);
    while (end > this.costs.length) {
      this.costs = doubled(this.costs);
      this.lastArcs = doubled(this.lastArcs);
      this.previous = doubled(this.previous);
    }
    for (let hypothesis = end - this.width; hypothesis < end; hypothesis++) this.costs[hypothesis] = Infinity;
    this.modelStates[this.cellCount] = modelState;
    return this.cellCount++;
  }

  /** Offers each hypothesis of cell `from`, one arc longer, to cell `to`. */
  private extend(from: number, to: number, arc: number, added: number): void {
    const { width, costs, lastArcs, previous } = this;
    for (let offered = from * width; offered < (from + 1) * width; offered++) {
      const cost = costs[offered] + added;
      let place = (to + 1) * width - 1;
      if (cost >= costs[place]) return;
      for (; place > to * width && cost < costs[place - 1]; place--) {
        costs[place] = costs[place - 1];
        lastArcs[place] = lastArcs[place - 1];
        previous[place] = previous[place - 1];
      }
      costs[place] = cost;
      lastArcs[place] = arc;
      previous[place] = offered;
    }
  }

  private traceBack(last: number): number {
    let paths = 0;
    let end = 0;
    for (; paths < this.width && this.cost(paths) < Infinity; paths++) {
      // Hypothesis 0 is the empty path at the start, whose cell comes first.
      for (let at = this.previous[last * this.width + paths]; at !== 0; at = this.previous[at]) {
        if (end === this.pathArcs.length) this.pathArcs = doubled(this.pathArcs);
        this.pathArcs[end++] = this.lastArcs[at];
      }
      if (paths + 1 === this.pathEnds.length) this.pathEnds = doubled(this.pathEnds);
      this.pathEnds[paths + 1] = end;
    }
    return paths;
  }
}
