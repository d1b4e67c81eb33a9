import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { afterEach, describe, expect, test, vi } from "vitest";
import { estimateNgrams } from "../../src/lm/estimate.js";
import { ScratchFile } from "../../src/node/files/scratch-file.js";
import { randomText } from "../lm/corpora.js";
import { workOrders } from "../support/corpus.js";
import { CLI, startLonghand, until } from "../support/processes.js";
import { scratch } from "../support/scratch.js";

const file = scratch();
const corpus = file("corpus.txt", workOrders(20_000).join("\n"));

/** The temporary files that a process has open. They have no name in any folder. */
function openScratchFiles(pid: number): string[] {
  const targets = readdirSync(`/proc/${pid}/fd`).map((descriptor) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${descriptor}`);
    } catch {
      return "";
    }
  });
  return targets.filter((target) => /longhand-[\da-f-]{36} \(deleted\)$/.test(target));
}

describe.skipIf(!existsSync("/proc/self/fd"))("training's temporary files", () => {
  afterEach(() => vi.restoreAllMocks());

  test("are all closed, at whichever write the disk fills", () => {
    const options = { order: 3, vocabularySize: 60, maxNgrams: 500, memoryBytes: 0 };
    const estimate = () => estimateNgrams([randomText(1, 300, 60)], options, "reference");
    const { append } = ScratchFile.prototype;
    const spy = vi.spyOn(ScratchFile.prototype, "append");
    estimate();
    const writes = spy.mock.calls.length;
    expect(writes).toBeGreaterThan(10);
    for (let failing = 0; failing < writes; failing++) {
      let written = 0;
      spy.mockImplementation(function (this: ScratchFile, data) {
        if (written++ === failing) throw new Error("full");
        return append.call(this, data);
      });
      expect(estimate).toThrow("full");
      expect(openScratchFiles(process.pid)).toEqual([]);
    }
  });

  // A limit on the size of files makes writes fail as a full disk does.
  test("say where the disk is full, and what to do", () => {
    const out = file("full/out.lh", "old");
    const args = [process.execPath, CLI, "train", corpus, "--memory", "1", "--out", out];
    const { status, stderr } = spawnSync("sh", ["-c", 'ulimit -f 64 && exec "$@"', "sh", ...args], {
      encoding: "utf8",
      env: { ...process.env, TMPDIR: dirname(out) },
    });
    const problem = `cannot write a temporary file in ${dirname(out)}: file too large`;
    expect([status, stderr]).toEqual([1, `longhand: ${problem}; TMPDIR can name another folder\n`]);
    expect([readFileSync(out, "utf8"), readdirSync(dirname(out))]).toEqual(["old", ["out.lh"]]);
  });

  test.each(["SIGINT", "SIGTERM"] as const)("go with the process on %s, which says so", async (signal) => {
    const out = file(`${signal}/out.lh`, "old");
    const args = ["train", corpus, "--epochs", "10000", "--memory", "1", "--out", out];
    const child = startLonghand(args, { env: { ...process.env, TMPDIR: dirname(out) } });
    await until(() => openScratchFiles(child.pid).length > 0);
    child.kill(signal);
    expect(await Promise.all([once(child, "exit"), text(child.stderr)])).toEqual([
      [null, signal],
      `longhand: interrupted by ${signal}; the output was not written\n`,
    ]);
    expect([readFileSync(out, "utf8"), readdirSync(dirname(out))]).toEqual(["old", ["out.lh"]]);
  });
});
