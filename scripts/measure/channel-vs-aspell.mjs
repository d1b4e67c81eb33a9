// node scripts/measure/channel-vs-aspell.mjs [DATA]
// Learns the channel from MultiLexNorm's English training pairs, and compares its suggestions with Aspell's
// on the dev pairs whose noisy word training never saw. Needs Debian's aspell and aspell-en.
import "../../dist/node/host.js";
import { join } from "node:path";
import { hasProgram, INSTALL_HINT, runProgram } from "../../bench/programs.mjs";
import { defaultBackend } from "../../dist/backend.js";
import { channelKernels } from "../../dist/channel/kernels.js";
import { learnChannel } from "../../dist/channel/learn-channel.js";
import { WIDE_SEARCH } from "../../dist/channel/word-search.js";
import { ENGLISH, soundsOf } from "../../dist/text/language.js";
import { QUICK_SEARCH } from "../../dist/train/decoding-settings.js";
import { countWords, readChanges, readScowl, trieOf } from "./spelling-task.mjs";

if (!hasProgram("aspell")) {
  console.error(`aspell is ${INSTALL_HINT}`);
  process.exit(1);
}

const data = process.argv[2] ?? process.env.LONGHAND_DATA ?? "../shared/data";
const train = await readChanges(data, "train");
const seen = new Set(train.map(({ noisy }) => noisy));
const unseen = (await readChanges(data, "dev")).filter(({ noisy }) => !seen.has(noisy));
const words = await readScowl(data);
const trie = trieOf(words, await countWords([join(data, "clean"), join(data, "noisy")]));
const channel = learnChannel(train, { sounds: soundsOf(ENGLISH) });

/**
 * @param {string[]} queries
 * @param {typeof WIDE_SEARCH} preset
 */
function channelSuggestions(queries, preset) {
  const { searchWords } = channelKernels(defaultBackend());
  const { offsets, ids } = searchWords(channel, trie, queries, { ...preset, threads: 1 });
  return queries.map((_, i) => Array.from(ids.subarray(offsets[i], offsets[i + 1]), (id) => words[id]));
}

/**
 * Aspell answers each line with a line a word, "& word count offset: one, two" if it objects, then a blank.
 * @param {string[]} queries
 * @param {string} mode
 */
function aspellSuggestions(queries, mode) {
  const input = queries.map((query) => `^${query}\n`).join("");
  const output = runProgram("aspell", ["-a", "--lang=en_US", `--sug-mode=${mode}`], { input });
  /** @type {string[][]} */
  const answers = [[]];
  for (const line of output.split("\n").slice(1)) {
    if (line === "") answers.push([]);
    else if (line.startsWith("&")) answers.at(-1)?.push(...line.split(": ")[1].toLowerCase().split(", "));
  }
  // In lower case, Aspell may repeat itself or offer the query.
  return queries.map((query, i) => [...new Set(answers[i])].filter((word) => word !== query));
}

/**
 * @param {string} title
 * @param {{ noisy: string, canonical: string }[]} pairs
 */
function compare(title, pairs) {
  const queries = pairs.map(({ noisy }) => noisy);
  const systems = {
    "channel, wide": channelSuggestions(queries, WIDE_SEARCH),
    "channel, quick (6 at most)": channelSuggestions(queries, QUICK_SEARCH),
    "Aspell, normal": aspellSuggestions(queries, "normal"),
    "Aspell, bad-spellers": aspellSuggestions(queries, "bad-spellers"),
  };
  console.log(`\n${title}: ${pairs.length} pairs`);
  for (const [name, lists] of Object.entries(systems)) {
    const [first, five] = [1, 5].map((top) => {
      const right = pairs.filter(({ canonical }, i) => lists[i].slice(0, top).includes(canonical));
      return ((100 * right.length) / pairs.length).toFixed(1);
    });
    console.log(`  ${name.padEnd(28)}first ${first}%  top five ${five}%`);
  }
}

console.log(`fne: ${channelSuggestions(["fne"], WIDE_SEARCH)[0].join(", ")}`);
compare("Unseen in training", unseen);
const flagged = aspellSuggestions(
  unseen.map(({ noisy }) => noisy),
  "normal",
);
compare(
  "Of those, where Aspell has a suggestion",
  unseen.filter((_, i) => flagged[i].length > 0),
);
const listed = new Set(words);
compare(
  "Of the unseen, where the answer is one listed word",
  unseen.filter(({ canonical }) => listed.has(canonical)),
);
