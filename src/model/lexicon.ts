import { LonghandError } from "../errors.js";
import { unitsOf } from "../text/batch.js";
import { EVIDENCE, type Evidence, FACTS, type Fact } from "./facts.js";
import { hashWord } from "./hash-word.js";
import { Hearsay } from "./hearsay.js";
import { pack, Unpacker } from "./packed.js";
import { MAX_VOCABULARY, RESERVED_WORDS, UNKNOWN } from "./word-ids.js";

export interface Arc {
  target: string;
  /** Indexed by Evidence. */
  evidence: number[];
}

export interface Entry {
  /** Indexed by Fact. */
  facts: number[];
  /** Live arcs come first, and the usual one before all. */
  arcs: Arc[];
}

/** A word's id is its place in the map. Phrases are entries too, with spaces between their words. */
export type Entries = Map<string, Entry>;

// These bound what one token can cost the decoder, whatever a file holds.
/** An entry's later arcs are not stored. */
export const MAX_ARCS = 64;
/** Room for a phrase of six of the longest words. */
export const MAX_ENTRY_LENGTH = 400;
/** Far above the longest run of full slots in an honest table. */
export const MAX_PROBES = 1024;

function checkLimits(texts: readonly string[]): void {
  if (texts.length > MAX_VOCABULARY)
    throw new LonghandError("LIMIT", `a model holds at most ${MAX_VOCABULARY} words and phrases`);
  for (const word of texts) {
    if (word.length <= MAX_ENTRY_LENGTH) continue;
    const shown = JSON.stringify(`${word.slice(0, 40)}...`);
    throw new LonghandError("LIMIT", `${shown} is longer than the limit of ${MAX_ENTRY_LENGTH} characters`);
  }
}

/** The texts end to end, where each starts, and a hash table of their ids. */
function indexTexts(texts: readonly string[]): {
  textStart: Uint32Array;
  text: Uint16Array;
  slots: Uint32Array;
} {
  checkLimits(texts);
  const textStart = new Uint32Array(texts.length + 1);
  const slots = new Uint32Array(Math.ceil(texts.length * 1.6) + 1);
  for (let id = 0; id < texts.length; id++) {
    textStart[id + 1] = textStart[id] + texts[id].length;
    let slot = hashWord(texts[id]) % slots.length;
    while (slots[slot] !== UNKNOWN) slot = (slot + 1) % slots.length;
    slots[slot] = id;
  }
  return { textStart, text: unitsOf(texts.join("")), slots };
}

export function packLexicon(entries: Entries, hearsay: Uint32Array = new Uint32Array(0)): Uint8Array {
  const ids = new Map<string, number>();
  const { textStart, text, slots } = indexTexts([...entries.keys()]);
  const arcStart = new Uint32Array(entries.size + 1);
  const facts = new Int8Array(entries.size * FACTS);
  for (const [word, entry] of entries) {
    const id = ids.size;
    ids.set(word, id);
    arcStart[id + 1] = arcStart[id] + Math.min(entry.arcs.length, MAX_ARCS);
    facts.set(entry.facts, id * FACTS);
  }
  const targets = new Uint32Array(arcStart[entries.size]);
  const evidence = new Int8Array(targets.length * EVIDENCE);
  let arc = 0;
  for (const entry of entries.values()) {
    for (const { target, evidence: values } of entry.arcs.slice(0, MAX_ARCS)) {
      targets[arc] = ids.get(target) as number;
      evidence.set(values, EVIDENCE * arc++);
    }
  }
  return pack([textStart, text, slots, facts, arcStart, targets, evidence, hearsay]);
}

/** A lexicon of distinct texts alone, with no facts and no arcs. */
export function packTexts(texts: readonly string[]): Uint8Array {
  const { textStart, text, slots } = indexTexts(texts);
  const [facts, arcStart] = [new Int8Array(texts.length * FACTS), new Uint32Array(texts.length + 1)];
  return pack([
    textStart,
    text,
    slots,
    facts,
    arcStart,
    new Uint32Array(0),
    new Int8Array(0),
    new Uint32Array(0),
  ]);
}

