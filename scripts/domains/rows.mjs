// Rows of a made-up domain, fully spelt out: chunks of text on one topic, repeated and varied as a team does.
import { dot } from "../../dist/train/domain/word-vectors.js";
import { between, pick } from "./chance.mjs";
import { LINKS } from "./topics.mjs";

/** @import { Random } from "../../dist/random.js" */
/** @import { Topic } from "./topics.mjs" */

/** @typedef {"notes" | "catalogue" | "prose"} Kind */

const LONGEST_CHUNK = 3;
const LONGEST_PROSE = 22;
/** A word's peers are among so many of the topic's commonest. */
const PEERS = { among: 1200, most: 12 };

/** Draws chunks, the likelier the more they belong to the topic, and other chunks like them. */
class Chunks {
  /** @type {string[]} */
  all = [];
  /** The chunks that follow each somewhere. @type {Map<string, string[]>} */
  followers = new Map();
  /** @type {Map<string, string[]>} */
  peers = new Map();

  /** @param {Topic} topic @param {Random} random */
  constructor(topic, random) {
    this.random = random;
    this.vectors = topic.general.vectors;
    const focus = between(random, 0.3, 1.2);
    /** @param {string[]} words */
    const isTaken = (words) => {
      const overuse = words.reduce((sum, word) => sum + topic.overuse(word), 0) / words.length;
      return random.fraction() < Math.exp(focus * (overuse - 2));
    };
    for (const runs of topic.runs) {
      const chunks = runs.map((run) => run.slice(-1 - random.below(LONGEST_CHUNK))).filter(isTaken);
      chunks.forEach((words, index) => {
        const chunk = words.join(" ");
        this.all.push(chunk);
        if (!this.followers.has(chunk)) this.followers.set(chunk, []);
        if (index + 1 < chunks.length) this.followers.get(chunk)?.push(chunks[index + 1].join(" "));
      });
    }
    const drawn = Array.from({ length: 3 * PEERS.among }, () => pick(random, this.all).split(" "));
    this.words = [...new Set(drawn.flat())].slice(0, PEERS.among);
  }

  /** @param {string} [last] The chunk that it is to follow. */
  fresh(last = "") {
    const followers = this.followers.get(last) ?? [];
    return pick(this.random, followers.length > 1 && this.random.below(2) ? followers : this.all);
  }

  /** The chunk with a peer in the place of one word: "left arm" for "right arm". @param {string} chunk */
  vary(chunk) {
    const { random, vectors } = this;
    const words = chunk.split(" ");
    const at = random.below(words.length);
    const word = words[at];
    // The adapter reads these vectors too, so chance has a large say.
    const peers =
      this.peers.get(word) ??
      this.words
        .filter((other) => other.slice(0, 4) !== word.slice(0, 4) || random.below(4) === 0)
        .map((other) => ({ other, fit: dot(vectors.of(word), vectors.of(other)) + 0.8 * random.fraction() }))
        .sort((a, b) => b.fit - a.fit)
        .slice(0, PEERS.most)
        .map(({ other }) => other);
    this.peers.set(word, peers);
    return words.with(at, peers[Math.floor((PEERS.most + 1) ** random.fraction()) - 1]).join(" ");
  }
}

/** A chunk mostly keeps to one link. @param {string} chunk @param {Random} random */
const linkTo = (chunk, random) =>
  chunk.length % 4 === 0 && random.fraction() < 0.7 ? [LINKS[chunk.charCodeAt(1) % LINKS.length]] : [];

/** A row seldom says a thing twice. @param {string} chunk @param {string[]} row @param {Random} random */
const isRepeat = (chunk, row, random) =>
  chunk.split(" ").some((word) => row.includes(word)) && random.below(8) > 0;

/**
 * Rows in which what was written before is likely to be written again, and the more so the oftener.
 * @param {Chunks} chunks @param {Random} random @param {boolean} hasCommas @returns {() => string[]}
 */
function notes(chunks, random, hasCommas) {
  /** @type {string[]} */
  const used = [];
  /** @type {Map<string, string[]>} */
  const usedAfter = new Map();
  const [habit, variety] = [between(random, 0.4, 0.75), between(random, 0.05, 0.3)];
  /** @param {string} last @param {string[]} earlier */
  const chunkAfter = (last, earlier) => {
    if (random.fraction() < (habit * earlier.length) / (earlier.length + 4)) return pick(random, earlier);
    const isOld = random.fraction() < (habit * used.length) / (used.length + 60);
    used.push(isOld ? pick(random, used) : chunks.fresh(last));
    return used[used.length - 1];
  };
  return () => {
    /** @type {string[]} */
    const row = [];
    for (let left = 2 + random.below(3), last = ""; left > 0; left--) {
      const earlier = usedAfter.get(last) ?? [];
      const chunk = chunkAfter(last, earlier);
      const written = random.fraction() < variety ? chunks.vary(chunk) : chunk;
      if (isRepeat(written, row, random)) continue;
      earlier.push(chunk);
      usedAfter.set(last, earlier);
      if (last && hasCommas) row.push(",");
      row.push(...(last ? linkTo(chunk, random) : []), ...written.split(" "));
      if (random.fraction() < 0.06) row.push(String(random.below(40)));
      last = chunk;
    }
    return row;
  };
}

/**
 * Rows that name a kind of thing and an item, and then give a value of each of the kind's attributes.
 * @param {Chunks} chunks @param {Random} random @returns {() => string[]}
 */
function records(chunks, random) {
  /** @template T @param {T[]} items */
  const favoured = (items) => items[Math.floor((items.length + 1) ** random.fraction()) - 1];
  const attributes = Array.from({ length: 30 + random.below(50) }, () => {
    const first = chunks.fresh();
    const values = Array.from({ length: 1 + random.below(10) }, () =>
      random.below(3) ? chunks.vary(first) : chunks.fresh(first),
    );
    return [first, ...values];
  });
  const kinds = Array.from({ length: 20 + random.below(80) }, () => ({
    name: chunks.fresh().split(" ").slice(-1)[0],
    items: Array.from({ length: 1 + random.below(60) }, () => chunks.fresh()),
    attributes: Array.from({ length: 1 + random.below(4) }, () => favoured(attributes)),
  }));
  return () => {
    const kind = random.below(2) ? favoured(kinds) : pick(random, kinds);
    const item = random.below(6) ? pick(random, kind.items) : chunks.fresh(kind.name);
    const row = [kind.name];
    for (const chunk of [item, ...kind.attributes.filter(() => random.below(5) > 0).map(favoured)])
      if (!isRepeat(chunk, row, random)) row.push(",", ...linkTo(chunk, random), ...chunk.split(" "));
    return row;
  };
}

/**
 * So many rows, each a list of words and commas.
 * @param {Topic} topic @param {Kind} kind @param {number} count @param {Random} random
 */
export function rowsOn(topic, kind, count, random) {
  if (kind === "prose")
    return Array.from({ length: count }, () => pick(random, topic.sentences).slice(0, LONGEST_PROSE));
  const chunks = new Chunks(topic, random);
  const isCatalogue = kind === "catalogue";
  const row =
    isCatalogue && random.below(3) > 0 ? records(chunks, random) : notes(chunks, random, isCatalogue);
  return Array.from({ length: count }, row);
}
