import { LonghandError } from "../errors.js";
import { toNats } from "../model/cost.js";
import { MAX_VOCABULARY, SENTENCE_END } from "../model/word-ids.js";
import { openTables } from "./language-model.js";
import { ABSENT, type NgramLevel, type Ngrams } from "./ngrams.js";
import { sortLevel } from "./sort-level.js";

function check(valid: boolean): void {
  if (!valid) throw new LonghandError("MODEL", "its language model is damaged");
}

/** How many n-grams a packed model has. Unpacking them would take ten times its size. */
export function countPackedNgrams(bytes: Uint8Array): number {
  let count = 0;
  for (const table of openTables(bytes).tables)
    for (let slot = 0; slot < table.slots; slot++) if (table.key(slot) !== 0) count++;
  return count;
}

/** The n-grams of a packed model, with the probabilities that its costs stand for. */
export function unpackNgrams(bytes: Uint8Array): Ngrams {
  const { vocabularySize, tables } = openTables(bytes);
  check(tables[0].slots <= vocabularySize && vocabularySize <= MAX_VOCABULARY);
  const levels: NgramLevel[] = [];
  let entryAtSlot = Int32Array.of(0);
  tables.forEach((table, depth) => {
    const slots = new Uint32Array(table.slots).map((_, slot) => slot).filter((slot) => table.key(slot) !== 0);
    const weights = (costAt: (slot: number) => number): Float32Array =>
      new Float32Array(slots.length).map((_, index) => Math.exp(-toNats(costAt(slots[index]))));
    const contexts = slots.map((slot) => {
      const context = entryAtSlot[depth === 0 ? 0 : table.contextAt(slot)];
      check(context >= 0);
      return context;
    });
    const words = depth === 0 ? slots : slots.map((slot) => table.wordAt(slot));
    check(words.every((word) => word < tables[0].slots && tables[0].key(word) !== 0));
    const { level, entryOf } = sortLevel(
      {
        contexts,
        words,
        probabilities: weights((slot) => table.cost(slot)),
        backoffs: depth === tables.length - 1 ? undefined : weights((slot) => table.backoff(slot)),
      },
      levels.at(-1)?.words.length ?? 1,
    );
    levels.push(level);
    entryAtSlot = new Int32Array(table.slots).fill(ABSENT);
    slots.forEach((slot, index) => {
      entryAtSlot[slot] = entryOf[index];
    });
  });
  check(levels[0].words[SENTENCE_END] === SENTENCE_END);
  return { vocabularySize, levels };
}
