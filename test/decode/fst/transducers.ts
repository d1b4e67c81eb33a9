import { PathSearch } from "../../../src/decode/fst/path-search.js";
import { EPSILON, NOT_FINAL, Transducer } from "../../../src/decode/fst/transducer.js";
import type { LanguageModel } from "../../../src/lm/language-model.js";
import { COST_PER_NAT } from "../../../src/model/cost.js";
import type { Random } from "../../../src/random.js";

export interface Reading {
  cost: number;
  inputs: number[];
  outputs: number[];
}

/**
 * A transducer whose states are numbered in no useful order, with epsilons on both sides. Costs are exact in
 * single precision.
 */
export function randomTransducer(random: Random, labels: number[]): Transducer {
  const transducer = new Transducer();
  const size = 3 + random.below(5);
  while (transducer.stateCount < size) transducer.addState();
  const reversed = random.below(2) === 0;
  const stateAt = (rank: number): number => (reversed && rank > 0 ? size - rank : rank);
  const label = (): number => (random.below(4) === 0 ? EPSILON : labels[random.below(labels.length)]);
  const cost = (): number => (random.below(640) * COST_PER_NAT) / 64;
  for (let left = 3 * size; left > 0; left--) {
    const from = random.below(size - 1);
    const to = from + 1 + random.below(Math.min(2, size - 1 - from));
    transducer.addArc(stateAt(from), { input: label(), output: label(), cost: cost(), next: stateAt(to) });
  }
  for (const rank of [random.below(size), size - 1]) transducer.setFinal(stateAt(rank), cost());
  return transducer;
}

export function sentence(labels: number[]): Transducer {
  const transducer = new Transducer();
  for (const label of labels) {
    const state = transducer.addState();
    transducer.addArc(state, { input: label, output: label, cost: 0, next: state + 1 });
  }
  transducer.setFinal(transducer.addState());
  return transducer;
}

function reading(transducer: Transducer, arcs: number[], cost: number): Reading {
  const isWord = (label: number): boolean => label !== EPSILON;
  return {
    cost,
    inputs: arcs.map((arc) => transducer.input(arc)).filter(isWord),
    outputs: arcs.map((arc) => transducer.output(arc)).filter(isWord),
  };
}

/** Every path of an acyclic transducer, by brute force. */
export function allReadings(transducer: Transducer, state = 0, arcs: number[] = [], cost = 0): Reading[] {
  if (transducer.stateCount === 0) return [];
  const finalCost = transducer.finalCost(state);
  const found = finalCost === NOT_FINAL ? [] : [reading(transducer, arcs, cost + finalCost)];
  for (let arc = 0; arc < transducer.arcCount; arc++) {
    if (transducer.source(arc) !== state) continue;
    found.push(...allReadings(transducer, transducer.next(arc), [...arcs, arc], cost + transducer.cost(arc)));
  }
  return found;
}

export function sorted(readings: Reading[]): Reading[] {
  const labels = ({ inputs, outputs }: Reading): string => `${inputs}:${outputs}`;
  return readings.toSorted((a, b) => a.cost - b.cost || labels(a).localeCompare(labels(b)));
}

/** One for all searches, as the decoder has. */
const paths = new PathSearch();

export function search(
  lattice: Transducer,
  count: number,
  model?: LanguageModel,
  weight?: number,
): Reading[] {
  return Array.from({ length: paths.find(lattice, count, model, weight) }, (_, path) => {
    const arcs = Array.from({ length: paths.length(path) }, (_, at) => paths.arc(path, at));
    return reading(lattice, arcs, paths.cost(path));
  });
}
