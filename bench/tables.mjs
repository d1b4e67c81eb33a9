// Results as Markdown, and their places in the docs.
import { readFileSync, writeFileSync } from "node:fs";
import { benchPath } from "./programs.mjs";

/** @import { Result, Row } from "./harness.mjs" */

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;

/** @param {number} ratio */
export const times = (ratio) => `${plain(ratio)} x`;

/**
 * @param {readonly string[]} header
 * @param {readonly (readonly string[])[]} rows
 */
export function markdownTable(header, rows) {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return lines.join("\n");
}

/**
 * @param {Row} row
 * @param {string} unit
 */
function figureOf({ amount, figure }, unit) {
  if (amount !== undefined) return `${compact(figure)} ${unit}/s`;
  if (unit !== "s" || figure >= 1) return `${plain(figure)} ${unit}`;
  return figure >= 1e-3 ? `${plain(1e3 * figure)} ms` : `${plain(1e6 * figure)} µs`;
}

/**
 * @param {Row} row
 * @param {string} unit
 */
function ratioOf({ amount, isVariant, lead }, unit) {
  if (amount === undefined)
    return `Longhand takes ${times(1 / lead)} the ${unit === "s" ? "time" : "memory"}`;
  return isVariant ? `${times(1 / lead)} the first row's speed` : `Longhand is ${times(lead)} as fast`;
}

/** @param {readonly Result[]} results */
export function tableOf(results) {
  const rows = results.flatMap(({ name, unit, rows }) =>
    rows.map((row, index) => [
      index === 0 ? name : "",
      row.name,
      [figureOf(row, unit), row.note].filter(Boolean).join(", "),
      row.costs.length > 1 ? `${Math.round(100 * row.spread)}% of ${row.costs.length}` : "one run",
      index === 0 ? "" : ratioOf(row, unit),
    ]),
  );
  return markdownTable(["work", "program", "median", "spread", "ratio"], rows);
}

/**
 * Replaces what lies between each `<!-- name -->` of a page and the next `<!-- end -->`.
 * @param {string} page Its name in docs/.
 * @param {Record<string, string>} parts
 */
export function rewritePage(page, parts) {
  const path = benchPath(`../docs/${page}`);
  let text = readFileSync(path, "utf8");
  for (const [name, part] of Object.entries(parts)) {
    const place = new RegExp(`<!-- ${name} -->[^]*?<!-- end -->`);
    if (!place.test(text)) throw new Error(`${path} has no place for "${name}"`);
    text = text.replace(place, () => `<!-- ${name} -->\n${part}\n<!-- end -->`);
  }
  writeFileSync(path, text);
  console.log(`\nrewrote docs/${page}`);
}
