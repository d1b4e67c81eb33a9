import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BACKENDS, type BackendName } from "../../src/backend.js";
import { buildWordTrie } from "../../src/channel/build-word-trie.js";
import { Channel } from "../../src/channel/channel.js";
import { channelKernels } from "../../src/channel/kernels.js";
import { learnChannel } from "../../src/channel/learn-channel.js";
import type { SearchOptions } from "../../src/channel/shortlist.js";
import { WIDE_SEARCH } from "../../src/channel/word-search.js";
import { LonghandError } from "../../src/errors.js";
import { toCost } from "../../src/model/cost.js";
import { Random } from "../../src/random.js";
import { channels, limits, lists, pairs, SEEDED, words } from "./fixtures.js";

const QUICK_SEARCH: SearchOptions = { limit: 3, beam: toCost(4), maxCost: toCost(24), budget: 500 };
const WORDS = ["fine", "phone", "good", "please", "going to", "don't", "straße", "__proto__"];
const TRIE = buildWordTrie(WORDS.map((word, id) => ({ word, id, prior: toCost(8) })));
const CHANNEL = learnChannel(pairs("fone>phone, graf>graph, alfa>alpha, wrd>word, nt>not, frm>from"));

function search(
  backend: BackendName,
  channel: Uint8Array,
  trie: Uint8Array,
  noisy: string,
  options: SearchOptions,
) {
  const { ids, costs } = channelKernels(backend).searchWords(channel, trie, [noisy], {
    ...options,
    threads: 1,
  });
  return Array.from(ids, (id, index) => ({ id, cost: costs[index] }));
}

describe.each(BACKENDS)("word search (%s)", (backend) => {
  const find = (noisy: string, options = QUICK_SEARCH): string[] =>
    search(backend, CHANNEL, TRIE, noisy, options).map(({ id }) => WORDS[id]);

  it("equals a scan of the list when it has no budget", () => {
    const property = fc.property(
      channels,
      lists,
      words("abж", 0, 5),
      limits,
      ({ bytes }, list, noisy, limit) => {
        const channel = new Channel(bytes);
        const ranked = list
          .filter(({ word }) => word !== noisy)
          .map(({ word, id, prior }) => ({ id, prior, cost: channel.cost(noisy, word) }))
          .sort((a, b) => a.cost + a.prior - b.cost - b.prior || a.id - b.id);
        const expected = ranked
          .filter(
            ({ cost, prior }) =>
              cost + prior <= Math.min(limit.maxCost, ranked[0].cost + ranked[0].prior + limit.beam),
          )
          .slice(0, limit.limit)
          .map(({ id, cost }) => ({ id, cost }));
        expect(search(backend, bytes, buildWordTrie(list), noisy, { ...limit, budget: Infinity })).toEqual(
          expected,
        );
      },
    );
    fc.assert(property, SEEDED);
  });

  it.each([
    ["gooooooooooood", "good"],
    ["pleeeaaassee", "please"],
    ["goingto", "going to"],
    ["dont", "don't"],
    ["strße", "straße"],
    ["__prto__", "__proto__"],
  ])("reads %j as %j", (noisy, word) => {
    expect(find(noisy)[0]).toBe(word);
  });

  it("offers several readings", () => {
    expect(find("fne", WIDE_SEARCH)).toEqual(expect.arrayContaining(["fine", "phone"]));
  });

  it("leaves the word itself out, even of the beam", () => {
    expect(find("fine", { ...WIDE_SEARCH, beam: 0 })).toEqual(["phone"]);
  });

  it("finds nothing for junk or for an overlong word", () => {
    expect([find("xqzjvkwx"), find("o".repeat(65))]).toEqual([[], []]);
  });

  it("finds with no steps all that is one rule or edit away, and nothing further", () => {
    const bestOf = (noisy: string): string | undefined => find(noisy, { ...WIDE_SEARCH, budget: 0 })[0];
    for (const noisy of ["klease", "lease", "xplease", "lpease", "pleas", "pleasex"])
      expect(bestOf(noisy), noisy).toBe("please");
    expect([bestOf("fone"), bestOf("kleasex")]).toEqual(["phone", undefined]);
  });

  it("refuses or survives damaged packs", () => {
    const random = new Random(1);
    const damage = (bytes: Uint8Array): Uint8Array => {
      const copy = bytes.slice(0, random.below(8) === 0 ? random.below(bytes.length) : bytes.length);
      for (let hits = random.below(6); hits >= 0; hits--) copy[random.below(copy.length)] = random.below(256);
      return copy;
    };
    for (let run = 0; run < 1000; run++) {
      const [channel, trie] = run % 2 ? [damage(CHANNEL), TRIE] : [CHANNEL, damage(TRIE)];
      try {
        search(backend, channel, trie, "fne", WIDE_SEARCH);
        channelKernels(backend).channelCosts(channel, ["fne"], ["phone"]);
      } catch (error) {
        expect(error).toBeInstanceOf(LonghandError);
        expect(error).toHaveProperty("code", "MODEL");
      }
    }
  });
});

describe("the backends", () => {
  it("agree wherever the budget cuts a search short, on any number of threads", () => {
    const queries = fc.array(words("abж", 0, 9), { minLength: 5 });
    const property = fc.property(
      channels,
      lists,
      queries,
      limits,
      fc.nat(300),
      ({ bytes }, list, noisy, limit, budget) => {
        const [native, reference] = BACKENDS.map((backend) =>
          channelKernels(backend).searchWords(bytes, buildWordTrie(list), noisy, {
            ...limit,
            budget,
            threads: 2,
          }),
        );
        expect(native).toEqual(reference);
      },
    );
    fc.assert(property, SEEDED);
  });
});

describe("buildWordTrie", () => {
  it("keeps the likelier of two entries for a word", () => {
    const trie = buildWordTrie([9, 2, 5].map((prior, id) => ({ word: "fine", id, prior })));
    expect(search("reference", CHANNEL, trie, "fne", WIDE_SEARCH).map(({ id }) => id)).toEqual([1]);
  });

  it("refuses a prior that is not a cost", () => {
    expect(() => buildWordTrie([{ word: "a", id: 0, prior: -1 }])).toThrow("for prior");
  });
});
