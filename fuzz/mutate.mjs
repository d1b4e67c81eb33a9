// A seeded mutation fuzzer for whole files. A target calls `fuzz` and is run as: node fuzz/NAME.mjs [SECONDS] [SEED]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LonghandError } from "../dist/errors.js";
import { Random } from "../dist/random.js";

const SLOWEST_MS = 5000;
const STRETCH_ONE_IN = 100;
const TOKENS = [
  "\n",
  "\r\n",
  "\t",
  " ",
  "\0",
  "-",
  ",",
  "0",
  "-1",
  "1e999",
  "nan",
  "inf",
  "4294967296",
  "99999999999999999999",
  "__proto__",
  "\uFEFF",
  "\u00A0",
];
const INTEGERS = [0, 1, 0xff, 0xffff, 0xffffff, 0x7f800000, 0x7fffffff, 0x80000000, 0xffffffff];

/** @type {<Item>(items: Item[], random: Random) => Item} */
const pick = (items, random) => items[random.below(items.length)];

/**
 * A copy of `bytes` with one to four changes.
 * @param {Uint8Array} bytes
 * @param {Random} random
 * @param {string[]} tokens Words of the format, to insert.
 * @returns {Uint8Array}
 */
export function mutate(bytes, random, tokens = []) {
  let result = Buffer.from(bytes);
  for (let changes = 1 + random.below(4); changes > 0; changes--) {
    // Headers are small and matter most, so a quarter of the changes fall near the start.
    const at = random.below(random.below(4) === 0 ? Math.min(result.length, 32) : result.length);
    const length = 1 + random.below(2 ** random.below(7));
    const from = random.below(result.length);
    /** @type {(start: number, removed: number, added: ArrayLike<number>) => Buffer<ArrayBuffer>} */
    const splice = (start, removed, added) =>
      Buffer.concat([result.subarray(0, start), Uint8Array.from(added), result.subarray(start + removed)]);
    const mutations = [
      () => splice(at, 1, [result[at] ^ (1 << random.below(8))]),
      () => splice(at, 1, [random.below(256)]),
      () => splice(at - (at % 4), 4, new Uint8Array(Uint32Array.of(pick(INTEGERS, random)).buffer)),
      () => splice(at, random.below(3), Buffer.from(pick([...TOKENS, ...tokens], random))),
      () => splice(at, 0, result.subarray(from, from + length)),
      () => splice(at, length, []),
      () => result.subarray(0, at),
    ];
    result = pick(mutations, random)();
  }
  return result;
}

/**
 * For formats of text, where a changed byte is mostly just refused. It puts tokens in, and now and then repeats a few
 * characters until the text is `longest` long, to show up work that grows faster than the input.
 * @param {string} text
 * @param {Random} random
 * @param {string[]} tokens
 * @param {number} longest
 */
export function mutateText(text, random, tokens, longest) {
  if (random.below(4) === 0) return mutate(Buffer.from(text), random, tokens);
  let result = text;
  for (let changes = 1 + random.below(4); changes > 0; changes--) {
    const at = random.below(result.length + 1);
    const added = pick(pick([TOKENS, tokens, tokens, [""]], random), random);
    result = result.slice(0, at) + added + result.slice(at + random.below(2 ** random.below(4)));
  }
  if (random.below(STRETCH_ONE_IN) > 0) return Buffer.from(result);
  const at = random.below(result.length);
  const run = "".padEnd(
    longest - result.length,
    result.slice(at, at + 1 + random.below(2 ** random.below(5))),
  );
  return Buffer.from(result.slice(0, at) + run + result.slice(at));
}

/**
 * Calls `parse(path)` on files that `change` makes of the samples until the time is up. It may return, or throw a
 * LonghandError of one line. Anything else, or a slow parse, fails the run and leaves the input on disk.
 * @template Sample
 * @param {object} target
 * @param {Sample[]} target.samples
 * @param {(sample: Sample, random: Random) => Uint8Array} target.change
 * @param {(path: string) => Promise<void>} target.parse
 */
export async function fuzz({ samples, change, parse }) {
  const [seconds = 10, seed = 1] = process.argv.slice(2).map(Number);
  const random = new Random(seed);
  const folder = mkdtempSync(join(tmpdir(), "longhand-fuzz-"));
  const path = join(folder, "input");
  console.log(`fuzzing for ${seconds} s with seed ${seed}; an input that fails stays in ${path}`);
  const tally = { accepted: 0, refused: 0 };
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; ) {
    writeFileSync(path, change(pick(samples, random), random));
    const start = process.cpuUsage();
    try {
      await parse(path);
      tally.accepted++;
    } catch (error) {
      if (!(error instanceof LonghandError) || /[\r\n]/.test(error.message)) throw error;
      tally.refused++;
    }
    const { user, system } = process.cpuUsage(start);
    if (user + system > 1000 * SLOWEST_MS) throw new Error(`an input took over ${SLOWEST_MS} ms of CPU`);
  }
  rmSync(folder, { recursive: true });
  console.log(`${tally.accepted} inputs accepted, ${tally.refused} refused, no failures`);
}
