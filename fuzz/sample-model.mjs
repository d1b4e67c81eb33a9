// A tiny model of the current format, with every section.
import "../dist/node/host.js";
import { buildWordTrie } from "../dist/channel/build-word-trie.js";
import { learnChannel } from "../dist/channel/learn-channel.js";
import { learnDrops } from "../dist/channel/learn-drops.js";
import { toSections } from "../dist/decode/model.js";
import { estimateNgrams } from "../dist/lm/estimate.js";
import { packNetwork } from "../dist/lm/network/pack-network.js";
import { randomWeights } from "../dist/lm/network/weights.js";
import { packLanguageModel } from "../dist/lm/pack.js";
import { lettersAsIds, packSpellingModel } from "../dist/lm/spelling-model.js";
import { toCost } from "../dist/model/cost.js";
import { KIND_INDEX } from "../dist/model/edit-kind.js";
import {
  ArcFlag,
  blankEvidence,
  COST_PER_RARITY,
  Evidence,
  FACTS,
  Fact,
  Listing,
  WordFlag,
} from "../dist/model/facts.js";
import { packLexicon } from "../dist/model/lexicon.js";
import { FORMAT_VERSION } from "../dist/model/model-file.js";
import { packSettings, SETTINGS, Setting } from "../dist/model/settings.js";
import { RESERVED_WORDS, SENTENCE_END } from "../dist/model/word-ids.js";
import { Random } from "../dist/random.js";
import { FEATURES } from "../dist/rank/features.js";
import { packTrees, TREE_DEPTH, TREE_LEAVES } from "../dist/rank/trees.js";
import { CLASS_KEYS } from "../dist/text/token.js";
import { TOKENIZER_VERSION } from "../dist/text/tokenizer.js";

const SENTENCES = [
  "see you tomorrow",
  "i don't know",
  "i lost my phone",
  "i am fine",
  "thanks a lot",
  "see you at the café",
].map((line) => line.split(" "));
/** @type {[source: string, target: string, kind: keyof typeof KIND_INDEX, flag?: ArcFlag][]} */
const ARCS = [
  ["c", "see", "spelling"],
  ["u", "you", "spelling", ArcFlag.Usual],
  ["fne", "fine", "spelling", ArcFlag.Attested],
  ["fne", "phone", "spelling"],
  ["idk", "i don't know", "acronym", ArcFlag.Unranked],
  ["to morrow", "tomorrow", "merge"],
  ["cafe", "café", "spelling", ArcFlag.Fixed],
];
const STANDARD = [...new Set(SENTENCES.flat())];
const LETTERS = "aefhiknost";
const NETWORK = { rows: 24, dim: 16, inputDim: 16, hidden: 32, window: 1, reach: 3, commonRows: 5 };
const DIM = 2;

/** @type {<Item>(length: number, make: (index: number) => Item) => Item[]} */
const many = (length, make) => Array.from({ length }, (_, index) => make(index));

/** @param {Random} random */
function makeEntries(random) {
  const sides = ARCS.flatMap((arc) => [arc[0], arc[1]]);
  const entries = new Map();
  for (const word of new Set([...RESERVED_WORDS, ...CLASS_KEYS, ...STANDARD, "to", ...sides])) {
    const facts = many(FACTS, () => 1 + random.below(30));
    const listed = STANDARD.includes(word);
    facts[Fact.Flags] = listed ? WordFlag.Target : word === "to" ? WordFlag.OpensMerge : 0;
    facts[Fact.Listing] = listed ? Listing.Word : Listing.None;
    facts[Fact.Rarity] += listed || word.includes(" ") || word.startsWith("<") ? 10 : 60;
    entries.set(word, { facts, arcs: [] });
  }
  for (const [source, target, kind, flag = 0] of ARCS) {
    const evidence = blankEvidence(KIND_INDEX[kind]).map((value, at) =>
      at < Evidence.Prior ? value : 1 + random.below(20),
    );
    evidence[Evidence.Flags] |= flag;
    entries.get(source).arcs.push({ target, evidence });
  }
  return entries;
}

function makeSettings() {
  const values = many(SETTINGS, () => toCost(2));
  for (const first of [Setting.TypoLimit, Setting.DroppedLimit])
    values.splice(first, 4, 3, toCost(4), toCost(24), 500);
  Object.assign(values, {
    [Setting.MinMargin]: 0,
    [Setting.ShortestGuess]: 3,
    [Setting.ReadsParts]: 1,
    [Setting.ForeignCost]: toCost(30),
    [Setting.Doubt]: toCost(12),
    [Setting.Close]: toCost(8),
  });
  const levels = [
    [0.5, 0, 3, 5, 6],
    [1, 0.25, 0, 2, 3],
  ].map((level) => level.map(toCost));
  return packSettings({
    values: Object.fromEntries(values.entries()),
    levels,
    letters: "abcdefghijklmnopqrstuvwxyz",
  });
}

/**
 * @param {number[]} ids
 * @param {number} vocabularySize
 */
function languageModelOf(ids, vocabularySize) {
  const ngrams = estimateNgrams([Uint32Array.from(ids)], { order: 3, vocabularySize }, "reference");
  return packLanguageModel(ngrams, { quantize: true });
}

/**
 * @param {ReturnType<typeof makeEntries>} entries
 * @param {Random} random
 */
function makeTables(entries, random) {
  const words = [...entries.keys()];
  const text = SENTENCES.flatMap((line) => [...line.map((word) => words.indexOf(word)), SENTENCE_END]);
  const letters = STANDARD.flatMap((word) => lettersAsIds(word, LETTERS));
  const pairs = ARCS.slice(0, 4).map(([noisy, canonical]) => ({ noisy, canonical, count: 1 }));
  const tree = () => ({
    features: many(TREE_DEPTH, () => random.below(FEATURES)),
    thresholds: many(TREE_DEPTH, () => random.below(12)),
    leaves: many(TREE_LEAVES, () => random.fraction() / 2 - 0.25),
  });
  /** @param {string} word */
  const priorOf = (word) => entries.get(word).facts[Fact.Rarity] * COST_PER_RARITY;
  return {
    lexicon: packLexicon(entries),
    settings: makeSettings(),
    lm: languageModelOf(text, words.length),
    spelling: packSpellingModel(LETTERS, languageModelOf(letters, RESERVED_WORDS.length + LETTERS.length)),
    network: packNetwork(NETWORK, Uint16Array.from(words.keys()), randomWeights(NETWORK, random)),
    channel: learnChannel(pairs, { sounds: [["ph", "f"]] }),
    drops: /** @type {Uint8Array} */ (learnDrops(pairs, LETTERS)),
    trie: buildWordTrie(STANDARD.map((word) => ({ word, id: words.indexOf(word), prior: priorOf(word) }))),
    trees: packTrees(many(24, tree)),
  };
}

export function sampleSections() {
  const random = new Random(1);
  const entries = makeEntries(random);
  return toSections({
    info: {
      format: FORMAT_VERSION,
      tokenizer: TOKENIZER_VERSION,
      method: "auto",
      options: { order: 3 },
      sources: { corpus: ["made-up.txt"] },
      sizes: { vocabulary: entries.size },
    },
    tables: makeTables(entries, random),
    overrides: new Map([["cx", "customer"]]),
    keep: ["vitamin c", "/plan u/"],
    choices: new Map([["dr", ["doctor", "drive"]]]),
    vectors: { dim: DIM, data: Float32Array.from(many(DIM * entries.size, (index) => index)) },
  });
}
