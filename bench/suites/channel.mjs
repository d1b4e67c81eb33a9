// The noisy channel: searching the word list for unseen words, and scoring pairs, native beside the reference.
import "../../dist/node/host.js";
import { BACKENDS } from "../../dist/backend.js";
import { channelKernels } from "../../dist/channel/kernels.js";
import { learnChannel } from "../../dist/channel/learn-channel.js";
import { WIDE_SEARCH } from "../../dist/channel/word-search.js";
import { Random } from "../../dist/random.js";
import { QUICK_SEARCH } from "../../dist/train/decoding-settings.js";
import { countWords, readChanges, readScowl, trieOf } from "../spelling-task.mjs";

/** The queries are the unlisted words that a file of tweets holds once: mostly names and junk, as in use. */
async function realTask(data, tweets) {
  const words = await readScowl(data);
  const counts = await countWords([tweets]);
  const listed = new Set(words);
  const queries = [...counts.keys()].filter((word) => counts.get(word) === 1 && !listed.has(word));
  return { words, counts, queries, pairs: await readChanges(data, "train") };
}

/** Words of random syllables, and queries that lack a letter of one. */
function generatedTask() {
  const random = new Random(1);
  const syllable = () => "bcdfghklmnprstvw"[random.below(16)] + "aeiou"[random.below(5)];
  const words = Array.from({ length: 100_000 }, () =>
    Array.from({ length: 2 + random.below(4) }, syllable).join(""),
  );
  const queries = words.map((word) => [...word].toSpliced(random.below(word.length), 1).join(""));
  const pairs = queries.slice(-1000).map((noisy, i) => ({ noisy, canonical: words.at(i - 1000), count: 1 }));
  return { words, counts: new Map(words.map((word, rank) => [word, 1e6 / (rank + 1)])), queries, pairs };
}

export default async function (bench) {
  const tweets = bench.dataPath("noisy/tweets-sent140-more.txt.gz");
  const { words, counts, queries, pairs } = tweets
    ? await realTask(bench.dataPath("."), tweets)
    : generatedTask();
  const trie = trieOf(words, counts);
  const channel = learnChannel(pairs);

  /** The reference gets the first tenth of the words. */
  const race = (name, unit, size, work) =>
    bench.compare({
      name,
      unit,
      contenders: BACKENDS.map((backend) => {
        const batch = queries.slice(0, size / (bench.quick ? 5 : 1) / (backend === "native" ? 1 : 10));
        return { name: backend, amount: batch.length, run: () => work(channelKernels(backend), batch) };
      }),
    });
  const search = (preset) => (kernels, batch) =>
    kernels.searchWords(channel, trie, batch, { ...preset, threads: 1 });

  await race(`quick search of ${words.length} words, 1 thread`, "words", 20_000, search(QUICK_SEARCH));
  await race(`wide search of ${words.length} words, 1 thread`, "words", 5000, search(WIDE_SEARCH));
  await race("channel cost of a pair", "pairs", 20_000, (kernels, batch) =>
    kernels.channelCosts(channel, batch, batch.toReversed()),
  );
  bench.report("channel sizes", { "channel bytes": channel.length, "word list bytes": trie.length });
}
