import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { workOrders } from "../../support/corpus.js";
import { BUILT_IN_MODEL, CHECKOUT, CLI, node, startLonghand, until } from "../../support/processes.js";
import { scratch } from "../../support/scratch.js";

const file = scratch();
const corpus = file("corpus.txt", workOrders(50_000).join("\n"));
const siblings = (path: string) => readdirSync(dirname(path));

describe("the earlier output stays whole", () => {
  test.each(["SIGINT", "SIGTERM", "SIGKILL"] as const)("on %s while writing", async (signal) => {
    const out = file(`${signal}/out.txt`, "old");
    const child = startLonghand(["--out", out]);
    child.stdin.write("thx\n");
    // The first file to come and go only proves that the folder can be written.
    let seen: string[];
    do {
      await until(() => siblings(out).length > 1);
      seen = siblings(out);
      await setTimeout(300);
    } while (seen.length < 2 || seen.join() !== siblings(out).join());
    child.kill(signal);
    expect(await once(child, "exit")).toEqual([null, signal]);
    expect(readFileSync(out, "utf8")).toBe("old");
    if (signal !== "SIGKILL") expect(siblings(out)).toEqual(["out.txt"]);
  });

  // A limit on the size of files makes writes fail as a full disk does.
  test.each([
    ["normalizing", [corpus]],
    ["training", ["embed", corpus, "--dim", "300", "--epochs", "1"]],
  ])("when the disk fills while %s", (name, args) => {
    const out = file(`${name}-full/out`, "old");
    const limited = ["-c", 'ulimit -f 64 && exec "$@"', "sh", process.execPath, CLI, ...args, "--out", out];
    const { status, stderr } = spawnSync("sh", limited, { encoding: "utf8" });
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^longhand: cannot write .*: file too large\n$/),
    ]);
    expect([readFileSync(out, "utf8"), siblings(out)]).toEqual(["old", ["out"]]);
  });
});

test("a host that shuts down gracefully is not killed while a file is being written", () => {
  const out = file("graceful/out.txt", "old");
  const program = `
    import { writeAtomically } from ${JSON.stringify(new URL("../../../dist/node/files/write-atomically.js", import.meta.url))};
    const stopped = new Promise((resolve) => process.once("SIGTERM", resolve));
    const timer = setInterval(() => {}, 1000);
    await writeAtomically(process.argv[1], (async function* () {
      process.kill(process.pid, "SIGTERM");
      await stopped;
      yield "new";
    })());
    clearInterval(timer);`;
  expect(spawnSync(process.execPath, ["--input-type=module", "-e", program, out]).status).toBe(0);
  expect(readFileSync(out, "utf8")).toBe("new");
});

test("a closed pipe ends quietly", async () => {
  const child = startLonghand([corpus]);
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await Promise.all([once(child, "exit"), text(child.stderr)])).toEqual([[0, null], ""]);
});

test("a model may be overwritten under a running process", async () => {
  const child = startLonghand(["--model", file("model.lh", readFileSync(BUILT_IN_MODEL))]);
  child.stdin.write("thx\n");
  await once(child.stdout, "data");
  file("model.lh", "");
  child.stdin.end("pls\n");
  expect(await Promise.all([once(child, "exit"), text(child.stdout)])).toEqual([[0, null], "please\n"]);
});

describe("the host process survives", () => {
  const program = (name: string, body: string) =>
    file(
      name,
      `import { loadNormalizer, train } from "${pathToFileURL(`${CHECKOUT}dist/index.js`)}";
       import { isMainThread, parentPort, Worker } from "node:worker_threads";
       import { once } from "node:events";
       const texts = Array.from({ length: 100_000 }, (_, at) => "c u tmrw at the staton " + at.toString(36));
       const training = { corpus: ${JSON.stringify(corpus)}, out: ${JSON.stringify(file(`${name}.lh`))} };
       ${body}`,
    );

  test.each([
    [
      "workers that are terminated in mid-batch",
      `if (isMainThread) {
         for (const delay of [0, 5, 20]) {
           const worker = new Worker(new URL(import.meta.url));
           await once(worker, "message");
           await new Promise((resolve) => setTimeout(resolve, delay));
           await worker.terminate();
         }
       } else {
         const normalizer = await loadNormalizer({ threads: 2 });
         parentPort.postMessage("started");
         for (;;) await normalizer.normalizeBatch(texts);
       }`,
    ],
    ["exiting in mid-batch", "(await loadNormalizer()).normalizeBatch(texts); setTimeout(process.exit, 5);"],
    [
      "closing in mid-batch, and use after that",
      `const normalizer = await loadNormalizer();
       const batch = normalizer.normalizeBatch(texts);
       normalizer.close();
       if ((await batch).length !== texts.length) throw new Error("the batch was cut short");
       await normalizer.normalizeBatch(texts).catch(({ code }) => code === "CLOSED" && process.exit());
       throw new Error("a closed normalizer ran");`,
    ],
    [
      "exiting during training",
      `await train({ ...training, onProgress: ({ stage, share }) => /embed/i.test(stage) && share > 0 && process.exit() });
       throw new Error("training ended first");`,
    ],
    [
      "aborting training",
      `const stop = new AbortController();
       await train({ ...training, signal: stop.signal, onProgress: () => stop.abort() }).then(
         () => process.exit(1),
         ({ name }) => name === "AbortError" || process.exit(2),
       );`,
    ],
  ])("%s", (name, body) => {
    expect(node([program(`${name}.mjs`, body)])).toMatchObject({ status: 0, signal: null, stderr: "" });
  });
});

// The sanitizers reserve terabytes of address space.
test.runIf(process.platform === "linux" && !process.env.LD_PRELOAD)(
  "starts no more threads than a limit on address space has room for",
  () => {
    const script = `console.log(/VmSize:\\s*(\\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))[1])`;
    const limit = Number(spawnSync(process.execPath, ["-e", script], { encoding: "utf8" }).stdout) + 800_000;
    const limited = [
      "-c",
      `ulimit -v ${limit} && exec "$@"`,
      "sh",
      process.execPath,
      CLI,
      "--threads",
      "256",
    ];
    const result = spawnSync("sh", limited, { input: "thx\n".repeat(100_000), encoding: "utf8" });
    expect(result).toMatchObject({ status: 0, stdout: "thanks\n".repeat(100_000) });
  },
);
