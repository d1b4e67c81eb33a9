// node scripts/network-experiments.mjs [EXAMPLES] [SHAPE_AS_JSON] [CACHE]
// Trains the context network on one thread, and measures how often it picks the true word of a held-out
// sentence among the words one edit from it. The text is kept as word ids in the folder CACHE.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { networkKernels } from "../dist/lm/network/kernels.js";
import { trainNetwork } from "../dist/lm/network/train-network.js";
import { toNats } from "../dist/model/cost.js";
import { SENTENCE_END } from "../dist/model/word-ids.js";
import { FIRST_WORD, readCorpus } from "../dist/train/corpus/corpus.js";
import { dataPath } from "./data.mjs";

const [examples = "2000000", shape = "{}", cache = join(tmpdir(), "longhand-network")] =
  process.argv.slice(2);
/** The last sentences of every so many tokens are held out. A stretch shares less with the rest than a line does. */
const STRETCH = 200_000;
const HELD_TOKENS = 300;
const RIVAL_WORDS = 40_000;
const { networkLifts } = networkKernels("native");

function* linesOf(name) {
  for (const file of readdirSync(dataPath(name)).sort()) {
    const lines = gunzipSync(readFileSync(join(dataPath(name), file)))
      .toString()
      .split("\n");
    for (let at = 0; at < lines.length; at += 10_000) yield lines.slice(at, at + 10_000);
  }
}

async function readText() {
  const [idsPath, wordsPath] = [join(cache, "ids"), join(cache, "words.json")];
  if (!existsSync(wordsPath)) {
    const corpus = await readCorpus(linesOf("noisy"), linesOf("clean"), {
      minCount: 5,
      memoryBytes: 2 ** 31,
      backend: "native",
    });
    mkdirSync(cache, { recursive: true });
    writeFileSync(idsPath, "");
    for (const text of [corpus.noisy, corpus.clean])
      for (const block of text) writeFileSync(idsPath, block, { flag: "a" });
    writeFileSync(wordsPath, JSON.stringify(corpus.words));
    corpus.close();
  }
  return {
    ids: new Uint32Array(readFileSync(idsPath).buffer),
    words: JSON.parse(readFileSync(wordsPath, "utf8")),
  };
}

function split(ids) {
  const [training, held] = [[], []];
  for (let start = 0; start + 2 * STRETCH < ids.length; ) {
    const cut = ids.indexOf(SENTENCE_END, start + STRETCH) + 1;
    training.push(ids.subarray(start, cut));
    for (start = cut; start < cut + HELD_TOKENS; ) {
      const end = ids.indexOf(SENTENCE_END, start);
      held.push(ids.subarray(start, end));
      start = end + 1;
    }
  }
  return { training, held };
}

/** For a word's id, those of the common words that match it once each has lost a letter or none. */
function rivalFinder(words) {
  const formsOf = (word) => [word, ...Array.from(word, (_, i) => word.slice(0, i) + word.slice(i + 1))];
  const byForm = new Map();
  for (let id = FIRST_WORD; id < RIVAL_WORDS; id++) {
    for (const form of formsOf(words[id])) byForm.set(form, [...(byForm.get(form) ?? []), id]);
  }
  return (id) =>
    [...new Set(formsOf(words[id]).flatMap((form) => byForm.get(form)))].filter((rival) => rival !== id);
}

/** A word's score is its lift plus its log count. Common and rarer true words are reported apart. */
function measure(network, held, words, counts) {
  const rivalsOf = rivalFinder(words);
  const rivals = [];
  const tallies = { all: [], "commonest 300": [], others: [] };
  for (const sentence of held) {
    sentence.forEach((word, at) => {
      if (word < FIRST_WORD || word >= RIVAL_WORDS) return;
      rivals[word] ??= Uint32Array.from([word, ...rivalsOf(word)]);
      const candidates = rivals[word];
      if (candidates.length < 2) return;
      const lifts = networkLifts(network, sentence, Uint32Array.of(at, at + 1), candidates);
      const scores = Array.from(lifts, (lift, i) => toNats(lift) + Math.log(counts[candidates[i]]));
      const loss = Math.log(scores.reduce((sum, score) => sum + Math.exp(score - scores[0]), 0));
      const outcome = { right: Number(scores[0] === Math.max(...scores)), loss };
      for (const name of ["all", word < 300 ? "commonest 300" : "others"]) tallies[name].push(outcome);
    });
  }
  for (const [name, outcomes] of Object.entries(tallies)) {
    const mean = (field) => outcomes.reduce((sum, outcome) => sum + outcome[field], 0) / outcomes.length;
    console.log(
      `${name}: ${(100 * mean("right")).toFixed(2)}% of ${outcomes.length}, loss ${mean("loss").toFixed(4)}`,
    );
  }
}

function timed(work) {
  const start = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(start);
  return { result, micros: user + system };
}

const { ids, words } = await readText();
const { training, held } = split(ids);
const counts = new Float64Array(words.length);
for (let i = 0; i < ids.length; i++) counts[ids[i]]++;

const options = {
  vocabularySize: words.length,
  examples: Number(examples),
  threads: 1,
  seed: 1,
  shape: JSON.parse(shape),
};
const { result: network, micros } = timed(() => trainNetwork(training, options, "native"));
console.log(`${(micros / 1e6).toFixed(1)} CPU seconds, ${network.length} bytes`);
measure(network, held, words, counts);

const gaps = Uint32Array.from({ length: 200_000 }, (_, i) => (i + 1) >> 1);
const reading = timed(() =>
  networkLifts(network, ids.subarray(-gaps.length), gaps, Uint32Array.of(FIRST_WORD)),
);
console.log(`${(reading.micros / reading.result.length).toFixed(2)} µs a read`);
