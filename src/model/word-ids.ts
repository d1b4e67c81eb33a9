/** Every vocabulary starts with these words, in this order. */
export const RESERVED_WORDS: readonly string[] = ["<unk>", "<s>", "</s>"];
export const UNKNOWN = 0;
export const SENTENCE_START = 1;
export const SENTENCE_END = 2;

/** Word ids fit in 24 bits. */
export const MAX_VOCABULARY = 2 ** 24 - 1;

/**
 * A corpus as word ids. Each block holds whole sentences, each closed by SENTENCE_END and with no
 * SENTENCE_START. It can be iterated again, and a block is valid only until the next is read.
 */
export type TokenBlocks = Iterable<Uint32Array>;
