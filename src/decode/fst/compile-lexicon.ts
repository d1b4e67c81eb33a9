import type { LabelledTransducer } from "./transducer.js";
import { EPSILON, Transducer } from "./transducer.js";

export interface Mapping {
  from: readonly string[];
  to: readonly string[];
  cost: number;
}

/** The transducer that rewrites any sequence of mappings: one state, with a loop through more for a phrase. */
export function compileLexicon(mappings: Iterable<Mapping>): LabelledTransducer {
  const labels = new Map<string, number>();
  const labelOf = (word: string | undefined): number => {
    if (word === undefined) return EPSILON;
    const label = labels.get(word) ?? labels.size;
    labels.set(word, label);
    return label;
  };
  const transducer = new Transducer();
  const home = transducer.addState();
  transducer.setFinal(home);
  for (const { from, to, cost } of mappings) {
    const length = Math.max(from.length, to.length);
    for (let position = 0, state = home; position < length; position++) {
      const next = position === length - 1 ? home : transducer.addState();
      const [input, output] = [labelOf(from[position]), labelOf(to[position])];
      transducer.addArc(state, { input, output, cost: position === 0 ? cost : 0, next });
      state = next;
    }
  }
  return { transducer, symbols: [...labels.keys()] };
}
