// Test sets made from the text and the misspellings that a recipe's holdOut keeps from training.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import "../../dist/node/host.js";
import { readTexts } from "../../dist/node/records/read-texts.js";
import { readMisspellings } from "../../dist/node/train/references.js";
import { Random } from "../../dist/random.js";
import { isHeldOutTypo, Part, partOfLine } from "../../dist/train/corpus/held-out.js";
import { dataPath } from "../data.mjs";

/** @typedef {(readonly string[])[]} Sentence The words as written, and then as meant. */

/**
 * The held-out lines of each file of clean text, by its name. They are kept in the folder `cache`.
 * @param {string} cache
 * @returns {Promise<Map<string, string[]>>}
 */
export async function heldOutLines(cache) {
  const kept = join(cache, "held-out.json");
  if (existsSync(kept)) return new Map(JSON.parse(readFileSync(kept, "utf8")));
  const files = new Map();
  for (const name of readdirSync(dataPath("clean"))) {
    const lines = [];
    let index = 0;
    for await (const batch of readTexts([dataPath(`clean/${name}`)], {}))
      for (const line of batch) if (partOfLine(index++) === Part.Test) lines.push(line);
    files.set(name.split(".")[0], lines);
  }
  writeFileSync(kept, JSON.stringify([...files]));
  return files;
}

/**
 * Puts each pair's wrong form into up to `times` lines that have its right one.
 * @param {string[]} lines
 * @param {{ noisy: string, canonical: string }[]} pairs
 * @param {number} times
 * @param {(at: number, word: string) => boolean} isPlace
 * @returns {Sentence[]}
 */
function inject(lines, pairs, times, isPlace = () => true) {
  /** @type {Map<string, [words: string[], at: number][]>} */
  const places = new Map(pairs.map(({ canonical }) => [canonical, []]));
  for (const line of lines) {
    const words = line.split(" ");
    words.forEach((word, at) => {
      if (isPlace(at, word)) places.get(word.toLowerCase().replace(/[.,?!]$/, ""))?.push([words, at]);
    });
  }
  const random = new Random(1);
  return pairs.flatMap(({ noisy, canonical }) => {
    const found = places.get(canonical) ?? [];
    return Array.from({ length: Math.min(times, found.length) }, () => {
      const [words, at] = found[random.below(found.length)];
      const first = /^\p{Lu}/u.test(words[at]) ? noisy[0].toUpperCase() : noisy[0];
      return [words.with(at, first + noisy.slice(1) + words[at].slice(canonical.length)), words];
    });
  });
}

/** @param {Sentence[]} sentences */
const shout = (sentences) =>
  sentences.map((sides) => sides.map((words) => words.map((word) => word.toUpperCase())));

/**
 * Held-out misspellings that are no word: in mid-sentence, in a line of capitals, and first in a sentence.
 * @param {string[]} lines
 * @param {(word: string) => boolean} isListed
 */
export async function typoSets(lines, isListed) {
  const pairs = (await readMisspellings(dataPath("pairs/toefl-spell.tsv"))).filter(
    ({ noisy, canonical }) => isHeldOutTypo(noisy) && /^[a-z']+$/.test(noisy + canonical) && !isListed(noisy),
  );
  const plain = inject(lines, pairs, 3, (at, word) => at > 0 && word === word.toLowerCase());
  // Few words ever open a sentence, so the same typos are used, with the words before them cut off.
  const first = plain.map(([written, meant]) => {
    const at = written.findIndex((word, index) => word !== meant[index]);
    return [written, meant].map((words) => [
      words[at][0].toUpperCase() + words[at].slice(1),
      ...words.slice(at + 1),
    ]);
  });
  return { plain, capitals: shout(plain), first };
}

/** Written for this test from general knowledge, as wrong>right. Training never sees it. */
const CONFUSIONS = `your>you're you're>your its>it's it's>its their>there there>their there>they're their>they're
  then>than than>then to>too too>to loose>lose affect>effect effect>affect were>where where>were were>we're
  whose>who's who's>whose weather>whether quite>quiet quiet>quite of>off except>accept no>know now>know here>hear
  advise>advice form>from`;

/** @param {string[]} lines */
export function confusionSet(lines) {
  const pairs = CONFUSIONS.split(/\s+/).map((pair) => pair.split(">"));
  return inject(
    lines,
    pairs.map(([noisy, canonical]) => ({ noisy, canonical })),
    40,
  );
}
