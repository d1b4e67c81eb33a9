import { LonghandError } from "../errors.js";
import { toCost } from "../model/cost.js";
import { pack } from "../model/packed.js";
import {
  CODEBOOK_SIZE,
  DISTANCE_BITS,
  MAX_SLOTS,
  MAX_TAG_BITS,
  OVERFLOW_SLOTS,
  PADDING_BYTES,
  TableHash,
} from "./ngram-table.js";
import type { NgramLevel, Ngrams } from "./ngrams.js";
import { quantize } from "./quantize.js";

/** The share of home slots in use. A fuller table is smaller, and slower to search. */
const LOAD = { quantized: 0.85, exact: 0.7 };
const MAX_ARRAY_BYTES = 2 ** 31 - 1;
/** What a probability of 0 costs: ARPA's log10 of -99. */
const IMPOSSIBLE = toCost(99 * Math.LN10);

/** Where a level's n-grams go: each one's slot, and each slot's key. */
interface Placement {
  hash: TableHash;
  slotOf: Uint32Array;
  keys: Uint32Array;
  keyBytes: number;
}

/** A column of values, as int32s or as codes with a codebook. */
interface Column {
  codebook: Int32Array;
  values: Int32Array | Uint8Array;
}

function probabilityCost(probability: number): number {
  return Math.max(-IMPOSSIBLE, Math.min(IMPOSSIBLE, toCost(-Math.log(probability))));
}

/** The bytes that `LanguageModel` reads; ngram-table.ts has the layout. Quantized values take one byte each. */
export function packLanguageModel(
  { levels, vocabularySize }: Ngrams,
  options: { quantize: boolean },
): Uint8Array {
  const arrays: ArrayBufferView[] = [Uint32Array.of(levels.length, vocabularySize)];
  let placement = placeUnigrams(levels[0].words);
  const wordBits = 32 - Math.clz32(placement.keys.length - 1);
  levels.forEach((level, depth) => {
    if (depth > 0)
      placement = place(level, placement, wordBits, options.quantize ? LOAD.quantized : LOAD.exact);
    const { hash, keyBytes } = placement;
    const costs = costColumn(level, options.quantize);
    const backoffs = backoffColumn(level, levels[depth + 1], options.quantize);
    arrays.push(
      Uint32Array.of(hash.homes, hash.wordBits, hash.contextBits, keyBytes),
      costs.codebook,
      backoffs.codebook,
      writeRecords(placement, depth === levels.length - 1 ? [costs] : [costs, backoffs]),
    );
  });
  return pack(arrays);
}

function tooLarge(): LonghandError {
  return new LonghandError("LIMIT", "the language model has too many n-grams to store; prune it");
}

function placeUnigrams(words: Uint32Array): Placement {
  const keys = new Uint32Array(words[words.length - 1] + 1);
  for (const word of words) keys[word] = 1;
  return { hash: new TableHash(keys.length, 0, 0), slotOf: words, keys, keyBytes: 1 };
}

function place(level: NgramLevel, before: Placement, wordBits: number, load: number): Placement {
  const lastContext = before.keys.length - 1;
  for (let homes = Math.ceil(level.words.length / load) + 1; ; homes = Math.ceil(homes * 1.05)) {
    if (homes + OVERFLOW_SLOTS > MAX_SLOTS) throw tooLarge();
    let contextBits = 0;
    while (lastContext >> contextBits >= homes) contextBits++;
    if (wordBits + contextBits > MAX_TAG_BITS) continue;
    const placement = tryToPlace(level, before.slotOf, new TableHash(homes, wordBits, contextBits));
    if (placement) return placement;
  }
}

/** Robin Hood insertion, in which the larger key keeps a slot. Fails if an n-gram ends too far from home. */
function tryToPlace(
  { starts, words }: NgramLevel,
  contexts: Uint32Array,
  hash: TableHash,
): Placement | undefined {
  const keys = new Uint32Array(hash.homes + OVERFLOW_SLOTS);
  const entries = new Uint32Array(keys.length);
  const oneFurther = 1 << hash.tagBits;
  // A distance one bit short needs a slightly emptier table, which is smaller than one with a longer key.
  const keyBytes = Math.ceil((hash.tagBits + DISTANCE_BITS - 1) / 8);
  const keyBits = Math.min(8 * keyBytes, hash.tagBits + DISTANCE_BITS);
  for (let context = 0; context < contexts.length; context++) {
    for (let entry = starts[context]; entry < starts[context + 1]; entry++) {
      const tag = hash.tag(contexts[context], words[entry]);
      let key = oneFurther | tag;
      let carried = entry;
      for (let slot = hash.home(contexts[context], tag); ; slot++, key += oneFurther) {
        if (key >> keyBits !== 0) return undefined;
        const heldKey = keys[slot];
        if (heldKey > key) continue;
        const heldEntry = entries[slot];
        keys[slot] = key;
        entries[slot] = carried;
        if (heldKey === 0) break;
        key = heldKey;
        carried = heldEntry;
      }
    }
  }
  const slotOf = new Uint32Array(words.length);
  for (let slot = 0; slot < keys.length; slot++) if (keys[slot] !== 0) slotOf[entries[slot]] = slot;
  return { hash, slotOf, keys, keyBytes };
}

function costsOf(probabilities: Float32Array): Int32Array {
  return new Int32Array(probabilities.length).map((_, entry) => probabilityCost(probabilities[entry]));
}

/** Quantizes all values but `exact`, which gets the last code to itself. */
function encode(values: Int32Array, exact: number): Column {
  const { centres, codes } = quantize(
    values.filter((value) => value !== exact),
    CODEBOOK_SIZE - 1,
  );
  let next = 0;
  return {
    codebook: Int32Array.of(...centres, exact),
    values: new Uint8Array(values.length).map((_, entry) =>
      values[entry] === exact ? CODEBOOK_SIZE - 1 : codes[next++],
    ),
  };
}

function costColumn({ probabilities }: NgramLevel, quantized: boolean): Column {
  const values = costsOf(probabilities);
  return quantized ? encode(values, IMPOSSIBLE) : { codebook: new Int32Array(), values };
}

function backoffColumn({ backoffs }: NgramLevel, next: NgramLevel, quantized: boolean): Column {
  const values = costsOf(backoffs).map((cost, entry) =>
    cost !== 0 || next.starts[entry] < next.starts[entry + 1] ? 2 * cost + 1 : 0,
  );
  if (!quantized) return { codebook: new Int32Array(), values };
  const column = encode(values, 0);
  for (let code = 0; code < CODEBOOK_SIZE - 1; code++) column.codebook[code] |= 1;
  return column;
}

function writeRecords({ slotOf, keys, keyBytes }: Placement, columns: Column[]): Uint8Array {
  const valueBytes = columns[0].values.BYTES_PER_ELEMENT;
  const stride = keyBytes + valueBytes * columns.length;
  if (keys.length * stride > MAX_ARRAY_BYTES) throw tooLarge();
  const records = new Uint8Array(keys.length * stride + PADDING_BYTES);
  const view = new DataView(records.buffer);
  // A short key's spare bytes are zeros, which the values or the next key overwrite.
  for (let slot = 0; slot < keys.length; slot++) view.setUint32(slot * stride, keys[slot], true);
  columns.forEach(({ values }, column) => {
    for (let entry = 0; entry < slotOf.length; entry++) {
      const offset = slotOf[entry] * stride + keyBytes + column * valueBytes;
      if (valueBytes === 1) records[offset] = values[entry];
      else view.setInt32(offset, values[entry], true);
    }
  });
  return records;
}
