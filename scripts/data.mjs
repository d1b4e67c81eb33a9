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

/** @type {Map<string, Promise<string>>} */
const trained = new Map();

/**
 * Trains a model into the folder `cache`, once in each run. A file from an earlier run may be stale, so it is never
 * taken up; a recipe's own stages are, while their hashes hold.
 * @param {string} cache
 * @param {string} name
 * @param {Partial<import("../dist/index.js").TrainOptions> & { recipe?: string }} options
 */
export function trainedModel(cache, name, options) {
  mkdirSync(cache, { recursive: true });
  const out = join(cache, `${name}.lh`);
  const made = trained.get(out) ?? train({ ...options, out }).then(() => out);
  trained.set(out, made);
  return made;
}

/**
 * What raw text and a word list teach, with no labels and no dictionary.
 * @param {string} cache
 */
export function unlabelledModel(cache) {
  return trainedModel(cache, "unlabelled", {
    recipe: fileURLToPath(new URL("../recipes/unlabelled.json", import.meta.url)),
  });
}
