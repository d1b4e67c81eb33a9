// The real work orders that the maintenance pack learns from and is measured on.

import { readTable } from "../../dist/node/files/read-table.js";
import { readGold } from "../../dist/node/read-gold.js";
import { dataPath } from "../data.mjs";

/** One aircraft log row in this many is kept for measuring. */
const HELD_OUT = 5;

/**
 * MaintNorm's gold masks ids, numbers and names, and those tokens count as unchanged.
 * @param {"train" | "dev"} split
 */
export async function maintNorm(split) {
  return (await readGold(dataPath(`gold/maintnorm/${split}.norm`))).map(({ input, output }) => ({
    input,
    output: output.map((answer, at) => (/<\w+>/.test(answer) ? input[at] : answer)),
  }));
}

/**
 * The distinct cells of the aircraft logs, by row and column: "100005 problem". No held-out cell has the text of one
 * that is learnt from.
 */
export async function aircraftCells() {
  const columns = [[/^ident$/i], [/^problem$/i], [/^action$/i]];
  const rows = (await readTable(dataPath("care/aircraft-logs.csv"), { columns, required: 1 })).map(
    ({ cells }) => cells,
  );
  const seen = new Set([""]);
  /** @type {(isHeldOut: boolean) => Map<string, string>} */
  const cellsOf = (isHeldOut) =>
    new Map(
      rows
        .filter(([ident]) => (Number(ident) % HELD_OUT === 0) === isHeldOut)
        .flatMap(([ident, problem, action]) => [
          /** @type {const} */ ([`${ident} problem`, problem]),
          /** @type {const} */ ([`${ident} action`, action]),
        ])
        .filter(([, text]) => !seen.has(text) && seen.add(text)),
    );
  return { learnt: cellsOf(false), heldOut: cellsOf(true) };
}
