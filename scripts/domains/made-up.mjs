// Made-up domains, whose shorthand is known because it was put there.
import { Random } from "../../dist/random.js";
import { pick } from "./chance.mjs";
import { House } from "./house.mjs";
import { layOut } from "./lay-out.mjs";
import { rowsOn } from "./rows.mjs";
import { TOPICS, Topic } from "./topics.mjs";

/** @import { Stock } from "./jargon.mjs" */

/** @type {import("./rows.mjs").Kind[]} */
const KINDS = ["notes", "catalogue", "notes", "notes", "catalogue", "notes", "prose"];

/**
 * Labelled rows on some topic, and at times others that are spelt out.
 * @param {number} seed @param {Stock} stock
 */
export function madeUpDomain(seed, stock) {
  const random = new Random(seed);
  const [kind, names] = [KINDS[seed % KINDS.length], Object.keys(TOPICS)];
  const topic = Topic.named(names[seed % names.length], stock.general);
  const rows = pick(random, [400, 800, 1500, 2500, 4000, 7000]) / (kind === "prose" ? 4 : 1);
  const clean = random.below(4) === 0 ? pick(random, [100, 400, 1500, 4000]) : 0;
  // A small corpus is a sample of a house that writes much more.
  const all = stock
    .withJargon(rowsOn(topic, kind, Math.max(rows, kind === "prose" ? 0 : 2500) + clean, random), random)
    .map((row) => ({ row, lot: random.fraction() }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ row }) => row);
  const house = new House(all, random, stock, kind === "catalogue");
  return {
    corpus: all.slice(0, rows).map((row) => layOut(house.write(row), kind, random)),
    clean: all.slice(rows, rows + clean).map((row) => row.join(" ").replace(/ ([,.;:)?])/g, "$1")),
  };
}
