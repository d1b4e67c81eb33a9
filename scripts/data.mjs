// Where the scripts find the public data, and the model that several of them start from.
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { train } from "../dist/index.js";

const DATA = process.env.LONGHAND_DATA ?? fileURLToPath(new URL("../../shared/data", import.meta.url));

/** @param {string} name */
export function dataPath(name) {
  const path = join(DATA, name);
  if (existsSync(path)) return path;
  console.error(`${path} is missing; set LONGHAND_DATA to the data folder`);
  return process.exit(1);
}

/**
 * The path of a model in the `cache` folder, trained first if it is not there.
 * @param {string} cache
 * @param {string} name
 * @param {Partial<import("../dist/index.js").TrainOptions> & { recipe?: string }} options
 */
export async function cachedModel(cache, name, options) {
  mkdirSync(cache, { recursive: true });
  const out = join(cache, `${name}.lh`);
  if (!existsSync(out)) {
    console.error(`training ${out}`);
    await train({ ...options, out });
  }
  return out;
}

/**
 * What raw text and a word list teach, with no labels and no dictionary.
 * @param {string} cache
 */
export function unlabelledModel(cache) {
  return cachedModel(cache, "unlabelled", {
    recipe: fileURLToPath(new URL("../recipes/unlabelled.json", import.meta.url)),
  });
}
