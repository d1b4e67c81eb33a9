import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LonghandError } from "../core/errors.js";
import type { TokenBlocks } from "../core/word-ids.js";

const BLOCK_TOKENS = 1 << 18;

interface SpilledBlock {
  position: number;
  length: number;
}

/** The file is unlinked at once, so that nothing is left behind however the process ends. */
function openScratchFile(): number {
  const folder = mkdtempSync(join(tmpdir(), "longhand-"));
  const file = openSync(join(folder, "tokens"), "w+");
  rmSync(folder, { recursive: true, force: true });
  return file;
}

/** Sentences as word ids: in memory up to a budget, and on disk past it. */
export class TokenStore implements TokenBlocks {
  private tokens = 0;
  private readonly blocks: (Uint32Array | SpilledBlock)[] = [];
  private readonly pending: Uint32Array[] = [];
  private pendingTokens = 0;
  private file: number | undefined;
  private spilledBytes = 0;

  constructor(private readonly memoryBytes: number) {}

  /** Takes whole sentences. */
  add(sentences: Uint32Array): void {
    this.pending.push(sentences);
    this.pendingTokens += sentences.length;
    if (this.pendingTokens >= BLOCK_TOKENS) this.flush();
  }

  /** Blocks come in a fixed scattered order, so that no one source gets the end of a pass to itself. */
  *[Symbol.iterator](): Iterator<Uint32Array> {
    this.flush();
    const scatter = (index: number): number => Math.imul(index, 0x9e3779b1) >>> 0;
    for (const index of [...this.blocks.keys()].sort((a, b) => scatter(a) - scatter(b))) {
      const block = this.blocks[index];
      if (block instanceof Uint32Array) yield block;
      else {
        const ids = new Uint32Array(block.length);
        readSync(this.file as number, ids, 0, ids.byteLength, block.position);
        yield ids;
      }
    }
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
    this.blocks.length = 0;
  }

  private flush(): void {
    if (this.pendingTokens === 0) return;
    const block = new Uint32Array(this.pendingTokens);
    for (const sentences of this.pending.splice(0)) {
      block.set(sentences, block.length - this.pendingTokens);
      this.pendingTokens -= sentences.length;
    }
    this.tokens += block.length;
    this.blocks.push(this.tokens * block.BYTES_PER_ELEMENT <= this.memoryBytes ? block : this.spill(block));
  }

  private spill(block: Uint32Array): SpilledBlock {
    try {
      this.file ??= openScratchFile();
      writeFileSync(this.file, block);
    } catch (cause) {
      throw new LonghandError("IO", `cannot spill the corpus to ${tmpdir()}: ${(cause as Error).message}`, {
        cause,
      });
    }
    const position = this.spilledBytes;
    this.spilledBytes += block.byteLength;
    return { position, length: block.length };
  }
}
