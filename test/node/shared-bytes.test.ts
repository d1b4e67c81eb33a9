import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test, vi } from "vitest";
import { defaultBackend } from "../../src/backend.js";
import { loadNormalizer } from "../../src/index.js";
import { sharedBytes } from "../../src/node/shared-bytes.js";
import { CHECKOUT, node } from "../support/processes.js";
import { scratch } from "../support/scratch.js";

const file = scratch();
const fillWith = (value: number, count = 16) =>
  vi.fn(async (bytes: Uint8Array) => bytes.fill(value) && count);

describe.skipIf(defaultBackend() !== "native")("with the addon", () => {
  test("callers at the same time get the same memory, which one of them fills", async () => {
    const fill = fillWith(7);
    const [first, second] = await Promise.all([sharedBytes("same", 16, fill), sharedBytes("same", 16, fill)]);
    expect(fill).toHaveBeenCalledOnce();
    first[0] = 9;
    expect([second[0], second[15]]).toEqual([9, 7]);
    expect((await sharedBytes("other", 16, fillWith(1)))[0]).toBe(1);
  });

  test("after a failed or short read, the next caller reads for itself", async () => {
    await expect(sharedBytes("retry", 16, () => Promise.reject(new Error("no")))).rejects.toThrow("no");
    const short = await sharedBytes("retry", 16, fillWith(1, 5));
    expect([...(await sharedBytes("retry", 16, fillWith(2)))]).toEqual(new Array(16).fill(2));
    expect([...short]).toEqual([1, 1, 1, 1, 1]);
  });

  test("a caller does not wait for good on one that is stuck", async () => {
    let held: Uint8Array | undefined;
    void sharedBytes("stuck", 16, (bytes) => {
      held = bytes.fill(1);
      return new Promise(() => {});
    });
    expect([(await sharedBytes("stuck", 16, fillWith(2)))[0], held?.[0]]).toEqual([2, 1]);
  });

  test("a worker's bytes are shared, and outlive it", () => {
    const program = `import { once } from "node:events";
      import { isMainThread, parentPort, Worker } from "node:worker_threads";
      import "${pathToFileURL(`${CHECKOUT}dist/node/host.js`)}";
      import { sharedBytes } from "${pathToFileURL(`${CHECKOUT}dist/node/shared-bytes.js`)}";
      const get = (value) => sharedBytes("key", 1 << 22, async (bytes) => bytes.fill(value).length);
      if (isMainThread) {
        const worker = new Worker(new URL(import.meta.url));
        await once(worker, "message");
        const bytes = await get(1);
        await worker.terminate();
        console.log(bytes[0], bytes.at(-1));
      } else {
        const bytes = await get(2);
        parentPort.on("message", () => bytes).postMessage("filled");
      }`;
    expect(node([file("workers.mjs", program)])).toMatchObject({ status: 0, stdout: "2 2\n" });
  });
});

test("a model file that is written over is read anew, and the loaded one stays", async () => {
  const model = file("model.lh", readFileSync(`${CHECKOUT}models/english-small.lh`));
  const before = await loadNormalizer({ model });
  writeFileSync(model, readFileSync(model).fill(0, 5000));
  await expect(loadNormalizer({ model })).rejects.toThrow("checksum");
  expect(before.normalize("c u tmrw")).toBe("see you tomorrow");
});
