import { setImmediate } from "node:timers/promises";
import { type BackendName, selectKernels } from "../backend/backend.js";
import { Evidence } from "../model/facts.js";
import { openTables, type PackedTables } from "../model/tables.js";
import type { Alphabet } from "../text/alphabet.js";
import { type Batch, textAt } from "../text/batch.js";
import { SentenceDecoder } from "./decoder.js";

export interface BatchSettings {
  /** Bit k allows EDIT_KINDS[k]. */
  kinds: number;
  minMargin: number;
  threads: number;
}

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

/** The result is FIELDS numbers for each rewrite. */
export interface BatchDecoder {
  decode(batch: Batch): Int32Array;
  decodeAsync(batch: Batch): Promise<Int32Array>;
  close(): void;
}

export interface DecodeKernels {
  batchDecoder(tables: PackedTables, alphabet: Alphabet, settings: BatchSettings): BatchDecoder;
}

/** The reference gives the event loop a turn after about this many UTF-16 units. */
const UNITS_PER_TURN = 4096;

const reference: DecodeKernels = {
  batchDecoder(tables, _alphabet, { kinds, minMargin }) {
    const decoder = new SentenceDecoder(openTables(tables), kinds);
    const decodeText = (batch: Batch, index: number, fields: number[]): void => {
      const { sentence, chosen } = decoder.decode(textAt(batch, index), minMargin);
      for (const { first, end, target, second, evidence, margin } of chosen) {
        const { tokens } = sentence;
        fields.push(
          index,
          tokens[first].start,
          tokens[end - 1].end,
          target,
          second,
          evidence[Evidence.Kind] & 3,
          margin,
        );
      }
    };
    return {
      decode(batch) {
        const fields: number[] = [];
        for (let index = 0; index < batch.ends.length; index++) decodeText(batch, index, fields);
        return Int32Array.from(fields);
      },
      async decodeAsync(batch) {
        const fields: number[] = [];
        for (let index = 0, turn = 0; index < batch.ends.length; index++) {
          if (batch.ends[index] + index >= turn) {
            await setImmediate();
            turn = batch.ends[index] + index + UNITS_PER_TURN;
          }
          decodeText(batch, index, fields);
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
