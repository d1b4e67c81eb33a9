import { setTimeout } from "node:timers/promises";
import { defaultBackend, selectKernels } from "../backend.js";

interface Claim {
  buffer: ArrayBuffer;
  /** If not, the claimant must fill it, and then settle it. */
  isFilled: boolean;
}

/** See native/binding/napi/shared-bytes.cc. */
interface Sharing {
  /** Undefined while another caller is filling these bytes. */
  claimBytes(key: string, size: number): Claim | undefined;
  /** Lets other callers have the bytes, or else lets one of them try again. */
  settleBytes(key: string, isFilled: boolean): void;
}

const UNSHARED: Sharing = {
  claimBytes: (_key, size) => ({ buffer: Buffer.allocUnsafeSlow(size).buffer, isFilled: false }),
  settleBytes() {},
};

const POLL_MS = 5;
/** The thread that is filling may be blocked, even on this one. */
const PATIENCE_MS = 3000;

async function claim(key: string, size: number): Promise<[Sharing, Claim]> {
  const sharing = selectKernels(UNSHARED, defaultBackend());
  try {
    for (let waited = 0; waited < PATIENCE_MS; waited += POLL_MS) {
      const claimed = sharing.claimBytes(key, size);
      if (claimed) return [sharing, claimed];
      await setTimeout(POLL_MS);
    }
  } catch {
    // Some hosts, such as Electron, take no memory from an addon.
  }
  return [UNSHARED, UNSHARED.claimBytes(key, size) as Claim];
}

/**
 * The bytes that `key` stands for, which must never be written again. With the addon, all threads of the process
 * share one copy for as long as any holds it. `fill` gives how many bytes it wrote; too few are not shared.
 */
export async function sharedBytes(
  key: string,
  size: number,
  fill: (bytes: Uint8Array) => Promise<number>,
): Promise<Uint8Array> {
  const [sharing, { buffer, isFilled }] = await claim(key, size);
  const bytes = new Uint8Array(buffer);
  if (isFilled) return bytes;
  let filled = 0;
  try {
    filled = await fill(bytes);
    return bytes.subarray(0, filled);
  } finally {
    sharing.settleBytes(key, filled === size);
  }
}
