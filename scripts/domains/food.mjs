// A food catalogue, written from a grammar and a table of short forms. No weight is fitted to it.
import { readFileSync } from "node:fs";
import { Random } from "../../dist/random.js";
import { pick } from "./chance.mjs";
import { layOut } from "./lay-out.mjs";

/** This share of the shortened words is never spelt out. The others are, in a share of their uses between these. */
const SPELT = { never: 0.45, least: 0.003, most: 0.2 };

/** @param {string} name */
const linesOf = (name) =>
  readFileSync(new URL(name, import.meta.url), "utf8")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("#"));

const GRAMMAR = new Map(
  linesOf("food-rows.txt").map((line) => {
    const [name, choices] = line.split(": ");
    const repeated = choices.split(" | ").flatMap((choice) => {
      const [, times = 1, text] = /** @type {string[]} */ (choice.match(/^(?:(\d+)\*)?(.*)/));
      return Array.from({ length: Number(times) }, () => text);
    });
    return [name, repeated];
  }),
);

/** @param {string} name @param {Random} random @returns {string} */
function expand(name, random) {
  return pick(random, GRAMMAR.get(name) ?? [])
    .replace(/\[(.*?)\]/g, (_, part) => (random.below(2) ? part : ""))
    .replace(/\$([A-Z]+)/g, (_, inner) => expand(inner, random))
    .replace(/[ ,]+$/, "");
}

/**
 * `rows` labelled rows, `spare` more for scoring, and `clean` others that are spelt out.
 * @param {{ rows: number, spare: number, clean: number, seed: number }} sizes
 */
export function foodCatalogue({ rows, spare, clean, seed }) {
  const random = new Random(seed);
  const forms = new Map(
    linesOf("food-forms.tsv")
      .slice(1)
      .map((line) => {
        const [words, form] = line.split("\t");
        const spelt = SPELT.least * (SPELT.most / SPELT.least) ** random.fraction();
        return [words, { form, spelt: random.fraction() < SPELT.never ? 0 : spelt }];
      }),
  );
  const all = Array.from({ length: rows + spare + clean }, () => expand("ROW", random).replace(/ +,/g, ","));
  const written = all.slice(0, rows + spare).map((row) => {
    const pairs = (row.match(/new zealand|[^ ,]+|,/g) ?? []).flatMap((words) => {
      const short = forms.get(words);
      return short && random.fraction() >= short.spelt
        ? [[short.form, words]]
        : words.split(" ").map((word) => [word, word]);
    });
    return layOut(pairs, "catalogue", random);
  });
  return { corpus: written.slice(0, rows), spare: written.slice(rows), clean: all.slice(rows + spare) };
}