/** The vocabulary and the one-state transducer from noisy to standard words, read where they lie. */
export class Lexicon {
  readonly size: number;
  readonly hearsay: Hearsay;
  private readonly textStart: Uint32Array;
  private readonly text: Uint16Array;
  private readonly slots: Uint32Array;
  private readonly facts: Int8Array;
  private readonly arcStart: Uint32Array;
  private readonly targets: Uint32Array;
  private readonly evidenceBytes: Int8Array;

  /** Without `scan`, only the arrays' lengths are checked. */
  constructor(bytes: Uint8Array, { scan = true } = {}) {
    const arrays = new Unpacker(bytes, "lexicon");
    this.textStart = arrays.next(Uint32Array);
    this.text = arrays.next(Uint16Array);
    this.slots = arrays.next(Uint32Array);
    this.facts = arrays.next(Int8Array);
    this.arcStart = arrays.next(Uint32Array);
    this.targets = arrays.next(Uint32Array);
    this.evidenceBytes = arrays.next(Int8Array);
    this.hearsay = new Hearsay(arrays.next(Uint32Array));
    this.size = this.textStart.length - 1;
    arrays.check(
      this.size >= RESERVED_WORDS.length &&
        this.size <= MAX_VOCABULARY &&
        this.facts.length === this.size * FACTS &&
        this.arcStart.length === this.size + 1 &&
        this.evidenceBytes.length === this.targets.length * EVIDENCE &&
        this.slots.length > 0,
    );
    if (!scan) return;
    arrays.check(
      risesTo(this.textStart, this.text.length, MAX_ENTRY_LENGTH) &&
        risesTo(this.arcStart, this.targets.length, MAX_ARCS) &&
        allBelow(this.slots, this.size) &&
        allBelow(this.targets, this.size),
    );
  }

  /** The word's id, or UNKNOWN. */
  find(word: string): number {
    const first = hashWord(word);
    for (let probe = 0; probe < MAX_PROBES; probe++) {
      const id = this.slots[(first + probe) % this.slots.length];
      if (id === UNKNOWN || this.spells(id, word)) return id;
    }
    return UNKNOWN;
  }

  word(id: number): string {
    let word = "";
    for (let at = this.textStart[id]; at < this.textStart[id + 1]; at++)
      word += String.fromCharCode(this.text[at]);
    return word;
  }

  fact(id: number, fact: Fact): number {
    return this.facts[id * FACTS + fact];
  }

  /** A word's arcs run up to the next word's first. */
  firstArc(id: number): number {
    return this.arcStart[id];
  }

  target(arc: number): number {
    return this.targets[arc];
  }

  evidence(arc: number, evidence: Evidence): number {
    return this.evidenceBytes[arc * EVIDENCE + evidence];
  }

  evidenceOf(arc: number): Int8Array {
    return this.evidenceBytes.subarray(arc * EVIDENCE, (arc + 1) * EVIDENCE);
  }

  entry(id: number): Entry {
    const arcs: Arc[] = [];
    for (let arc = this.firstArc(id); arc < this.firstArc(id + 1); arc++) {
      arcs.push({ target: this.word(this.target(arc)), evidence: [...this.evidenceOf(arc)] });
    }
    return { facts: Array.from({ length: FACTS }, (_, fact) => this.fact(id, fact)), arcs };
  }

  entries(): Entries {
    const entries: Entries = new Map();
    for (let id = 0; id < this.size; id++) entries.set(this.word(id), this.entry(id));
    return entries;
  }

  private spells(id: number, word: string): boolean {
    const start = this.textStart[id];
    if (this.textStart[id + 1] - start !== word.length) return false;
    for (let index = 0; index < word.length; index++) {
      if (this.text[start + index] !== word.charCodeAt(index)) return false;
    }
    return true;
  }
}

function risesTo(offsets: Uint32Array, end: number, longestStep: number): boolean {
  for (let index = 1; index < offsets.length; index++) {
    const step = offsets[index] - offsets[index - 1];
    if (step < 0 || step > longestStep) return false;
  }
  return offsets[offsets.length - 1] === end;
}

function allBelow(values: Uint32Array, bound: number): boolean {
  for (let index = 0; index < values.length; index++) if (values[index] >= bound) return false;
  return true;
}
