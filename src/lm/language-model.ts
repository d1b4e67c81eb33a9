import { Unpacker } from "../model/packed.js";
import { RESERVED_WORDS, SENTENCE_END, SENTENCE_START, UNKNOWN } from "../model/word-ids.js";
import { NgramTable } from "./ngram-table.js";
import { ABSENT, MAX_ORDER } from "./ngrams.js";

const LENGTH_BITS = 3;
const LENGTH_MASK = 2 ** LENGTH_BITS - 1;

/** Opens a pack's tables. They follow one array that holds the order and the vocabulary's size. */
export function openTables(bytes: Uint8Array): { vocabularySize: number; tables: NgramTable[] } {
  const unpacker = new Unpacker(bytes, "language model");
  const header = unpacker.next(Uint32Array);
  const [order, vocabularySize] = header;
  unpacker.check(header.length === 2 && order >= 1 && order <= MAX_ORDER);
  const tables: NgramTable[] = [];
  while (tables.length < order)
    tables.push(new NgramTable(unpacker, tables.at(-1), tables.length === order - 1));
  unpacker.check(tables[0].slots >= RESERVED_WORDS.length);
  return { vocabularySize, tables };
}

/**
 * Scores words with a packed model, in place. A state stands for the longest end of the history that can
 * still change a cost (its slot and its length), so paths that reach equal states can be merged.
 */
export class LanguageModel {
  readonly order: number;
  /** The state after `<s>`. */
  readonly start: number;
  /** The state with no context. */
  readonly empty = 0;
  /** The state after the word that `cost` last scored. */
  next = 0;
  private readonly tables: NgramTable[];
  private readonly unigrams: NgramTable;

  constructor(readonly bytes: Uint8Array) {
    this.tables = openTables(bytes).tables;
    this.unigrams = this.tables[0];
    this.order = this.tables.length;
    this.cost(this.empty, SENTENCE_START);
    this.start = this.next;
  }

  /** Whether the word has a probability of its own. All others score as `<unk>`. */
  knows(word: number): boolean {
    return word > UNKNOWN && word < this.unigrams.slots && this.unigrams.key(word) !== 0;
  }

  unigramCost(word: number): number {
    return this.unigrams.cost(this.knows(word) ? word : UNKNOWN);
  }

  /** How much less `second` costs after `first` than with no context. */
  pairLift(first: number, second: number): number {
    if (this.order < 2) return 0;
    const [context, word] = [first, second].map((id) => (this.knows(id) ? id : UNKNOWN));
    const slot = this.tables[1].find(context, word);
    return slot === ABSENT
      ? 0 - this.unigrams.backoff(context)
      : this.unigrams.cost(word) - this.tables[1].cost(slot);
  }

  /** The cost of `word` after `state`. Sets `next`. */
  cost(state: number, word: number): number {
    const known = this.knows(word) ? word : UNKNOWN;
    let cost = 0;
    let scored = false;
    // The longest n-gram found gives the cost; the longest that is a context gives the next state.
    for (let context = state; context !== this.empty; context = this.shorten(context)) {
      const length = context & LENGTH_MASK;
      const table = this.tables[length];
      const slot = table.find(context >> LENGTH_BITS, known);
      if (slot === ABSENT) {
        if (!scored) cost = (cost + this.tables[length - 1].backoff(context >> LENGTH_BITS)) | 0;
        continue;
      }
      if (!scored) cost = (cost + table.cost(slot)) | 0;
      scored = true;
      if (table.isContext(slot)) {
        this.next = (slot << LENGTH_BITS) | (length + 1);
        return cost;
      }
    }
    this.next = this.unigrams.isContext(known) ? (known << LENGTH_BITS) | 1 : this.empty;
    return scored ? cost : (cost + this.unigrams.cost(known)) | 0;
  }

  /** The cost of a sentence, whose last word is `</s>`, from its n-grams of each length in turn. */
  sentenceCost(sentence: readonly number[]): number {
    const words = [SENTENCE_START, ...sentence].map((word) => (this.knows(word) ? word : UNKNOWN));
    const costs = words.map((word) => this.unigrams.cost(word));
    // Of the n-gram of the length in hand that ends at each word.
    const slots = [...words];
    for (let depth = 1; depth < this.order; depth++) {
      for (let at = words.length - 1; at >= depth; at--) {
        const context = slots[at - 1];
        slots[at] = context === ABSENT ? ABSENT : this.tables[depth].find(context, words[at]);
        if (slots[at] !== ABSENT) costs[at] = this.tables[depth].cost(slots[at]);
        else if (context !== ABSENT) costs[at] += this.tables[depth - 1].backoff(context);
      }
    }
    return costs.slice(1).reduce((total, cost) => total + cost, 0);
  }

  /** The cost of each token of a block of sentences. */
  score(block: Uint32Array): Int32Array {
    const costs = new Int32Array(block.length);
    let state = this.start;
    for (let position = 0; position < block.length; position++) {
      costs[position] = this.cost(state, block[position]);
      state = block[position] === SENTENCE_END ? this.start : this.next;
    }
    return costs;
  }

  /** The state that `state` backs off to. The slots recovered from a key are checked, as a file may lie. */
  private shorten(state: number): number {
    const length = state & LENGTH_MASK;
    if (length === 1) return this.empty;
    const table = this.tables[length - 1];
    const word = table.wordAt(state >> LENGTH_BITS);
    if (length === 2) return word < this.unigrams.slots ? (word << LENGTH_BITS) | 1 : this.empty;
    const context = table.contextAt(state >> LENGTH_BITS);
    if (context >>> 0 >= this.tables[length - 2].slots) return this.empty;
    this.cost(this.shorten((context << LENGTH_BITS) | (length - 1)), word);
    return this.next;
  }
}
