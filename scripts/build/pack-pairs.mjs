// node scripts/build/pack-pairs.mjs: writes domains/maintenance/pairs.tsv, the counts of neighbouring words in real
// work orders. MaintNorm's are spelt out by their labels, and the aircraft logs by the pack's glossary and notes.
import { writeFileSync } from "node:fs";
import { loadNormalizer } from "../../dist/index.js";
import { wordsOf } from "../../dist/layer/build/phrasing.js";
import { aircraftCells, maintNorm } from "./work-orders.mjs";

const PAIRS = new URL("../../domains/maintenance/pairs.tsv", import.meta.url);
const HEADER = "topic\tfirst\tsecond\tcount\n";
/** A rarer pair adds more to the time of loading than to accuracy. */
const LEAST_COUNT = 4;
/** The logs' cells are cut off at about this length, so a longer one's last word may be a fragment. */
const CUT_LENGTH = 50;

/**
 * @param {string} topic
 * @param {string[][]} lines
 */
function rowsOf(topic, lines) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const words of lines) {
    for (let at = 1; at < words.length; at++) {
      const pair = `${words[at - 1]}\t${words[at]}`;
      counts.set(pair, (counts.get(pair) ?? 0) + 1);
    }
  }
  return [...counts]
    .filter(([, count]) => count >= LEAST_COUNT)
    .map(([pair, count]) => `${topic}\t${pair}\t${count}\n`)
    .sort();
}

writeFileSync(PAIRS, HEADER);
const normalizer = await loadNormalizer({ model: process.argv[2], domain: "maintenance" });
const cells = [...(await aircraftCells()).learnt.values()];
const logs = (await normalizer.normalizeBatch(cells)).map((text, at) =>
  wordsOf(text).slice(0, cells[at].length >= CUT_LENGTH ? -2 : undefined),
);
// Each work order opens with its machine's code, after which the note starts.
const orders = (await maintNorm("train")).map(({ output }) => wordsOf(output.slice(1).join(" ")));
writeFileSync(PAIRS, [HEADER, ...rowsOf("mining", orders), ...rowsOf("aircraft", logs)].join(""));
