// What HTTP costs: `longhand serve` under wrk on loopback, beside the same work in one process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { loadNormalizer } from "../../dist/index.js";
import { benchPath, CLI, hasProgram, INSTALL_HINT, Missing, runProgram } from "../programs.mjs";
import { countWords, TEXTS } from "../texts.mjs";

const BATCH = 1000;
/** Batches under way at once, for the server and the function alike. */
const AT_ONCE = 4;
/** Far more batches at once than the server has room for. */
const TOO_MANY = 200;

/**
 * @template Result
 * @param {(url: string, pid: string) => Result} use
 */
async function withServer(use) {
  const server = spawn(process.execPath, [CLI, "serve", "--port", "0", "--backend", "native"]);
  const ended = once(server, "close");
  try {
    const [line] = await once(server.stderr, "data");
    const url = /http:\/\/127\.0\.0\.1:\d+/.exec(String(line))?.[0];
    if (!url) throw new Error(`the server did not start: ${line}`);
    return use(url, String(server.pid));
  } finally {
    server.kill();
    await ended;
  }
}

/**
 * Has wrk post the lines of a file.
 * @param {string} url
 * @param {string} bodies
 * @param {number} connections
 * @param {number} seconds
 * @returns {{ requests: number, refused: number, seconds: number, median: number, p99: number }}
 */
function wrk(url, bodies, connections, seconds) {
  const load = ["-t1", `-c${connections}`, `-d${seconds}s`, "--timeout", "60s"];
  const output = runProgram("wrk", [...load, "-s", benchPath("drivers/post-bodies.lua"), url, "--", bodies]);
  const { failures, ...totals } = JSON.parse(output.slice(output.lastIndexOf("{")));
  const unexpected = failures + (connections === TOO_MANY ? 0 : totals.refused);
  if (unexpected > 0) throw new Error(`${unexpected} requests failed`);
  return totals;
}

/**
 * The seconds that a batch takes, on average.
 * @param {string[][]} batches
 * @param {number} seconds
 */
async function inProcess(batches, seconds) {
  const normalizer = await loadNormalizer({ backend: "native" });
  const start = performance.now();
  let taken = 0;
  const work = async () => {
    while (performance.now() - start < 1000 * seconds)
      await normalizer.normalizeBatch(batches[taken++ % batches.length]);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  const cost = (performance.now() - start) / 1000 / taken;
  normalizer.close();
  return { cost };
}

/** @param {import("../harness.mjs").Bench} bench */
export default async function (bench) {
  if (!hasProgram("wrk")) throw new Missing(`wrk is ${INSTALL_HINT}`);
  const seconds = bench.quick ? 1 : 5;
  const tweets = await TEXTS.tweets();
  const batches = Array.from({ length: Math.floor(tweets.length / BATCH) }, (_, at) =>
    tweets.slice(at * BATCH, (at + 1) * BATCH),
  );
  /** @param {string} name @param {object[]} bodies */
  const fileOf = (name, bodies) => {
    writeFileSync(bench.scratchPath(name), bodies.map((body) => `${JSON.stringify(body)}\n`).join(""));
    return bench.scratchPath(name);
  };
  const many = fileOf(
    "batches.jsonl",
    batches.map((texts) => ({ texts })),
  );
  const single = fileOf(
    "messages.jsonl",
    tweets.map((text) => ({ text })),
  );

  const served = async () => {
    const totals = await withServer((url) => wrk(url, many, AT_ONCE, seconds));
    return { cost: totals.seconds / totals.requests };
  };
  await bench.compare({
    table: "serve",
    name: "batches of tweets",
    unit: "words",
    amount: countWords(batches.flat()) / batches.length,
    contenders: [
      { name: "`normalizeBatch`", run: () => inProcess(batches, seconds) },
      { name: "`longhand serve`", isVariant: true, run: served },
    ],
  });
  const latency = async () => {
    const { p99, median, requests, seconds: taken } = await withServer((url) => wrk(url, single, 1, seconds));
    return {
      cost: p99,
      note: `half in ${Math.round(1e6 * median)} µs, ${Math.round(requests / taken)} a second`,
    };
  };
  await bench.compare({
    table: "serve",
    name: "one tweet, 99th percentile",
    unit: "s",
    contenders: [{ name: "`longhand serve`", run: latency }],
  });

  /** @param {string} url @param {string} pid */
  const overload = (url, pid) => {
    const spells = Array.from({ length: 4 }, () => ({
      ...wrk(url, many, TOO_MANY, seconds),
      megabytes: (1024 * Number(runProgram("ps", ["-o", "rss=", "-p", pid]))) / 1e6,
    }));
    const { megabytes } = spells[spells.length - 1];
    const refused = spells.reduce((sum, spell) => sum + spell.refused, 0);
    const course = spells.map((spell) => Math.round(spell.megabytes)).join(", ");
    return {
      cost: megabytes,
      note: `${course} MB in turn, ${refused} requests refused`,
    };
  };
  await bench.compare({
    table: "serve",
    name: "memory under overload",
    unit: "MB",
    mostRuns: 1,
    contenders: [{ name: "`longhand serve`", run: () => withServer(overload) }],
  });
}
