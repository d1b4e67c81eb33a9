// The JavaScript side of binding.cc. It must be imported before any instrumented module.
import { createRequire } from "node:module";

const addon = createRequire(import.meta.url)(process.env.LONGHAND_ADDON ?? "");
const counters = new Uint8Array(addon.branchCounters);

/** @type {<Value>(branch: number, value: Value) => Value} */
const countBranch = (branch, value) => {
  counters[(2 * branch + (value ? 1 : 0)) % counters.length]++;
  return value;
};
Object.assign(globalThis, { countBranch });

/** @param {(text: string) => void} target Fails by throwing. */
export const runFuzzer = (target) => addon.runFuzzer(target, ...process.argv.slice(1));
