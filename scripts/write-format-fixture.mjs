// Writes test/fixtures/format-N.lh, a tiny model with every section, for the current format N.
// Run it once for a new format. The fixture of a released format must never be written again.
import "../dist/node/host.js";
import { writeFileSync } from "node:fs";
import { learnChannel } from "../dist/channel/learn-channel.js";
import { QUICK_SEARCH } from "../dist/channel/word-search.js";
import { toSections } from "../dist/decode/model.js";
import { estimateNgrams } from "../dist/lm/estimate.js";
import { packLanguageModel } from "../dist/lm/pack.js";
import { toCost } from "../dist/model/cost.js";
import { ArcFlag, COST_PER_SCORE, Evidence, Fact, Listing, WordFlag } from "../dist/model/facts.js";
import { encodeSections, FORMAT_VERSION } from "../dist/model/model-file.js";
import { SENTENCE_END } from "../dist/model/word-ids.js";
import { Random } from "../dist/random.js";
import { FEATURES, Feature } from "../dist/rank/features.js";
import { Setting, searchSettings, TREE_DEPTH, TREE_LEAVES } from "../dist/rank/scorer.js";
import { TOKENIZER_VERSION } from "../dist/text/tokenizer.js";
import { addArc, entryOf, newEntries, orderArcs, packDraft, setFlag } from "../dist/train/draft.js";

const SENTENCES = [
  "see you tomorrow",
  "i don't know",
  "i lost my phone",
  "i am fine",
  "thanks a lot",
  "see you at the café",
].map((line) => line.split(" "));
const ARCS = [
  ["c", "see", "spelling", 2],
  ["u", "you", "spelling", 3],
  ["fne", "fine", "spelling", 2],
  ["fne", "phone", "spelling", 2],
  ["idk", "i don't know", "acronym", 4],
  ["to morrow", "tomorrow", "merge", 3],
  ["cafe", "café", "spelling", 1],
];
const DIM = 2;

const random = new Random(1);
const many = (length, make) => Array.from({ length }, (_, index) => make(index));

function makeEntries() {
  const entries = newEntries();
  for (const word of SENTENCES.flat()) {
    const { facts } = entryOf(entries, word);
    facts[Fact.Flags] = WordFlag.Target;
    facts[Fact.Listing] = Listing.Word;
  }
  const arcs = ARCS.map((arc) => addArc(entries, ...arc));
  for (const { evidence } of arcs) {
    for (let at = Evidence.Channel; at < evidence.length; at++) evidence[at] = 1 + random.below(30);
  }
  for (const { facts } of entries.values()) {
    for (let at = Fact.Count; at < facts.length; at++) facts[at] = 1 + random.below(30);
  }
  orderArcs(entries.get("u"), arcs[1]);
  setFlag(arcs[4], ArcFlag.Unranked, true);
  setFlag(arcs[6], ArcFlag.Fixed, true);
  return entries;
}

/** Every feature has a weight, so a change to the meaning or the place of any one moves the confidences. */
function makeScorer() {
  const tree = () => ({
    features: many(TREE_DEPTH, () => random.below(FEATURES)),
    thresholds: many(TREE_DEPTH, () => random.below(12)),
    leaves: many(TREE_LEAVES, () => random.fraction() / 2 - 0.25),
  });
  return {
    letters: "abcdefghijklmnopqrstuvwxyz",
    trees: many(2, tree),
    weights: {
      ...many(FEATURES, (feature) => (feature % 2 === 0 ? 1 : -1) * (50 + random.below(100))),
      [Feature.Prior]: COST_PER_SCORE,
      [Feature.ContextGain]: COST_PER_SCORE / 2,
    },
    settings: {
      ...searchSettings(QUICK_SEARCH),
      [Setting.GuessBias]: toCost(4),
      [Setting.GuessSplit]: toCost(3),
      [Setting.GuessLetter]: toCost(0.1),
      [Setting.GuessChannel]: toCost(0.05),
      [Setting.GuessRarity]: toCost(0.01),
    },
  };
}

const entries = makeEntries();
const words = [...entries.keys()];
const text = Uint32Array.from(
  SENTENCES.flatMap((line) => [...line.map((word) => words.indexOf(word)), SENTENCE_END]),
);
const ngrams = estimateNgrams([text], { order: 3, vocabularySize: words.length }, "reference");
const pairs = ARCS.slice(0, 4).map(([noisy, canonical]) => ({ noisy, canonical, count: 1 }));

const sections = toSections({
  info: {
    format: FORMAT_VERSION,
    tokenizer: TOKENIZER_VERSION,
    method: "auto",
    options: { order: 3 },
    sources: { corpus: ["made-up.txt"] },
    sizes: { vocabulary: words.length },
  },
  tables: packDraft({
    entries,
    scorer: makeScorer(),
    lm: packLanguageModel(ngrams, { quantize: true }),
    channel: learnChannel(pairs, { sounds: [["ph", "f"]] }),
  }),
  overrides: new Map([["cx", "customer"]]),
  keep: ["vitamin c", "/plan u/"],
  vectors: { dim: DIM, data: Float32Array.from(many(DIM * words.length, (index) => index)) },
});
const path = new URL(`../test/fixtures/format-${FORMAT_VERSION}.lh`, import.meta.url);
writeFileSync(path, Buffer.concat(encodeSections(sections)));
