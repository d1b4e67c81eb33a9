import { type PackedTables, TABLE_NAMES } from "../candidates/tables.js";
import { LonghandError } from "../errors.js";
import { host } from "../host.js";
import type { Alphabet } from "../text/alphabet.js";
import type { Batch } from "../text/batch.js";
import { WasmInstance, type WasmModule, wasmError } from "../wasm.js";
import { type BatchDecoder, FIELDS } from "./batch-decoder.js";

/** See native/binding/wasm/decode.cc. A reader is an address, as is each room. */
interface Exports {
  inputRoom(input: number, bytes: number): number;
  openModel(): void;
  newReader(): number;
  textRoom(reader: number, length: number): number;
  decode(reader: number, index: number, kinds: number, minMargin: number, enough: number): number;
  rewrites(reader: number): number;
  rewriteCount(reader: number): number;
  clearRewrites(reader: number): void;
}

/** A batch runs on the caller's thread, and gives the event loop a turn after about this much. */
const TOKENS_PER_TURN = 4096;
const UNITS_PER_TURN = 4 * TOKENS_PER_TURN;
/** An instance's memory never shrinks, so one that has read a longer text is replaced. */
const LONGEST_KEPT_TEXT = 1 << 20;

/** An instance with a copy of the model in its memory. */
class Core extends WasmInstance<Exports> {
  /** Whether later calls should have a new instance. Those under way can still finish on this one. */
  spent = false;
  /** Readers not in use, kept for their warm caches. */
  private readonly idle: number[] = [];

  open(tables: PackedTables, { kinds, folded }: Alphabet): void {
    const inputs = [
      ...TABLE_NAMES.map((name) => tables[name]),
      tables.layer ?? new Uint8Array(0),
      kinds,
      folded,
    ];
    for (const [index, { buffer, byteOffset, byteLength }] of inputs.entries()) {
      const room = this.exports.inputRoom(index, byteLength) >>> 0;
      this.views().bytes.set(new Uint8Array(buffer, byteOffset, byteLength), room);
    }
    this.exports.openModel();
  }

  borrow(): number {
    return this.idle.pop() ?? this.exports.newReader();
  }

  write(reader: number, texts: string, start: number, end: number): void {
    if (end - start > LONGEST_KEPT_TEXT) this.spent = true;
    const offset = (this.exports.textRoom(reader, end - start) >>> 1) - start;
    const { units } = this.views();
    for (let at = start; at < end; at++) units[offset + at] = texts.charCodeAt(at);
  }

  countFields(reader: number): number {
    return this.exports.rewriteCount(reader) * FIELDS;
  }

  /** Takes a reader back, copies its rewrites into `fields`, and returns how many numbers they are. */
  giveBack(reader: number, fields: Int32Array): number {
    const first = this.exports.rewrites(reader) >>> 2;
    const length = this.countFields(reader);
    if (length > fields.length) throw new LonghandError("USAGE", "expected room for every rewrite");
    const { numbers } = this.views();
    for (let at = 0; at < length; at++) fields[at] = numbers[first + at];
    this.exports.clearRewrites(reader);
    this.idle.push(reader);
    return length;
  }

  /** What to throw for an error that cut a call short, which may have left the memory in any state. */
  failure(cause: unknown): LonghandError {
    this.spent = true;
    return wasmError(cause);
  }
}

export function wasmDecoder(module: WasmModule, tables: PackedTables, alphabet: Alphabet): BatchDecoder {
  function open(): Core {
    try {
      const core = new Core(module);
      core.open(tables, alphabet);
      return core;
    } catch (cause) {
      throw wasmError(cause);
    }
  }

  let latest: Core | undefined = open();
  let closed = false;

  function current(): Core {
    if (closed) throw new LonghandError("CLOSED", "the decoder is closed");
    if (!latest || latest.spent) latest = open();
    return latest;
  }

  /** Yields whenever it has done a turn's work. */
  function* decodeInTurns(
    { texts, ends }: Batch,
    kinds: number,
    minMargin: number,
  ): Generator<void, Int32Array> {
    const core = current();
    try {
      const reader = core.borrow();
      for (let index = 0, start = 0, sinceTurn = 0; index < ends.length; start = ends[index++]) {
        core.write(reader, texts, start, ends[index]);
        while (core.exports.decode(reader, index, kinds, minMargin, TOKENS_PER_TURN)) yield;
        sinceTurn += ends[index] - start + 1;
        if (sinceTurn < UNITS_PER_TURN) continue;
        sinceTurn = 0;
        yield;
      }
      const fields = new Int32Array(core.countFields(reader));
      core.giveBack(reader, fields);
      return fields;
    } catch (cause) {
      throw core.failure(cause);
    } finally {
      if (latest?.spent) latest = undefined;
    }
  }

  return {
    decode(batch, kinds, minMargin) {
      const turns = decodeInTurns(batch, kinds, minMargin);
      for (;;) {
        const { done, value } = turns.next();
        if (done) return value;
      }
    },
    async decodeAsync(batch, kinds, minMargin) {
      const turns = decodeInTurns(batch, kinds, minMargin);
      for (;;) {
        const { done, value } = turns.next();
        await host().nextTurn();
        if (done) return value;
      }
    },
    decodeInto(fields, text, kinds, minMargin) {
      const core = current();
      try {
        const reader = core.borrow();
        core.write(reader, text, 0, text.length);
        while (core.exports.decode(reader, 0, kinds, minMargin, TOKENS_PER_TURN));
        return core.giveBack(reader, fields);
      } catch (cause) {
        throw core.failure(cause);
      }
    },
    close() {
      closed = true;
      latest = undefined;
    },
  };
}
