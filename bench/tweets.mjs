// Text for the normalizer: tweets that the built-in model never learnt from, with no line twice.

import { readLines } from "../dist/node/files/read-lines.js";
import { Random } from "../dist/random.js";

const GENERATED_WORDS = 300_000;
const WORDS =
  "i the u to and my is so ur not it was pls for this cant wait tmrw thx you at 2 home phone late again really".split(
    " ",
  );

/** With no data folder: everyday words, one in thirty with a letter changed. */
function generatedLines() {
  const random = new Random(1);
  const word = () => {
    const plain = WORDS[random.below(WORDS.length)];
    return random.below(30) > 0
      ? plain
      : plain + String.fromCharCode(97 + random.below(26), 97 + random.below(26));
  };
  return Array.from({ length: GENERATED_WORDS / 15 }, () => Array.from({ length: 15 }, word).join(" "));
}

export async function tweetLines(bench) {
  const path = bench.dataPath("care/care-tweets.txt.gz");
  if (!path) return [...new Set(generatedLines())];
  const lines = new Set();
  for await (const batch of readLines(path)) for (const line of batch) lines.add(line);
  return [...lines];
}

export const countWords = (lines) => lines.reduce((sum, line) => sum + line.split(" ").length, 0);
