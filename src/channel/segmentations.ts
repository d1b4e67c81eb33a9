import { EDIT_COUNT, Edit, forEachEdit, insertionAt } from "./edits.js";
import { MAX_GROUP_LENGTH } from "./letters.js";

export type Segmentation = "sum" | "max";

/** Numbers the steps of a segmentation: first each Edit, then KEEP, then pairs of groups as they are met. */
export const KEEP = EDIT_COUNT;
export const FIRST_RULE = KEEP + 1;

export class RuleIds {
  /** The groups of rule `id` are at `id - FIRST_RULE`. */
  readonly groups: { noisy: string; canonical: string }[] = [];
  private readonly ids = new Map<string, number>();

  idOf(noisy: string, canonical: string): number {
    const key = `${noisy}\0${canonical}`;
    let id = this.ids.get(key);
    if (id === undefined) {
      id = FIRST_RULE + this.groups.length;
      this.ids.set(key, id);
      this.groups.push({ noisy, canonical });
    }
    return id;
  }
}

/** The ways to cut a pair into aligned groups, as a graph from cut 0 to the last. Arcs are sorted by `from`. */
export interface Lattice {
  readonly cuts: number;
  readonly from: number[];
  readonly to: number[];
  readonly step: number[];
}

/** Cuts are kept if an alignment through them is within this distance of the best. */
const SLACK = 2;
/** By Edit. A substitution is dearer than a gap so that shared letters line up. */
const DISTANCES = [3, 2, 2, 3, 1, 0, 2];

/** The cuts (i, j), as i * width + j, that lie near a best letter-by-letter alignment. */
function likelyCuts(noisy: string, canonical: string, width: number): number[] {
  const cells = (noisy.length + 1) * width;
  const before = new Float64Array(cells).fill(Infinity);
  const after = before.slice();
  const arcs: number[] = [];
  before[0] = after[cells - 1] = 0;
  for (let cell = 0; cell < cells - width; cell++) {
    if (before[cell] === Infinity) continue;
    const add = (distance: number, to: number): void => {
      before[to] = Math.min(before[to], before[cell] + distance);
      arcs.push(cell, to, distance);
    };
    const i = Math.floor(cell / width);
    const j = cell % width;
    if (noisy[i] === canonical[j]) add(0, cell + width + 1);
    forEachEdit(noisy, canonical, i, j, (edit, toI, toJ) => add(DISTANCES[edit], toI * width + toJ));
  }
  for (let arc = arcs.length - 3; arc >= 0; arc -= 3) {
    after[arcs[arc]] = Math.min(after[arcs[arc]], after[arcs[arc + 1]] + arcs[arc + 2]);
  }
  const cuts: number[] = [];
  for (let cell = 0; cell < cells; cell++)
    if (before[cell] + after[cell] <= after[0] + SLACK) cuts.push(cell);
  return cuts;
}

/** Both words carry their edge marks. */
export function buildLattice(noisy: string, canonical: string, rules: RuleIds): Lattice {
  const width = canonical.length + 1;
  const cuts = likelyCuts(noisy, canonical, width);
  const lattice: Lattice = { cuts: cuts.length, from: [], to: [], step: [] };
  cuts.forEach((cell, from) => {
    const i = Math.floor(cell / width);
    const j = cell % width;
    const add = (step: number, to: number): void => {
      if (to < 0) return;
      lattice.from.push(from);
      lattice.to.push(to);
      lattice.step.push(step);
    };
    forEachEdit(noisy, canonical, i, j, (edit, toI, toJ) => add(edit, cuts.indexOf(toI * width + toJ, from)));
    for (let to = from + 1; to < cuts.length; to++) {
      const toI = Math.floor(cuts[to] / width);
      const toJ = cuts[to] % width;
      if (toI - i > MAX_GROUP_LENGTH) break;
      // A stretched letter belongs to STRETCH alone, or each length of run would be learnt apart.
      if (toI > i && insertionAt(noisy, toI - 1) === Edit.STRETCH) break;
      if (toJ < j || toJ - j > MAX_GROUP_LENGTH) continue;
      const written = noisy.slice(i, toI);
      const meant = canonical.slice(j, toJ);
      if (written !== meant) add(rules.idOf(written, meant), to);
      else if (written.length === 1) add(KEEP, to);
    }
  });
  return lattice;
}

/**
 * The E step. Given each arc's probability, returns P(noisy | canonical) and sets `shares` to the chance
 * that each arc is used: over all segmentations ("sum"), or 1 along the likeliest ("max").
 */
export function shareArcs(
  { cuts, from, to }: Lattice,
  probabilities: Float64Array,
  segmentation: Segmentation,
  shares: Float64Array,
): number {
  const forward: number[] = new Array(cuts).fill(0);
  const bestArc: number[] = new Array(cuts).fill(-1);
  forward[0] = 1;
  for (let arc = 0; arc < from.length; arc++) {
    const mass = forward[from[arc]] * probabilities[arc];
    if (segmentation === "sum") forward[to[arc]] += mass;
    else if (mass > forward[to[arc]]) {
      forward[to[arc]] = mass;
      bestArc[to[arc]] = arc;
    }
  }
  const total = forward[cuts - 1];
  shares.fill(0);
  if (segmentation === "max") {
    for (let arc = bestArc[cuts - 1]; arc >= 0; arc = bestArc[from[arc]]) shares[arc] = 1;
  } else if (total > 0) {
    const backward: number[] = new Array(cuts).fill(0);
    backward[cuts - 1] = 1;
    for (let arc = from.length - 1; arc >= 0; arc--) {
      const mass = probabilities[arc] * backward[to[arc]];
      backward[from[arc]] += mass;
      shares[arc] = (forward[from[arc]] * mass) / total;
    }
  }
  return total;
}
