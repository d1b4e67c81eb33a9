import { ArcIndex } from "../../decode/fst/arc-index.js";
import type { LabelledTransducer } from "../../decode/fst/transducer.js";
import { BACKOFF, EPSILON, NOT_FINAL, Transducer } from "../../decode/fst/transducer.js";
import { LonghandError } from "../../errors.js";
import { toCost, toNats } from "../../model/cost.js";
import { fileName, lineError } from "../files/file-errors.js";
import { readLines } from "../files/read-lines.js";
import { asField, parseDecimal, quoted, splitFields } from "./fields.js";

// The text that OpenFst's fstcompile reads and fstprint writes. Its weights are costs in nats.

const EPSILON_SYMBOL = "<eps>";
const BACKOFF_SYMBOL = "<backoff>";
const WHOLE_NUMBER = /^\d{1,15}$/;

/** The lines of a symbol table that serves for both inputs and outputs. */
export function* writeSymbols(symbols: readonly string[]): Iterable<string> {
  const written = new Set<string>();
  for (const symbol of [EPSILON_SYMBOL, ...symbols, BACKOFF_SYMBOL]) {
    if (written.has(symbol))
      throw new LonghandError("FORMAT", `a symbol table cannot hold ${quoted(symbol)} twice`);
    yield `${asField(symbol, "a symbol table")}\t${written.size}\n`;
    written.add(symbol);
  }
}

export function* writeTransducer({ transducer, symbols }: LabelledTransducer): Iterable<string> {
  const index = new ArcIndex(transducer);
  const name = (label: number): string =>
    label === EPSILON ? EPSILON_SYMBOL : label === BACKOFF ? BACKOFF_SYMBOL : symbols[label];
  for (let state = 0; state < transducer.stateCount; state++) {
    const arcs = index.leaving(state);
    for (const arc of arcs) {
      const labels = `${name(transducer.input(arc))}\t${name(transducer.output(arc))}`;
      yield `${state}\t${transducer.next(arc)}\t${labels}\t${weightOf(transducer.cost(arc))}\n`;
    }
    const cost = transducer.finalCost(state);
    // The first line names the start state, so even a dead end gets one.
    if (cost !== NOT_FINAL || arcs.length === 0) yield `${state}\t${weightOf(cost)}\n`;
  }
}

/** Six decimals are enough to get the same integer cost back. */
function weightOf(cost: number): number {
  return cost === NOT_FINAL ? Infinity : Number(toNats(cost).toFixed(6));
}

type Fail = (problem: string) => LonghandError;

async function forEachRow(path: string, visit: (fields: string[], fail: Fail) => void): Promise<void> {
  let line = 0;
  const fail: Fail = (problem) => lineError(path, line, problem);
  for await (const lines of readLines(path)) {
    for (const text of lines) {
      line++;
      const fields = splitFields(text);
      if (fields.length > 0) visit(fields, fail);
    }
  }
}

/** Each symbol's label. Symbol number 0 is epsilon, whatever its name; the others are labelled in order. */
async function readSymbols(path: string): Promise<{ symbols: string[]; labels: Map<string, number> }> {
  const symbols: string[] = [];
  const labels = new Map<string, number>();
  const labelOfNumber = new Map([[0, EPSILON]]);
  await forEachRow(path, (fields, fail) => {
    const [symbol, number] = fields;
    if (fields.length !== 2 || !WHOLE_NUMBER.test(number)) throw fail("expected a symbol and its number");
    if (labels.has(symbol)) throw fail(`${quoted(symbol)} is listed twice`);
    const label =
      labelOfNumber.get(Number(number)) ?? (symbol === BACKOFF_SYMBOL ? BACKOFF : symbols.push(symbol) - 1);
    labelOfNumber.set(Number(number), label);
    labels.set(symbol, label);
  });
  return { symbols, labels };
}

/** Reads a transducer with one symbol table for both sides. States are renumbered as they first appear. */
export async function readTransducer(path: string, symbolsPath: string): Promise<LabelledTransducer> {
  const { symbols, labels } = await readSymbols(symbolsPath);
  const transducer = new Transducer();
  const states = new Map<number, number>();
  await forEachRow(path, (fields, fail) => {
    const stateOf = (field: string): number => {
      if (!WHOLE_NUMBER.test(field)) throw fail(`expected a state's number, but found ${quoted(field)}`);
      const state = states.get(Number(field)) ?? transducer.addState();
      states.set(Number(field), state);
      return state;
    };
    const labelOf = (field: string): number => {
      const label = labels.get(field);
      if (label === undefined) throw fail(`${quoted(field)} is not in ${fileName(symbolsPath)}`);
      return label;
    };
    if (fields.length === 3 || fields.length > 5) {
      throw fail('expected "source next input output [weight]" or "state [weight]"');
    }
    const source = stateOf(fields[0]);
    if (fields.length <= 2) {
      transducer.setFinal(source, parseCost(fields[1], fail));
      return;
    }
    const [next, input, output] = [stateOf(fields[1]), labelOf(fields[2]), labelOf(fields[3])];
    const cost = parseCost(fields[4], fail);
    if (cost !== NOT_FINAL) transducer.addArc(source, { input, output, cost, next });
  });
  return { transducer, symbols };
}

function parseCost(field: string | undefined, fail: Fail): number {
  const cost = field === undefined ? 0 : toCost(parseDecimal(field, fail));
  if (cost === Infinity) return NOT_FINAL;
  if (Math.abs(cost) >= NOT_FINAL)
    throw fail(`the weight is past the limit of ${Math.floor(toNats(NOT_FINAL))}`);
  return cost;
}
