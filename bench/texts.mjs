// The public data, and text to normalize that the built-in model never learnt from.
import "../dist/node/host.js";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readLines } from "../dist/node/files/read-lines.js";
import { readGold } from "../dist/node/read-gold.js";
import { Random } from "../dist/random.js";
import { benchPath, Missing } from "./programs.mjs";

const DATA = process.env.LONGHAND_DATA ?? benchPath("../../shared/data");
const TWEETS = "care/care-tweets.txt.gz";

/** @param {string} name */
export const findData = (name) => (existsSync(join(DATA, name)) ? join(DATA, name) : undefined);

/** @param {string} name */
export function dataPath(name) {
  const path = findData(name);
  if (path === undefined) throw new Missing(`${name} is missing; set LONGHAND_DATA to the data folder`);
  return path;
}

/** @param {string} name */
async function distinctLines(name) {
  /** @type {Set<string>} */
  const lines = new Set();
  for await (const batch of readLines(dataPath(name))) for (const line of batch) lines.add(line);
  return [...lines];
}

/** Everyday words, one in thirty with two letters added. */
function generatedLines() {
  const words =
    "i the u to and my is so ur not it was pls for this cant wait tmrw thx you at 2 home phone late again really".split(
      " ",
    );
  const random = new Random(1);
  const letter = () => String.fromCharCode(97 + random.below(26));
  const word = () => words[random.below(words.length)] + (random.below(30) > 0 ? "" : letter() + letter());
  return Array.from({ length: 20_000 }, () => Array.from({ length: 15 }, word).join(" "));
}

/** No text has a line twice. With no data folder, the tweets are generated. */
export const TEXTS = {
  tweets: async () => (findData(TWEETS) ? distinctLines(TWEETS) : generatedLines()),
  "edited prose": () => distinctLines("gold/already-clean.txt"),
  "abbreviated text": async () => [
    ...new Set((await readGold(dataPath("gold/abbreviations/dev.norm"))).map(({ input }) => input.join(" "))),
  ],
};

/** @param {readonly string[]} lines */
export const countWords = (lines) => lines.reduce((sum, line) => sum + line.split(" ").length, 0);

/**
 * Evenly spaced lines that hold about `words` words, or all if they hold no more.
 * @param {readonly string[]} lines
 * @param {number} words
 */
export function sampleOf(lines, words) {
  const step = Math.max(1, Math.round(countWords(lines) / words));
  return lines.filter((_, index) => index % step === 0);
}
