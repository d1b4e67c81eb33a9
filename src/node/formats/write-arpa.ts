import type { Ngrams } from "../../lm/ngrams.js";
import { asField } from "./fields.js";

const PIECE_LENGTH = 2 ** 16;

function logarithm(value: number): number {
  return Number(Math.max(-99, Math.log10(value)).toFixed(7));
}

/** A model as ARPA text, in pieces of whole lines. `words` gives the word for each id. */
export function* writeArpa(words: readonly string[], { levels }: Ngrams): Iterable<string> {
  for (const word of levels[0].words) asField(words[word] ?? "", "ARPA");
  yield `\\data\\\n${levels.map((level, depth) => `ngram ${depth + 1}=${level.words.length}\n`).join("")}`;
  for (const [depth, { probabilities, backoffs }] of levels.entries()) {
    let piece = `\n\\${depth + 1}-grams:\n`;
    // The entry of each prefix of the current n-gram. All of them only ever move forward.
    const entries = new Uint32Array(depth + 1);
    for (let entry = 0; entry < probabilities.length; entry++) {
      entries[depth] = entry;
      let text = words[levels[depth].words[entry]];
      for (let level = depth - 1; level >= 0; level--) {
        while (levels[level + 1].starts[entries[level] + 1] <= entries[level + 1]) entries[level]++;
        text = `${words[levels[level].words[entries[level]]]} ${text}`;
      }
      const backoff = entry < backoffs.length ? `\t${logarithm(backoffs[entry])}` : "";
      piece += `${logarithm(probabilities[entry])}\t${text}${backoff}\n`;
      if (piece.length < PIECE_LENGTH) continue;
      yield piece;
      piece = "";
    }
    yield piece;
  }
  yield "\n\\end\\\n";
}
