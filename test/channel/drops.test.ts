import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BACKENDS, type BackendName } from "../../src/backend.js";
import { buildWordTrie } from "../../src/channel/build-word-trie.js";
import { DROP_STEP, Drops, dropCell, Place, packDrops, placeOf } from "../../src/channel/drops.js";
import { channelKernels } from "../../src/channel/kernels.js";
import { learnDrops } from "../../src/channel/learn-drops.js";
import { WORD_END, WORD_START } from "../../src/channel/letters.js";
import type { FoundWord, SearchOptions } from "../../src/channel/shortlist.js";
import { NEVER } from "../../src/model/cost.js";
import { pack } from "../../src/model/packed.js";
import { Random } from "../../src/random.js";
import { unitsOf } from "../../src/text/batch.js";
import { limits, lists, pairs, randomDrops, SEEDED, words } from "./fixtures.js";

const tables = fc.nat().map((seed) => randomDrops(new Random(seed), "aж"));

/** The least cost over every subset of `long`'s letters that spells `short`. */
function costByTrying(drops: Drops, short: string, long: string): number {
  let least = NEVER;
  for (let dropped = 0; dropped < 2 ** long.length; dropped++) {
    let [written, cost, run] = ["", 0, 0];
    for (let at = 0; at < long.length; at++) {
      const drop = (dropped >> at) & 1;
      const [symbol, before] = [at, at - 1].map((index) => drops.symbolOf(long.charCodeAt(index)));
      cost +=
        DROP_STEP *
        drops.costs[dropCell(drops.symbols, symbol, before, placeOf(at, long.length), run) + drop];
      run = drop ? run + 1 : 0;
      if (!drop) written += long[at];
    }
    if (written === short) least = Math.min(least, cost);
  }
  return least;
}

function search(
  backend: BackendName,
  drops: Uint8Array,
  trie: Uint8Array,
  short: string,
  options: SearchOptions,
): FoundWord[] {
  const { ids, costs } = channelKernels(backend).searchDropped(drops, trie, [short], {
    ...options,
    threads: 1,
  });
  return Array.from(ids, (id, index) => ({ id, cost: costs[index] }));
}

it("aligns at the cost that trying every way gives", () => {
  const property = fc.property(tables, words("abж", 0, 3), words("abж", 1, 9), (bytes, short, long) => {
    const drops = new Drops(bytes);
    const { cost, cells } = drops.align(short, long);
    expect(cost).toBe(costByTrying(drops, short, long));
    if (cost < NEVER) expect(cells.reduce((sum, cell) => sum + drops.costs[cell] * DROP_STEP, 0)).toBe(cost);
  });
  fc.assert(property, SEEDED);
});

it("learns which letters go, and from no pair that adds one", () => {
  const examples = pairs("wrd>word, nt>not, frm>from, shrt>short, lng>long, fone>phone");
  const drops = new Drops(learnDrops(examples, "abcdefghijklmnopqrstuvwxyz") as Uint8Array);
  expect(drops.align("bx", "box").cost).toBeLessThan(drops.align("bo", "box").cost);
  expect(drops.align("bx", "box").cost).toBeLessThan(drops.align("bx", "bkx").cost);
  expect(learnDrops(pairs("fone>phone, sooo>so"), "abc")).toBeUndefined();
});

describe.each(BACKENDS)("the search for dropped letters (%s)", (backend) => {
  it("equals a scan of the list when it has no budget", () => {
    const property = fc.property(tables, lists, words("abж", 1, 3), limits, (bytes, list, short, limit) => {
      const drops = new Drops(bytes);
      const ranked = list
        .filter(({ word }) => word !== short && /^[abж ]+$/.test(word))
        .map(({ word, id, prior }) => ({ id, prior, cost: costByTrying(drops, short, word) }))
        .filter(({ cost, prior }) => cost < NEVER && cost + prior <= limit.maxCost)
        .sort((a, b) => a.cost + a.prior - (b.cost + b.prior) || a.id - b.id);
      const expected = ranked
        .filter(({ cost, prior }) => cost + prior <= ranked[0].cost + ranked[0].prior + limit.beam)
        .slice(0, limit.limit)
        .map(({ id, cost }) => ({ id, cost }));
      expect(search(backend, bytes, buildWordTrie(list), short, { ...limit, budget: Infinity })).toEqual(
        expected,
      );
    });
    fc.assert(property, SEEDED);
  });

  it("comes to an end in a word list whose every node leads to all the others", () => {
    // Every slot is an inner node with all symbols, whose children start at slot 0 and whose rare ones never end.
    const slots = new Uint32Array(40_000).map((_, at) => (at % 2 ? 2 : 2 ** 32 - 1));
    const trie = pack([unitsOf(WORD_END + WORD_START), slots]);
    const free = packDrops("", new Uint8Array(dropCell(1, 1, 0, Place.First, 0)));
    const options = { limit: 8, beam: Infinity, maxCost: Infinity, budget: 20_000 };
    expect(search(backend, free, trie, "a", options)).toEqual([]);
  });
});

it("gives the same on both backends wherever the budget cuts a search short", () => {
  const property = fc.property(
    tables,
    lists,
    words("abж", 0, 4),
    limits,
    fc.nat(40),
    (bytes, list, short, limit, budget) => {
      const [native, reference] = BACKENDS.map((backend) =>
        search(backend, bytes, buildWordTrie(list), short, { ...limit, budget }),
      );
      expect(native).toEqual(reference);
    },
  );
  fc.assert(property, SEEDED);
});
