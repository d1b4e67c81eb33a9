import { type BackendName, selectKernels } from "../backend.js";
import { host } from "../host.js";
import { Evidence } from "../model/facts.js";
import type { Alphabet } from "../text/alphabet.js";
import { type Batch, textAt, toBatch } from "../text/batch.js";
import { passagesOf } from "../text/tokenizer.js";
import { SentenceDecoder } from "./decoder.js";
import { Sentence } from "./sentence.js";
import { openTables, type PackedTables } from "./tables.js";

/** The numbers of one rewrite. Offsets are within its own text. */
export enum Field {
  Text,
  Start,
  End,
  Target,
  Second,
  Kind,
  Margin,
}
export const FIELDS = 7;

/** The result is FIELDS numbers for each rewrite. Bit k of `kinds` allows EDIT_KINDS[k]. */
export interface BatchDecoder {
  decode(batch: Batch, kinds: number, minMargin: number): Int32Array;
  decodeAsync(batch: Batch, kinds: number, minMargin: number): Promise<Int32Array>;
  /**
   * Decodes one text into `fields`, which must have room, and returns how many numbers it wrote.
   * For a short text, making typed arrays would cost more than decoding.
   */
  decodeInto(fields: Int32Array, text: string, kinds: number, minMargin: number): number;
  close(): void;
}

export interface DecodeKernels {
  batchDecoder(tables: PackedTables, alphabet: Alphabet, threads: number): BatchDecoder;
}

/** The reference gives the event loop a turn after about this many tokens. */
const TOKENS_PER_TURN = 1024;

const reference: DecodeKernels = {
  batchDecoder(packed) {
    const tables = openTables(packed);
    const decoder = new SentenceDecoder(tables);

    /** Appends to `fields`, and yields the number of tokens in each passage that it has done. */
    function* decodePassages(
      batch: Batch,
      kinds: number,
      minMargin: number,
      fields: number[],
    ): Generator<number> {
      for (let index = 0; index < batch.ends.length; index++) {
        const text = textAt(batch, index);
        for (const tokens of passagesOf(text, tables.tokenizer)) {
          const chosen = decoder.choose(new Sentence(text, tables.lexicon, tokens), kinds, minMargin);
          for (const { first, end, target, second, evidence, margin } of chosen) {
            const kind = evidence[Evidence.Kind] & 3;
            fields.push(index, tokens[first].start, tokens[end - 1].end, target, second, kind, margin);
          }
          yield tokens.length;
        }
      }
    }

    function decode(batch: Batch, kinds: number, minMargin: number): Int32Array {
      const fields: number[] = [];
      for (const _ of decodePassages(batch, kinds, minMargin, fields));
      return Int32Array.from(fields);
    }

    return {
      decode,
      decodeInto(fields, text, kinds, minMargin) {
        const found = decode(toBatch([text]), kinds, minMargin);
        fields.set(found);
        return found.length;
      },
      async decodeAsync(batch, kinds, minMargin) {
        await host().nextTurn();
        const fields: number[] = [];
        let sinceTurn = 0;
        for (const tokens of decodePassages(batch, kinds, minMargin, fields)) {
          sinceTurn += tokens;
          if (sinceTurn < TOKENS_PER_TURN) continue;
          sinceTurn = 0;
          await host().nextTurn();
        }
        return Int32Array.from(fields);
      },
      close() {},
    };
  },
};

export function decodeKernels(backend: BackendName): DecodeKernels {
  return selectKernels(reference, backend);
}
