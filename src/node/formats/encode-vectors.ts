import { rowOf, type Vectors } from "../../embeddings/vectors.js";
import { invalidArgument } from "../../errors.js";

const ROWS_PER_CHUNK = 1024;
/** Enough for every 32-bit float to read back exactly. */
const DIGITS = 9;

/**
 * A file in word2vec's binary or text format, with row i as the vector of words[i]. The format ends a word
 * at a space, so the spaces of a phrase become underscores, as in word2vec's own phrases.
 */
export function* encodeVectors(
  words: readonly string[],
  vectors: Vectors,
  binary: boolean,
): Iterable<Uint8Array> {
  const rows = vectors.data.length / vectors.dim;
  if (words.length !== rows)
    throw invalidArgument("words", `${rows} words, one for each vector`, words.length);
  if (words.includes("")) throw invalidArgument("each word", "a character or more", "");
  const encodeRow = binary ? binaryRow : textRow;
  yield Buffer.from(`${rows} ${vectors.dim}\n`);
  for (let first = 0; first < rows; first += ROWS_PER_CHUNK) {
    const chunk = words.slice(first, first + ROWS_PER_CHUNK);
    yield Buffer.concat(
      chunk.map((word, i) => encodeRow(word.replace(/[ \t\r\n]/g, "_"), rowOf(vectors, first + i))),
    );
  }
}

function textRow(word: string, values: Float32Array): Buffer {
  return Buffer.from(`${word} ${Array.from(values, (value) => value.toPrecision(DIGITS)).join(" ")}\n`);
}

function binaryRow(word: string, values: Float32Array): Buffer {
  const bytes = Buffer.allocUnsafe(Buffer.byteLength(word) + values.byteLength + 2);
  let at = bytes.write(`${word} `);
  for (const value of values) at = bytes.writeFloatLE(value, at);
  bytes.write("\n", at);
  return bytes;
}
