import { EPSILON, type LabelledTransducer, NOT_FINAL } from "../../decode/fst/transducer.js";
import { LonghandError } from "../../errors.js";
import { toNats } from "../../model/cost.js";
import { asField, quoted } from "./fields.js";

// The text that OpenFst's fstcompile reads. Its weights are costs in nats.

const EPSILON_SYMBOL = "<eps>";

/** The lines of a symbol table that serves for both inputs and outputs. */
export function* writeSymbols(symbols: readonly string[]): Iterable<string> {
  const written = new Set<string>();
  for (const symbol of [EPSILON_SYMBOL, ...symbols]) {
    if (written.has(symbol))
      throw new LonghandError("FORMAT", `a symbol table cannot hold ${quoted(symbol)} twice`);
    yield `${asField(symbol, "a symbol table")}\t${written.size}\n`;
    written.add(symbol);
  }
}

/** A state's arcs are in order of their input labels, as fstcompose needs. */
export function* writeTransducer({ transducer, symbols }: LabelledTransducer): Iterable<string> {
  const name = (label: number): string => (label === EPSILON ? EPSILON_SYMBOL : symbols[label]);
  const arcs = Uint32Array.from({ length: transducer.arcCount }, (_, arc) => arc).sort(
    (a, b) =>
      transducer.source(a) - transducer.source(b) || transducer.input(a) - transducer.input(b) || a - b,
  );
  for (let state = 0, at = 0; state < transducer.stateCount; state++) {
    const first = at;
    for (; at < arcs.length && transducer.source(arcs[at]) === state; at++) {
      const arc = arcs[at];
      const labels = `${name(transducer.input(arc))}\t${name(transducer.output(arc))}`;
      yield `${state}\t${transducer.next(arc)}\t${labels}\t${weightOf(transducer.cost(arc))}\n`;
    }
    const cost = transducer.finalCost(state);
    // The first line names the start state, so even a dead end gets one.
    if (cost !== NOT_FINAL || at === first) yield `${state}\t${weightOf(cost)}\n`;
  }
}

/** Six decimals are enough to get the same integer cost back. */
function weightOf(cost: number): number {
  return cost === NOT_FINAL ? Infinity : Number(toNats(cost).toFixed(6));
}
