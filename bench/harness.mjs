// What a suite in bench/suites is given. A suite's default export is `async (bench) => { ... }`.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const DATA = process.env.LONGHAND_DATA ?? fileURLToPath(new URL("../../shared/data", import.meta.url));

/**
 * @typedef {object} Contender
 * @property {string} name
 * @property {(round: number) => unknown} run Does the work once, and may be async. It may return `{ seconds }`
 *   to replace the time measured around it, and `{ notes }`, figures whose last values are printed beside it.
 * @property {number} [amount] Where it does another amount of work than the comparison's.
 * @property {number} [runs] Where it is too slow to repeat as often as the others.
 */

export class Bench {
  results = [];
  #folder;

  /** With `quick`, a suite uses small inputs, and should take a few seconds. */
  constructor({ quick, runs }) {
    this.quick = quick;
    this.runs = runs;
  }

  /** A path in the data folder, or undefined if it is absent: the suite then generates its input. */
  dataPath(name) {
    const path = join(DATA, name);
    return existsSync(path) ? path : undefined;
  }

  /** A path in a folder that is removed at the end. */
  scratchPath(name) {
    this.#folder ??= mkdtempSync(join(tmpdir(), "longhand-bench-"));
    return join(this.#folder, name);
  }

  skip(what, reason) {
    console.log(`\nskipped ${what}: ${reason}`);
    this.results.push({ name: what, skipped: reason });
  }

  /**
   * Runs the contenders in turn, round after round, so that a busy spell slows them alike. Prints each one's
   * median and spread, and how many times as fast the first is. Falsy contenders are left out.
   * @param {{ name: string, amount: number, unit: string, contenders: (Contender | undefined)[] }} comparison
   */
  async compare({ name, amount, unit, contenders }) {
    const entries = contenders.filter(Boolean).map((contender) => ({ amount, ...contender, times: [] }));
    for (let round = 0; round < this.runs; round++) {
      for (const entry of entries.filter(({ runs = this.runs }) => round < runs)) {
        const start = performance.now();
        const result = await entry.run(round);
        entry.times.push(result?.seconds ?? (performance.now() - start) / 1000);
        entry.notes = result?.notes;
      }
    }
    const rows = entries.map(summarize);
    for (const row of rows) row.ratio = rows[0].rate / row.rate;
    console.log(`\n${name}`);
    for (const row of rows) console.log(formatRow(row, unit, rows[0]));
    this.results.push({ name, unit, rows });
    return rows;
  }

  /** Records figures that are not a race, such as percentiles or memory. */
  report(name, notes) {
    console.log(`\n${name}\n  ${formatNotes(notes)}`);
    this.results.push({ name, notes });
  }

  close() {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The spread is the range of the times over their median. */
function summarize({ name, amount, times, notes }) {
  const seconds = median(times);
  const spread = (Math.max(...times) - Math.min(...times)) / seconds;
  return { name, amount, seconds, spread, times, rate: amount / seconds, notes };
}

const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;

function formatNotes(notes = {}) {
  return Object.entries(notes)
    .map(([name, value]) => `${name} ${typeof value === "number" ? short(value) : value}`)
    .join(", ");
}

function formatRow(row, unit, first) {
  const cells = [
    `  ${row.name}`.padEnd(26),
    `${short(row.seconds)} s`.padStart(10),
    (row.times.length > 1 ? `spread ${Math.round(100 * row.spread)}%` : "one run").padEnd(11),
    `${short(row.rate).padStart(6)} ${unit}/s`,
    row === first ? "" : `${first.name} is ${short(row.ratio)}x`,
    formatNotes(row.notes),
  ];
  return cells.filter(Boolean).join("  ");
}
