import { Shelf, type Shelved } from "../../lm/runs/shelf.js";
import type { TokenBlocks } from "../../model/word-ids.js";

const BLOCK_TOKENS = 1 << 18;

/** Sentences as word ids: in memory up to a budget, and on disk past it. */
export class TokenStore implements TokenBlocks {
  /** How many it has been given. */
  tokens = 0;
  private readonly blocks: Shelved[] = [];
  private readonly pending: Uint32Array[] = [];
  private pendingTokens = 0;
  private readonly shelf: Shelf;

  constructor(memoryBytes: number) {
    this.shelf = new Shelf(memoryBytes);
  }

  /** Takes whole sentences. */
  add(sentences: Uint32Array): void {
    this.pending.push(sentences);
    this.pendingTokens += sentences.length;
    this.tokens += sentences.length;
    if (this.pendingTokens >= BLOCK_TOKENS) this.flush();
  }

  /** Blocks come in a fixed scattered order, so that no one source gets the end of a pass to itself. */
  *[Symbol.iterator](): Iterator<Uint32Array> {
    this.flush();
    const scatter = (index: number): number => Math.imul(index, 0x9e3779b1) >>> 0;
    for (const index of [...this.blocks.keys()].sort((a, b) => scatter(a) - scatter(b)))
      yield this.shelf.get(this.blocks[index]);
  }

  close(): void {
    this.shelf.close();
    this.blocks.length = 0;
  }

  private flush(): void {
    if (this.pendingTokens === 0) return;
    const block = new Uint32Array(this.pendingTokens);
    for (const sentences of this.pending.splice(0)) {
      block.set(sentences, block.length - this.pendingTokens);
      this.pendingTokens -= sentences.length;
    }
    this.blocks.push(this.shelf.put(block));
  }
}
