// The model-written and model-labelled sets in scripts/measure/sets.
import { readFileSync } from "node:fs";

/**
 * The cells of each row under the header.
 * @param {string} name
 */
export const rowsOf = (name) =>
  readFileSync(new URL(`sets/${name}`, import.meta.url), "utf8")
    .split("\n")
    .slice(1, -1)
    .map((line) => line.split("\t"));
