// What a suite in bench/suites is given. A suite's default export is `async (bench) => { ... }`.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Missing } from "./programs.mjs";
import { tableOf } from "./tables.mjs";

/**
 * @typedef {object} Outcome
 * @property {number} [cost] Replaces the seconds measured around the run.
 * @property {string} [note] The last run's is shown.
 *
 * @typedef {object} Contender
 * @property {string} name
 * @property {(round: number) => Outcome | void | Promise<Outcome | void>} run Does the work once.
 * @property {number} [amount] Where it does another amount of work than the comparison's.
 * @property {boolean} [isVariant] Whether it is the first contender run another way, and not its rival.
 * @property {string} [bar] The label under which the chart shows its ratio.
 *
 * @typedef {object} Comparison
 * @property {string} table The table of docs/performance.md that it belongs in.
 * @property {string} name
 * @property {string} unit What `amount` counts. With no amount, the unit of the cost: "s" or "MB".
 * @property {number} [amount]
 * @property {number} [mostRuns] Where it is too slow to repeat as often as the others.
 * @property {Contender[]} contenders
 *
 * @typedef {Omit<Contender, "run"> & { costs: number[], note?: string }} Entry
 * @typedef {Entry & { figure: number, spread: number, lead: number }} Row The figure is a rate or a cost, and the
 *   spread is the range over the median. The first row does `lead` times as well as this one.
 * @typedef {Pick<Comparison, "table" | "name" | "unit"> & { rows: Row[] }} Result
 */

export class Bench {
  /** @type {Result[]} */
  results = [];
  /** What could not be run, each with the reason. @type {string[]} */
  skipped = [];
  /** @type {string | undefined} */
  #folder;

  /** With `quick`, a suite uses small inputs. */
  constructor({ quick = false, runs = 1 }) {
    this.quick = quick;
    this.runs = runs;
  }

  /**
   * A path in a folder that `close` removes.
   * @param {string} name
   */
  scratchPath(name) {
    this.#folder ??= mkdtempSync(join(tmpdir(), "longhand-bench-"));
    return join(this.#folder, name);
  }

  /**
   * Does some work and says whether it could, as it may need a peer or data that is absent.
   * @param {string} name
   * @param {() => unknown} work
   */
  async attempt(name, work) {
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof Missing)) throw error;
      this.skipped.push(`${name}: ${error.message}`);
      console.log(`\nskipped ${this.skipped.at(-1)}`);
      return false;
    }
  }

  /**
   * Runs the contenders in turn, round after round, so that a busy spell slows them alike.
   * @param {Comparison} comparison
   */
  async compare({ table, name, unit, amount, mostRuns = this.runs, contenders }) {
    /** @type {Map<Contender["run"], Entry>} */
    const entries = new Map(
      contenders.map(({ run, ...contender }) => [run, { amount, ...contender, costs: [] }]),
    );
    for (let round = 0; round < Math.min(mostRuns, this.runs); round++) {
      for (const [run, entry] of entries) {
        const ran = await this.attempt(entry.name, async () => {
          const start = performance.now();
          const outcome = (await run(round)) ?? {};
          entry.costs.push(outcome.cost ?? (performance.now() - start) / 1000);
          entry.note = outcome.note;
        });
        if (!ran) entries.delete(run);
      }
    }
    const [first] = entries.values();
    /** @param {Entry} entry */
    const rateOf = ({ amount = 1, costs }) => amount / median(costs);
    const rows = Array.from(entries.values(), (entry) => ({
      ...entry,
      figure: entry.amount === undefined ? median(entry.costs) : rateOf(entry),
      spread: (Math.max(...entry.costs) - Math.min(...entry.costs)) / median(entry.costs),
      lead: rateOf(first) / rateOf(entry),
    }));
    const result = { table, name, unit, rows };
    this.results.push(result);
    console.log(`\n${tableOf([result])}`);
  }

  /**
   * Prints figures that are not a race.
   * @param {string} name
   * @param {Record<string, number | string>} figures
   */
  report(name, figures) {
    const cells = Object.entries(figures).map(
      ([label, value]) => `${label} ${typeof value === "number" ? Number(value.toPrecision(3)) : value}`,
    );
    console.log(`\n${name}\n  ${cells.join(", ")}`);
  }

  close() {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }
}

/** @param {readonly number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
