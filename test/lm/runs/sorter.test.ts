import { describe, expect, it } from "vitest";
import { BACKENDS } from "../../../src/backend.js";
import { languageModelKernels } from "../../../src/lm/kernels.js";
import { Sorter } from "../../../src/lm/runs/sorter.js";
import { Random } from "../../../src/random.js";

/** Keys of every size, many of them repeated, and a count. */
function randomRecords(count: number, keys: number): number[][] {
  const random = new Random(count);
  const key = () => [random.below(3), random.below(5000), random.next() >>> 0][random.below(3)];
  return Array.from({ length: count }, () => [...Array.from({ length: keys }, key), 1 + random.below(9)]);
}

function sortedByBruteForce(records: number[][]): number[] {
  const sums = new Map<string, number[]>();
  for (const record of records) {
    const key = record.slice(0, -1).map((field) => String(field).padStart(10, "0"));
    sums.set(key.join(), record.with(-1, record.at(-1) + (sums.get(key.join())?.at(-1) ?? 0)));
  }
  return [...sums.keys()].sort().flatMap((key) => sums.get(key));
}

describe.each(BACKENDS)("Sorter on the %s backend", (backend) => {
  function sort(records: number[][], keys: number, memoryBytes: number, threads = 1): number[] {
    const sorter = new Sorter(keys + 1, keys, { memoryBytes, backend, threads });
    for (const record of records) sorter.push(Uint32Array.from(record));
    const fields = Array.from(sorter.sorted(), (chunk) => [...chunk]).flat();
    sorter.close();
    return fields;
  }

  it.each([
    ["nothing", 0, 2, 1e6, 1],
    ["in memory", 3000, 7, 1e6, 1],
    ["on several threads", 100_000, 1, 1e7, 3],
    ["from runs on disk", 20_000, 2, 200_000, 1],
    ["from more runs than can be read at once", 9000, 3, 0, 1],
  ])("sorts and sums %s", (_name, count, keys, memoryBytes, threads) => {
    const records = randomRecords(count, keys);
    expect(sort(records, keys, memoryBytes, threads).join()).toBe(sortedByBruteForce(records).join());
  });

  it.each([0, 1e6])("stops a sum at the largest count, with %i bytes", (memoryBytes) => {
    expect(sort(Array(600).fill([7, 2 ** 23]), 1, memoryBytes)).toEqual([7, 2 ** 32 - 1]);
  });
});

it("the native sort refuses arrays that do not fit", () => {
  const { sortRecords } = languageModelKernels("native");
  const records = new Uint32Array(6);
  expect(() => sortRecords(records, new Uint32Array(6), 4, 1, 1)).toThrow("whole records");
  expect(() => sortRecords(records, new Uint32Array(3), 3, 1, 1)).toThrow("as much spare room");
  expect(() => sortRecords(records, records, 3, 1, 1)).toThrow("apart from the records");
  expect(() => sortRecords(records, new Uint32Array(6), 3, 3, 1)).toThrow("keys");
});
