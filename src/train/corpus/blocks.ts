import { SENTENCE_END, type TokenBlocks } from "../../model/word-ids.js";

/** Calls back with each sentence's bounds in its block. `block[end]` is its SENTENCE_END. */
export function forEachSentence(
  blocks: TokenBlocks,
  visit: (block: Uint32Array, start: number, end: number) => void,
): void {
  for (const block of blocks) {
    for (let start = 0, end = 0; end < block.length; end++) {
      if (block[end] !== SENTENCE_END) continue;
      visit(block, start, end);
      start = end + 1;
    }
  }
}

export function concatBlocks(...parts: TokenBlocks[]): TokenBlocks {
  return {
    *[Symbol.iterator]() {
      for (const part of parts) yield* part;
    },
  };
}

/** A view in which `change` rewrites each block as it is read. */
export function mapBlocks(blocks: TokenBlocks, change: (block: Uint32Array) => Uint32Array): TokenBlocks {
  return {
    *[Symbol.iterator]() {
      for (const block of blocks) yield change(block);
    },
  };
}

export function renumberBlocks(blocks: TokenBlocks, newIdOf: Uint32Array): TokenBlocks {
  return mapBlocks(blocks, (block) => {
    const renumbered = new Uint32Array(block.length);
    for (let index = 0; index < block.length; index++) renumbered[index] = newIdOf[block[index]];
    return renumbered;
  });
}

function filterSentences(
  blocks: TokenBlocks,
  wanted: (block: Uint32Array, start: number, end: number, index: number) => boolean,
): TokenBlocks {
  return mapBlocks(blocks, (block) => {
    const kept = new Uint32Array(block.length);
    let size = 0;
    let sentences = 0;
    forEachSentence([block], (_, start, end) => {
      if (!wanted(block, start, end, sentences++)) return;
      for (let index = start; index <= end; index++) kept[size++] = block[index];
    });
    return kept.subarray(0, size);
  });
}

/** A view without the sentences that hold a word for which `unwanted` is set. */
export function withoutSentences(blocks: TokenBlocks, unwanted: Uint8Array): TokenBlocks {
  return filterSentences(blocks, (block, start, end) => {
    for (let index = start; index < end; index++) if (unwanted[block[index]]) return false;
    return true;
  });
}

/** A view of the first blocks, up to about `tokens` in all. A store scatters its blocks, so this is a sample. */
export function sampleBlocks(blocks: TokenBlocks, tokens: number): TokenBlocks {
  return {
    *[Symbol.iterator]() {
      let taken = 0;
      for (const block of blocks) {
        yield block;
        taken += block.length;
        if (taken >= tokens) return;
      }
    },
  };
}

export function countWords(blocks: TokenBlocks, vocabularySize: number): Float64Array {
  const counts = new Float64Array(vocabularySize);
  for (const block of blocks) for (let index = 0; index < block.length; index++) counts[block[index]]++;
  return counts;
}

/** Two views: without, and with only, every `oneIn`th sentence of each block. */
export function splitSentences(blocks: TokenBlocks, oneIn: number): [TokenBlocks, TokenBlocks] {
  const side = (held: boolean): TokenBlocks =>
    filterSentences(blocks, (_block, _start, _end, index) => (index % oneIn === oneIn - 1) === held);
  return [side(false), side(true)];
}
