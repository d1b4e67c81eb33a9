// Installs a released tarball outside the checkout, and uses it on each system that can be had here. With --here,
// only on this one. The registry must be in reach.
import assert from "node:assert/strict";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { beforeEach, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { hosts } from "./hosts.mjs";
import { checkLinkage } from "./linkage.mjs";
import { TARGETS } from "./targets.mjs";
import { fromDebian, Missing, NPM, run } from "./tools.mjs";

/** @import { Host } from "./hosts.mjs" */

const { values, positionals } = parseArgs({ options: { here: { type: "boolean" } }, allowPositionals: true });
if (positionals.length !== 1 || !existsSync(positionals[0])) {
  console.error("usage: npm run test:release -- TARBALL [--here]");
  process.exit(2);
}
const tarball = resolve(positionals[0]);
const scratch = mkdtempSync(join(tmpdir(), "longhand-release-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/**
 * Every line that takes one choice from each list, in a mixed order.
 * @param {string[][]} lists
 */
function linesFrom(...lists) {
  const lines = lists.reduce((starts, list) =>
    starts.flatMap((start) => list.map((end) => `${start} ${end}`)),
  );
  const PRIME = 1237;
  return lines.map((_, at) => lines[(at * PRIME) % lines.length]);
}

const CORPUS = linesFrom(
  ["please", "kindly", "we should", "they will", "you can"],
  ["check", "replace", "repl", "repair", "inspect"],
  ["the", "this", "another", "our"],
  ["hydraulic pump", "front door", "water filter", "customer account", "fan belt", "engine"],
  ["today", "tomorrow", "tmrw", "tonight", "next week"],
);
const WORDS = [...new Set(CORPUS.join(" ").split(" "))].filter((word) => word !== "repl" && word !== "tmrw");
const MESSAGES = linesFrom(
  ["Thx 4 the", "i dont wanna", "OMG ur sooooo", "we recieved teh", "café 😀 pls"],
  ["msg", "go 2 skool", "gr8 alot", "https://example.com/u", "definately goin'"],
  ["b4 2nite", "idk", "to morrow, @u", "as planned."],
);

/** Node unloads the addon when this worker ends, and the process must outlive that. */
const ONLY_IN_A_WORKER = `import { isMainThread, Worker } from "node:worker_threads";
if (isMainThread) new Worker(new URL(import.meta.url));
else (await (await import("longhand")).loadNormalizer({ backend: "native" })).normalize("thx");`;

/**
 * @param {string} name
 * @param {string[]} command
 */
function install(name, command) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  run([...command, tarball], { cwd: folder });
  writeFileSync(join(folder, "corpus.txt"), CORPUS.join("\n"));
  writeFileSync(join(folder, "words.txt"), WORDS.join("\n"));
  writeFileSync(join(folder, "messages.txt"), MESSAGES.join("\n"));
  copyFileSync(new URL("exercise.mjs", import.meta.url), join(folder, "exercise.mjs"));
  return folder;
}

const NPM_INSTALL = [...NPM, "install", "--ignore-scripts", "--no-audit", "--no-fund"];
const project = install("npm", NPM_INSTALL);
const installed = join(project, "node_modules/longhand");

/**
 * The result of a program that has `longhand`, in a process of its own so that this one holds no addon open.
 * @param {string} folder
 * @param {string} expression
 */
function evaluate(folder, expression) {
  const program = `import * as longhand from "longhand"; console.log(JSON.stringify(${expression}));`;
  writeFileSync(join(folder, "evaluate.mjs"), program);
  return JSON.parse(run([process.execPath, "evaluate.mjs"], { cwd: folder }));
}

/** @param {import("longhand").NormalizerOptions} options */
const analyses = (options) =>
  `await (await longhand.loadNormalizer(${JSON.stringify(options)})).analyzeBatch(${JSON.stringify(MESSAGES)})`;
/** @type {import("longhand").Analysis[]} */
const expected = evaluate(project, analyses({ backend: "reference" }));
assert.ok(expected.filter(({ edits }) => edits.length > 0).length > MESSAGES.length / 2);

/** @param {Host} host */
const fileOf = (host) =>
  TARGETS.find(({ name }) => name === host.target)?.file ??
  assert.fail(`the release has no addon for ${host.target}`);

/**
 * @param {Host} host
 * @param {string} folder
 */
function checkOn(host, folder) {
  const { command, env } = host.start(scratch);
  for (const name of ["report.json", "own.lh"]) rmSync(join(folder, name), { force: true });
  const stdio = command[0] === "wine" ? "ignore" : "pipe";
  writeFileSync(join(folder, "worker.mjs"), ONLY_IN_A_WORKER);
  for (const program of ["worker.mjs", "exercise.mjs"])
    run([...command, program], {
      cwd: folder,
      env: { ...process.env, ...env },
      stdio,
      timeout: 1_200_000,
    });
  const { failure, simd, ...seen } = JSON.parse(readFileSync(join(folder, "report.json"), "utf8"));
  assert.ifError(failure);
  assert.deepEqual(seen, {
    platform: host.target.replace("-musl", ""),
    file: fileOf(host),
    normalized: "see you tomorrow",
    batch: expected,
    learnt: "please replace this fan belt tomorrow",
    error: { name: "LonghandError", code: "USAGE", message: "expected an object for tables" },
  });
  if (host.simd) assert.equal(simd, host.simd);
  return simd;
}

/**
 * A test that is skipped, with the remedy, if a program that it needs is absent.
 * @param {string} name
 * @param {(context: import("node:test").TestContext) => void} body
 */
function testWithTools(name, body) {
  test(name, (context) => {
    try {
      body(context);
    } catch (error) {
      if (!(error instanceof Missing)) throw error;
      context.skip(error.message);
    }
  });
}

// The tests block, so without a pause no result would be printed until the last.
beforeEach(() => setTimeout(100));

const [thisSystem] = hosts(values);

for (const host of hosts(values)) {
  testWithTools(`${host.target} runs on ${host.name}`, (context) =>
    context.diagnostic(`SIMD: ${checkOn(host, project)}`),
  );
}

for (const target of values.here ? [] : TARGETS) {
  testWithTools(`${target.name} needs only its system's own libraries`, () => {
    const objdump = fromDebian("llvm-objdump", ["llvm"]);
    checkLinkage(target, (...flags) => run([objdump, ...flags, join(installed, "prebuilds", target.file)]));
  });
}

test("pnpm finds no script to run, and the addon loads", () => {
  const pnpm = [...NPM, "exec", "--yes", "--", "pnpm@10"];
  checkOn(thisSystem, install("pnpm", [...pnpm, "add", "--config.strict-dep-builds=true"]));
});

test("where the addon does not load, wasm gives the same output", () => {
  const folder = install("damaged", NPM_INSTALL);
  writeFileSync(join(folder, "node_modules/longhand/prebuilds", fileOf(thisSystem)), "no addon");
  assert.equal(evaluate(folder, "await longhand.info()").backend, "wasm");
  assert.deepEqual(evaluate(folder, analyses({})), expected);
});

test("the remedy that info gives compiles an addon in place", { skip: values.here && "with --here" }, () => {
  const folder = install("foreign", NPM_INSTALL);
  rmSync(join(folder, "node_modules/longhand/prebuilds"), { recursive: true });
  const [, command] = evaluate(folder, "await longhand.info()").remedy.split("then run: ");
  run(["sh", "-c", command], { cwd: folder, env: { ...process.env, CXXFLAGS: "-O0" } });
  assert.equal(evaluate(folder, "await longhand.info()").backend, "native");
});
