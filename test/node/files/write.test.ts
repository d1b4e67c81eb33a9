import {
  chmodSync,
  chownSync,
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { checkWritable, writeAtomically } from "../../../src/node/files/write-atomically.js";
import { scratch } from "../../support/scratch.js";

const file = scratch();

test("writes text and bytes in order, packed if the name says so", async () => {
  const chunks = ["a", Buffer.from("b"), "c".repeat(300_000), "d"];
  await writeAtomically(file("out.txt"), chunks);
  await writeAtomically(file("out.gz"), chunks);
  expect(readFileSync(file("out.txt"), "utf8")).toBe(chunks.join(""));
  expect(gunzipSync(readFileSync(file("out.gz"))).toString()).toBe(chunks.join(""));
});

test("a failure leaves the earlier file whole, and no other file or listener", async () => {
  function* failing() {
    yield Buffer.from("new");
    throw new Error("stop");
  }
  const listeners = process.listenerCount("SIGINT");
  await expect(writeAtomically(file("failed/out.txt", "old"), failing())).rejects.toThrow("stop");
  expect(readFileSync(file("failed/out.txt"), "utf8")).toBe("old");
  expect(readdirSync(file("failed"))).toEqual(["out.txt"]);
  expect(process.listenerCount("SIGINT")).toBe(listeners);
});

test("keeps a link and the file's permissions", async () => {
  chmodSync(file("private.txt", "old"), 0o600);
  symlinkSync(file("private.txt"), file("link.txt"));
  await writeAtomically(file("link.txt"), ["new"]);
  expect(lstatSync(file("link.txt")).isSymbolicLink()).toBe(true);
  expect(readFileSync(file("private.txt"), "utf8")).toBe("new");
  expect(statSync(file("private.txt")).mode & 0o777).toBe(0o600);
});

test.skipIf(process.getuid?.() !== 0)("as root, keeps the file's owner", async () => {
  chownSync(file("theirs.txt", "old"), 1234, 5678);
  await writeAtomically(file("theirs.txt"), ["new"]);
  expect(statSync(file("theirs.txt"))).toMatchObject({ uid: 1234, gid: 5678, size: 3 });
});

test("refuses a missing folder, a folder and an input, before any work", () => {
  expect(() => checkWritable(`${file("none")}/out.lh`)).toThrow(/cannot write .*no such file/);
  expect(() => checkWritable(file("."))).toThrow(/it is a folder/);
  expect(() => checkWritable(file("in.txt", "a"), [file("in.txt")])).toThrow(/also an input/);
});

test("proves that a file can be made, and leaves nothing behind", () => {
  checkWritable(file("proof/out.lh"));
  expect(readdirSync(file("proof"))).toEqual([]);
});

test("writes to an open descriptor where it stands", async () => {
  const descriptor = openSync(file("log.txt", "old\n"), "a");
  symlinkSync(`/dev/fd/${descriptor}`, file("descriptor"));
  await writeAtomically(file("descriptor"), ["new\n"]);
  closeSync(descriptor);
  expect(readFileSync(file("log.txt"), "utf8")).toBe("old\nnew\n");
});
