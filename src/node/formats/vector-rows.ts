import { allocateVectors, MAX_DIM, MAX_VALUES, type Vectors } from "../../embeddings/vectors.js";
import { LonghandError } from "../../errors.js";
import { MAX_VOCABULARY } from "../../model/word-ids.js";
import { fileName } from "../files/file-errors.js";

const MAX_WORD_BYTES = 4096;

export interface WordVectors {
  words: string[];
  vectors: Vectors;
}

const UTF8 = { fatal: true, ignoreBOM: true };

/** Checks and collects the rows of a vector file. Memory grows with the rows read, whatever a header says. */
export class VectorRows {
  /** Where the reader is, for messages: "line 3" or "row 3". */
  place = "line 1";
  /** 0 until the header or the first row gives it. */
  dim = 0;
  private promised: number | undefined;
  private count = 0;
  private readonly words = new Set<string>();
  private data: Float32Array = new Float32Array(0);
  private decoder = new TextDecoder("utf-8", UTF8);

  constructor(private readonly path: string) {}

  fail(problem: string, code: "FORMAT" | "LIMIT" = "FORMAT"): never {
    throw new LonghandError(code, `${fileName(this.path)}, ${this.place}: ${problem}`);
  }

  setShape(dim: number, promised?: number): void {
    if (dim === 0) this.fail("expected a word and then its numbers, as word2vec, GloVe and fastText write");
    if (dim > MAX_DIM) this.fail(`${dim} dimensions are past the limit of ${MAX_DIM}`, "LIMIT");
    this.dim = dim;
    this.promised = promised;
    this.checkCount(promised ?? 0);
  }

  /** Of two rows for one word the first is kept: these files list the commonest words first. */
  add(wordBytes: Uint8Array, values: Float32Array): void {
    if (this.count === this.promised) this.fail(`the header promises only ${this.promised} words`);
    this.checkCount(++this.count);
    const word = this.decodeWord(wordBytes);
    if (!values.every(Number.isFinite)) this.fail(`the vector of ${quote(word)} holds NaN or infinity`);
    if (this.words.has(word)) return;
    const start = this.words.size * this.dim;
    if (start === this.data.length) {
      const most = this.promised ?? Math.floor(MAX_VALUES / this.dim);
      const { data } = allocateVectors(Math.min(2 * this.words.size + 16, most), this.dim);
      data.set(this.data);
      this.data = data;
    }
    this.data.set(values, start);
    this.words.add(word);
  }

  finish(): WordVectors {
    const name = fileName(this.path);
    if (this.count < (this.promised ?? 0)) {
      throw new LonghandError(
        "FORMAT",
        `${name} ends after ${this.count} of the ${this.promised} words that its header promises`,
      );
    }
    if (this.count === 0) throw new LonghandError("DATA", `${name} holds no vectors`);
    return {
      words: [...this.words],
      vectors: { dim: this.dim, data: this.data.subarray(0, this.words.size * this.dim) },
    };
  }

  checkWordLength(bytes: number): void {
    if (bytes > MAX_WORD_BYTES) this.fail(`a word is past the limit of ${MAX_WORD_BYTES} bytes`, "LIMIT");
  }

  private checkCount(count: number): void {
    if (count > MAX_VOCABULARY || count * this.dim > MAX_VALUES) {
      this.fail(
        `${count} words of ${this.dim} dimensions are past the limit of ${MAX_VOCABULARY} words or ${MAX_VALUES} values`,
        "LIMIT",
      );
    }
  }

  /** word2vec cuts long words at a byte count. A character cut in two becomes U+FFFD, to match no real word. */
  private decodeWord(bytes: Uint8Array): string {
    this.checkWordLength(bytes.length);
    if (bytes.length === 0) this.fail("a vector has no word");
    let word: string | undefined;
    try {
      word = this.decoder.decode(bytes, { stream: true });
      return word + this.decoder.decode();
    } catch {
      if (word === undefined) this.fail("the word is not UTF-8 text");
      this.decoder = new TextDecoder("utf-8", UTF8);
      return `${word}\uFFFD`;
    }
  }
}

export function quote(text: string): string {
  return JSON.stringify(text.slice(0, 40));
}
