// Shows that memory stays flat over many messages, many loads and one giant text, and fails if it does not.
// Usage: node --expose-gc scripts/check-memory.mjs [MESSAGES] [LOADS] [BACKEND]
import { setImmediate } from "node:timers/promises";
import { loadNormalizer } from "../dist/index.js";
import { Random } from "../dist/random.js";

const [messages = 10_000_000, loads = 1000] = process.argv.slice(2, 4).map(Number);
const options = {
  backend: /** @type {import("../dist/index.js").BackendName} */ (process.argv[4]),
  threads: 1,
};
const BATCH = 5000;
const SAMPLES = 10;
/** The allocator's own ebb and flow. It is 4 bytes for each of ten million messages. */
const ALLOWED_MB = 40;
const WORDS = "c u tmrw pls call me when ur at the station thx idk why it is so late today".split(" ");

const { gc } = globalThis;
if (!gc) throw new Error("run this with node --expose-gc");
const random = new Random(1);

/** One message in eight has a word that was never seen, so that caches fill and turn over. */
function message() {
  const words = Array.from({ length: 5 }, () => WORDS[random.below(WORDS.length)]);
  if (random.below(8) === 0) words.push(random.next().toString(36).replace(/\d/g, "e"));
  return words.join(" ");
}

async function residentMb() {
  // Buffers and native objects are freed a turn after they are collected.
  for (let round = 0; round < 3; round++) await setImmediate(gc?.());
  return Math.round(process.memoryUsage.rss() / 1e6);
}

/**
 * @param {string} title
 * @param {number[]} samples
 */
function report(title, samples) {
  const isFlat = samples[samples.length - 1] - samples[0] <= ALLOWED_MB;
  console.log(`${title}: ${samples.join(", ")} MB resident, ${isFlat ? "flat" : "GROWING"}`);
  if (!isFlat) process.exitCode = 1;
}

/**
 * @param {string} title
 * @param {number} steps
 * @param {() => Promise<unknown>} step
 */
async function watch(title, steps, step) {
  const samples = [];
  for (let done = 1; done <= steps; done++) {
    await step();
    if (done % Math.ceil(steps / SAMPLES) === 0) samples.push(await residentMb());
  }
  report(title, samples);
}

const normalizer = await loadNormalizer(options);
await watch(`${messages} messages`, messages / BATCH, () =>
  normalizer.normalizeBatch(Array.from({ length: BATCH }, message)),
);

const before = await residentMb();
normalizer.normalize("call me at the station. ".repeat(625_000));
report("before and after a text of 15 MB", [before, await residentMb()]);
normalizer.close();

// They are kept within reach, so only close() can have let their models go.
const closed = [];
await watch(`${loads} loads`, loads, async () => {
  const loaded = await loadNormalizer(options);
  await loaded.normalizeBatch([message()]);
  loaded.close();
  closed.push(loaded);
});
