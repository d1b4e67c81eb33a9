import { type BackendName, selectKernels, wasmModule } from "../backend.js";
import { Passage } from "../candidates/passage.js";
import { kindIndex } from "../candidates/reading.js";
import type { PackedTables, Tables } from "../candidates/tables.js";
import { host } from "../host.js";
import { type Claim, chosenOf, type Offer } from "../layer/claim.js";
import type { Option } from "../rank/ranker.js";
import { TreeRanker } from "../rank/tree-ranker.js";
import type { Alphabet } from "../text/alphabet.js";
import { type Batch, textAt, toBatch } from "../text/batch.js";
import { passagesOf } from "../text/tokenizer.js";
import { type BatchDecoder, Field } from "./batch-decoder.js";
import { PassageDecoder } from "./decoder.js";
import { EVERY_READING, OWN_CUT_OFF } from "./rewrite.js";
import { wasmDecoder } from "./wasm-decoder.js";

export interface DecodeKernels {
  /** For training the ranker: ROW_FIELDS numbers for each option that the trees would be asked about, in order. */
  describeOptions(tables: PackedTables, alphabet: Alphabet, batch: Batch, threads: number): Int32Array;
  batchDecoder(tables: PackedTables, alphabet: Alphabet, threads: number): BatchDecoder;
}

/** The reference gives the event loop a turn after about this many tokens. */
const TOKENS_PER_TURN = 1024;

function fieldsOf(
  index: number,
  { tokens }: Passage,
  { first, end, reading }: Option,
  margin: number,
  mark = 0,
): number[] {
  return [
    index,
    tokens[first].start,
    tokens[end - 1].end,
    reading.target,
    reading.second,
    kindIndex(reading) | mark,
    margin,
  ];
}

function offerFields(
  index: number,
  { place }: Claim,
  { target, second, kind, margin }: Offer,
  mark = 0,
): number[] {
  return [index, place.from, place.to, target, second, kind | mark, margin];
}

/** The model's rewrites and the layer's in order, and then their readings if those are asked for. */
function decodePassage(
  decoder: PassageDecoder,
  index: number,
  passage: Passage,
  kinds: number,
  minMargin: number,
): number[][] {
  const options = decoder.rank(passage, kinds);
  const claims = decoder.layer?.claim(passage, options) ?? [];
  const isAsked = ({ kind }: Offer): boolean => ((kinds >> kind) & 1) === 1;
  const rewrites = decoder
    .choose(passage, options, minMargin)
    .map((option) => fieldsOf(index, passage, option, option.margin));
  for (const claim of claims) {
    const chosen = chosenOf(claim, minMargin, (kinds & OWN_CUT_OFF) !== 0);
    if (chosen && isAsked(chosen)) rewrites.push(offerFields(index, claim, chosen));
  }
  const readings: number[][] = [];
  if (kinds & EVERY_READING) {
    for (const option of options)
      if (option.live) readings.push(fieldsOf(index, passage, option, option.margin, EVERY_READING));
    for (const claim of claims)
      for (const offer of claim.offers.slice(1).filter(isAsked))
        readings.push(offerFields(index, claim, offer, EVERY_READING));
  }
  return [rewrites, readings].flatMap((rows) => rows.sort((a, b) => a[Field.Start] - b[Field.Start]));
}

function* passagesIn(batch: Batch, tables: Tables): Generator<[index: number, passage: Passage]> {
  for (let index = 0; index < batch.ends.length; index++) {
    const text = textAt(batch, index);
    for (const tokens of passagesOf(text)) yield [index, new Passage(text, tables, tokens)];
  }
}

const reference: DecodeKernels = {
  describeOptions(packed, _alphabet, batch) {
    const decoder = new PassageDecoder(packed);
    const ranker = new TreeRanker(decoder.tables, decoder.proposer, undefined);
    const fields: number[] = [];
    for (const [index, passage] of passagesIn(batch, decoder.tables)) {
      for (const { option, base, features } of decoder
        .weigh(passage)
        .flatMap((choice) => ranker.rowsOf(choice)))
        fields.push(...fieldsOf(index, passage, option, base), ...features);
    }
    return Int32Array.from(fields);
  },

  batchDecoder(packed) {
    const decoder = new PassageDecoder(packed);

    /** Appends to `fields`, and yields the number of tokens in each passage that it has done. */
    function* decodePassages(
      batch: Batch,
      kinds: number,
      minMargin: number,
      fields: number[],
    ): Generator<number> {
      for (const [index, passage] of passagesIn(batch, decoder.tables)) {
        for (const row of decodePassage(decoder, index, passage, kinds, minMargin)) fields.push(...row);
        yield passage.tokens.length;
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
  if (backend !== "wasm") return selectKernels(reference, backend);
  return { ...reference, batchDecoder: (tables, alphabet) => wasmDecoder(wasmModule(), tables, alphabet) };
}
