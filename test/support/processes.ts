import { type SpawnSyncOptions, spawn, spawnSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

// These run dist/, which `npm test` builds first.
export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = `${CHECKOUT}dist/node/cli/main.js`;
export const BUILT_IN_MODEL = `${CHECKOUT}models/english.lh`;

export function node(args: readonly string[], options: SpawnSyncOptions = {}) {
  return spawnSync(process.execPath, args, { timeout: 280_000, ...options, encoding: "utf8" });
}

export const longhand = (args: readonly string[], options?: SpawnSyncOptions) =>
  node([CLI, ...args], options);

export const startLonghand = (args: readonly string[], options = {}) =>
  spawn(process.execPath, [CLI, ...args], options);

export async function until(condition: () => boolean): Promise<void> {
  while (!condition()) await setTimeout(10);
}
