import type { StatOptions } from "node:fs";
import { expect, test, vi } from "vitest";
import { checkWritable } from "../../../src/node/files/write-atomically.js";
import { scratch } from "../../support/scratch.js";

// NTFS keeps a sequence number in the high bits, so neighbouring files differ by less than a number can tell.
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  const statSync = (path: string, options?: StatOptions) => {
    const stats = fs.statSync(path, options);
    const ino = 2n ** 60n + BigInt(path.endsWith("in.txt"));
    return stats && Object.assign(stats, { ino: options?.bigint ? ino : Number(ino) });
  };
  return { ...fs, statSync };
});

const file = scratch();

test("tells files apart by all 64 bits of their inode numbers", () => {
  expect(() => checkWritable(file("out.txt", "a"), [file("in.txt", "b")])).not.toThrow();
  expect(() => checkWritable(file("in.txt"), [file("in.txt")])).toThrow(/also an input/);
});
