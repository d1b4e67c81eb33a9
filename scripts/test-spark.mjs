// Runs examples/spark on a real local cluster with two executors. pyspark's `bin` must come first on the PATH:
//   micromamba create -n spark -c conda-forge pyspark
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

/** @param {string} path */
const inCheckout = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "longhand-spark-"));
const env = {
  ...process.env,
  PATH: join(scratch, "bin") + delimiter + process.env.PATH,
  SPARK_LOCAL_IP: "127.0.0.1",
};
/** @type {import("node:child_process").SpawnSyncOptionsWithStringEncoding} */
const options = { cwd: scratch, env, encoding: "utf8", maxBuffer: 1 << 28 };

/** @param {string[]} args */
function submit(...args) {
  const cluster = ["--master", "local-cluster[2,1,1024]", "--conf", "spark.ui.enabled=false"];
  const result = spawnSync(
    "spark-submit",
    [...cluster, inCheckout("examples/spark/normalize.py"), ...args],
    options,
  );
  if (result.error) throw result.error;
  return result;
}

before(() => {
  mkdirSync(join(scratch, "bin"));
  const command = `#!/bin/sh\nexec "${process.execPath}" "${inCheckout("dist/node/cli/main.js")}" "$@"\n`;
  writeFileSync(join(scratch, "bin/longhand"), command, { mode: 0o755 });
  writeFileSync(join(scratch, "shipped.lh"), readFileSync(inCheckout("models/english.lh")));
  const messages = ["c u tmrw at gate", "", "thx 😀 café \uFFFD", "PLS HURRY\tidk why"];
  const lines = Array.from({ length: 20_000 }, (_, at) => messages[at % 4] && `${messages[at % 4]} ${at}`);
  writeFileSync(join(scratch, "input.txt"), `${lines.join("\n")}\n`);
});

after(() => rmSync(scratch, { recursive: true, force: true }));

test("two executors give the output of one process", () => {
  const { status, stderr } = submit("shipped.lh", "input.txt", "output");
  assert.equal(status, 0, stderr);
  const parts = readdirSync(join(scratch, "output")).filter((name) => name.startsWith("part-"));
  assert.ok(parts.length >= 2);
  const output = parts.sort().map((name) => readFileSync(join(scratch, "output", name), "utf8"));
  assert.equal(output.join(""), execFileSync("longhand", ["--model", "shipped.lh", "input.txt"], options));
  assert.match(output[0], /you tomorrow at gate/);
});

test("the job fails when a child fails", () => {
  writeFileSync(join(scratch, "damaged.lh"), "not a model");
  const { status, stdout, stderr } = submit("damaged.lh", "input.txt", "failed");
  assert.notEqual(status, 0);
  assert.match(stdout + stderr, /exited with error code 1/);
  assert.ok(!existsSync(join(scratch, "failed/_SUCCESS")));
});

test("the job fails on bytes that are not UTF-8, and names their file", () => {
  writeFileSync(join(scratch, "latin.txt"), "thx\ncaf\xe9\n", "latin1");
  const { status, stdout, stderr } = submit("builtin", "input.txt,latin.txt", "garbled");
  assert.notEqual(status, 0);
  assert.match(stdout + stderr, /latin\.txt is not UTF-8 text, near b'caf\\xe9'/);
  assert.ok(!existsSync(join(scratch, "garbled")));
});
