/** @import { Random } from "../../dist/random.js" */
/** @import { Label, Labelled } from "../../dist/train/labels.js" */
/** @import { Kind } from "./rows.mjs" */

const CELL_WIDTH = 60;

/**
 * A row's text, and a label for each of its words. A catalogue's is in capitals, tightly set and cut off.
 * @param {string[][]} pairs What is written and what is meant. @param {Kind} kind @param {Random} random
 * @returns {Labelled}
 */
export function layOut(pairs, kind, random) {
  const isCatalogue = kind === "catalogue";
  const width = isCatalogue ? CELL_WIDTH : Number.POSITIVE_INFINITY;
  let text = kind === "notes" && random.below(2) ? `AB${random.below(900)}` : "";
  /** @type {Label[]} */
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
