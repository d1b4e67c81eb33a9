import { COST_PER_NAT, NEVER } from "../model/cost.js";
import { pack, Unpacker } from "../model/packed.js";

/*
 * Layout: an alphabet (u16), then a byte in DROP_STEPs for each letter, letter before it, Place, length of the
 * run of drops before it, and outcome (kept, dropped). Symbol 0 is a word's edge, and any letter not listed.
 */
export const MAX_DROP_ALPHABET = 63;
export const DROP_RUNS = 4;
export const DROP_STEP = COST_PER_NAT / 16;

export enum Place {
  First,
  Middle,
  Last,
}
export const PLACES = 3;

export function packDrops(alphabet: string, costs: Uint8Array): Uint8Array {
  return pack([Uint16Array.from(alphabet.split(""), (letter) => letter.charCodeAt(0)), costs]);
}

export function placeOf(index: number, length: number): Place {
  return index === 0 ? Place.First : index === length - 1 ? Place.Last : Place.Middle;
}

/** Where the cost of keeping a letter lies in the table. That of dropping it comes next. */
export function dropCell(symbols: number, symbol: number, before: number, place: Place, run: number): number {
  return 2 * (((symbol * symbols + before) * PLACES + place) * DROP_RUNS + Math.min(run, DROP_RUNS - 1));
}

/** How likely a writer who shortens a word is to leave out each of its letters. */
export class Drops {
  readonly symbols: number;
  readonly costs: Uint8Array;
  private readonly symbolByUnit = new Map<number, number>();

  constructor(bytes: Uint8Array) {
    const arrays = new Unpacker(bytes, "table of dropped letters");
    const alphabet = arrays.next(Uint16Array);
    this.costs = arrays.next(Uint8Array);
    this.symbols = alphabet.length + 1;
    arrays.check(
      alphabet.length <= MAX_DROP_ALPHABET &&
        this.costs.length === dropCell(this.symbols, this.symbols, 0, Place.First, 0),
    );
    for (const unit of alphabet) this.symbolByUnit.set(unit, alphabet.indexOf(unit) + 1);
  }

  symbolOf(unit: number): number {
    return this.symbolByUnit.get(unit) ?? 0;
  }

  /**
   * The cheapest way to write `long` as `short`: its cost, NEVER if there is none, and the cell of the table
   * that each letter took.
   */
  align(short: string, long: string): { cost: number; cells: number[] } {
    type Path = { cost: number; run: number; cell: number; before?: Path };
    // By the letters written so far, and then by the run of drops.
    let paths = new Map<number, Path>([[0, { cost: 0, run: 0, cell: 0 }]]);
    for (let index = 0; index < long.length; index++) {
      const next = new Map<number, Path>();
      const symbol = this.symbolOf(long.charCodeAt(index));
      const previous = this.symbolOf(long.charCodeAt(index - 1));
      const extend = (before: Path, written: number, cell: number, run: number): void => {
        const [key, cost] = [written * DROP_RUNS + run, before.cost + this.costs[cell] * DROP_STEP];
        if (cost < (next.get(key)?.cost ?? NEVER)) next.set(key, { cost, run, cell, before });
      };
      for (const [key, path] of paths) {
        const written = Math.floor(key / DROP_RUNS);
        const cell = dropCell(this.symbols, symbol, previous, placeOf(index, long.length), path.run);
        if (short[written] === long[index]) extend(path, written + 1, cell, 0);
        if (short.length - written < long.length - index)
          extend(path, written, cell + 1, Math.min(path.run + 1, DROP_RUNS - 1));
      }
      paths = next;
    }
    const [best] = [...paths]
      .filter(([key]) => Math.floor(key / DROP_RUNS) === short.length)
      .map(([, path]) => path)
      .sort((a, b) => a.cost - b.cost);
    const cells: number[] = [];
    for (let path = best; path?.before; path = path.before) cells.unshift(path.cell);
    return { cost: best?.cost ?? NEVER, cells };
  }
}
