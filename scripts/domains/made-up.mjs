// Made-up domains, whose shorthand is known because it was put there.
import { Random } from "../../dist/random.js";
import { House, withJargon } from "./house.mjs";
import { rowsOn } from "./rows.mjs";

const CELL_WIDTH = 60;

/** A row's text, and a label for each of its words. A catalogue's is in capitals, tightly set and cut off. */
function layOut(pairs, kind, random) {
  const isCatalogue = kind === "catalogue";
  const width = isCatalogue ? CELL_WIDTH : Number.POSITIVE_INFINITY;
  let text = kind === "notes" && random.below(2) ? `AB${random.below(900)}` : "";
  const labels = [];
  for (const [source, target] of pairs) {
    const isTight =
      /^[,.;:)?]$/.test(source) ||
      (isCatalogue && (text.endsWith(",") || (text.endsWith("/") && random.below(3) === 0)));
    if (text !== "" && !isTight) text += " ";
    const start = text.length;
    text += source;
    if (text.length < width && /[a-z&]/.test(source))
      labels.push({ start, end: text.length, source, target });
  }
  return { text: isCatalogue ? text.toUpperCase().slice(0, width) : text, labels };
}

/**
 * `rows` labelled rows on a topic, `spare` more for scoring, and `clean` others that are spelt out. `general` is the
 * base's knowledge, from which jargon and dropped letters are drawn.
 */
export function madeUpDomain({ topic, kind, rows, spare = 0, clean = 0, seed }, general) {
  const random = new Random(seed);
  const all = withJargon(rowsOn(topic, kind, rows + spare + clean, random), random, general)
    .map((row) => [random.fraction(), row])
    .sort(([a], [b]) => a - b)
    .map(([, row]) => row);
  const house = new House(all, random, general, kind === "catalogue");
  const written = all.slice(0, rows + spare).map((row) => layOut(house.write(row), kind, random));
  return {
    corpus: written.slice(0, rows),
    spare: written.slice(rows),
    clean: all.slice(rows + spare).map((row) => row.join(" ").replace(/ ([,.;:)?])/g, "$1")),
  };
}
