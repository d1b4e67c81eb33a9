import { Unpacker } from "../../model/packed.js";
import { SENTENCE_END, SENTENCE_START, UNKNOWN } from "../../model/word-ids.js";
import {
  farRows,
  inputsOf,
  isValidShape,
  type NetworkShape,
  placeOfSlot,
  placesOf,
  shapeFromArray,
  shapeToArray,
} from "./shape.js";

const clampToShort = (value: number): number => Math.max(-32_767, Math.min(32_767, value));

function dot(matrix: Int8Array, row: number, values: Int16Array): number {
  let sum = 0;
  for (let i = 0, at = row * values.length; i < values.length; i++)
    sum = (sum + matrix[at + i] * values[i]) | 0;
  return sum;
}

/** Scores words for a gap in a sentence, in integers. docs/formats.md has the layout and the arithmetic. */
export class ContextNetwork {
  private readonly shape: NetworkShape;
  private readonly rowOfWord: Uint16Array;
  private readonly table: Int8Array;
  private readonly hidden: Int8Array;
  private readonly offsets: Int32Array;
  private readonly output: Int8Array;
  private readonly outputScales: Uint32Array;
  private readonly farScales: Uint32Array;
  private readonly input: Int16Array;
  private readonly context: Int16Array;

  constructor(bytes: Uint8Array) {
    const arrays = new Unpacker(bytes, "context network");
    const sized = <T extends { length: number }>(array: T, length: number): T => {
      arrays.check(array.length === length);
      return array;
    };
    const sizes = arrays.next(Uint32Array);
    this.shape = shapeFromArray(sizes);
    arrays.check(isValidShape(this.shape) && sizes.length === shapeToArray(this.shape).length);
    const { rows, dim, hidden } = this.shape;
    this.rowOfWord = arrays.next(Uint16Array);
    this.table = sized(arrays.next(Int8Array), rows * dim);
    this.hidden = sized(arrays.next(Int8Array), hidden * inputsOf(this.shape));
    this.offsets = sized(arrays.next(Int32Array), hidden);
    this.output = sized(arrays.next(Int8Array), dim * hidden);
    this.outputScales = sized(arrays.next(Uint32Array), dim);
    this.farScales = sized(arrays.next(Uint32Array), dim);
    this.input = new Int16Array(inputsOf(this.shape));
    this.context = new Int16Array(dim);
  }

  /** Whether the word has a row of its own. The others, and <unk> itself, share one. */
  knows(word: number): boolean {
    return this.rowOf(word) !== UNKNOWN;
  }

  /** Takes words[0, before) and words[after, length) as the context. `words` is one sentence, with no edge marks. */
  read(words: ArrayLike<number>, before: number, after: number): void {
    const { shape, table, input } = this;
    const { dim, inputDim, reach } = shape;
    const end = Math.min(before, words.length);
    const example = new Uint16Array(placesOf(shape));
    for (let i = 0; i < reach; i++) {
      example[reach - 1 - i] = i < end ? this.rowOf(words[end - 1 - i]) : SENTENCE_START;
      example[reach + 1 + i] = after + i < words.length ? this.rowOf(words[after + i]) : SENTENCE_END;
    }
    // Both layers read 7 bits, so that SIMD can add two products in 16.
    for (let slot = 0; slot < 2 * shape.window; slot++) {
      const start = example[placeOfSlot(shape, slot)] * dim;
      for (let i = 0; i < inputDim; i++) input[slot * inputDim + i] = (table[start + i] + 128) >> 1;
    }
    const sums = this.offsets.map((offset, unit) =>
      Math.max(0, (offset + dot(this.hidden, unit, input)) | 0),
    );
    const peak = sums.reduce((most, sum) => Math.max(most, sum));
    let shift = 0;
    while (peak >> shift > 254) shift++;
    const units = new Int16Array(sums.map((sum) => ((sum >> shift) + 1) >> 1));

    const far = farRows(shape, example);
    for (let i = 0; i < dim; i++) {
      const near = clampToShort(
        Math.floor((dot(this.output, i, units) * this.outputScales[i]) / 2 ** (31 - shift)),
      );
      let farSum = 0;
      for (const row of far) farSum += table[row * dim + i];
      this.context[i] = clampToShort(near + Math.floor((farSum * this.farScales[i]) / 2 ** 16));
    }
  }

  /** ln(P(word | context) / P(word)) in cost units, plus a constant that is the same for all words. */
  lift(word: number): number {
    return dot(this.table, this.rowOf(word), this.context);
  }

  /** The word's row of the table. Words of like use have like rows. */
  vectorOf(word: number): Int8Array {
    const start = this.rowOf(word) * this.shape.dim;
    return this.table.subarray(start, start + this.shape.dim);
  }

  private rowOf(word: number): number {
    const row = word < this.rowOfWord.length ? this.rowOfWord[word] : UNKNOWN;
    return row < this.shape.rows ? row : UNKNOWN;
  }
}
