import { SENTENCE_END, SENTENCE_START } from "../model/word-ids.js";
import { accumulate, allocateLevel, type NgramLevel, type Ngrams, normalizeBackoffs } from "./ngrams.js";
import { Cursor, floatBits } from "./runs/cursor.js";
import type { Shelf } from "./runs/shelf.js";
import { type Records, Spool } from "./runs/spool.js";
import { Smoothed } from "./smoothing.js";

/** The fields of an n-gram in a trie on a shelf. A level's n-grams are in the order of NgramLevel. */
enum Node {
  Word,
  Probability,
  Backoff,
  /** A float that is not negative, and whose bits therefore sort as it does. */
  Loss,
  /** How many n-grams of the next level extend it. */
  Children,
}
const NODE_FIELDS = 5;
const KEEP_ALL = -1;

export interface Unigrams {
  words: Uint32Array;
  /** These two are by word id. */
  probabilities: Float64Array;
  occurrences: Float64Array;
}

/**
 * Joins the unigrams and the sorted output of `smoothLevels` in a trie, with the relative entropy that dropping
 * each n-gram hw would add: count(h) (p ln(p / q) - p + q), where p is its probability and q what backing off
 * would give. A context is worth at least as much as all that extends it.
 */
export function weighNgrams(unigrams: Unigrams, smoothed: readonly Records[], shelf: Shelf): Spool[] {
  const cursors = smoothed.map((level) => new Cursor(level));
  const levels = Array.from({ length: smoothed.length + 1 }, () => new Spool(NODE_FIELDS, shelf));
  const words = new Uint32Array(levels.length);
  const node = new Uint32Array(NODE_FIELDS);

  /** Writes the n-gram of the first `length` words, and all that extend it. Returns its loss. */
  const write = (length: number, probability: number, count: number, ownLoss: number): number => {
    let loss = ownLoss;
    let backoff = 1;
    let children = 0;
    for (; length < levels.length && cursors[length - 1].startsWith(words, length); children++) {
      const cursor = cursors[length - 1];
      words[length] = cursor.field(length);
      backoff = cursor.float(length + 1 + Smoothed.ContextBackoff);
      const p = cursor.float(length + 1 + Smoothed.Probability);
      const q = backoff * cursor.float(length + 1 + Smoothed.Shorter);
      cursor.next();
      const added = count * Math.max(0, p * Math.log(p / q) - p + q);
      loss = Math.max(loss, write(length + 1, p, Math.fround(count * p), added));
    }
    node[Node.Word] = words[length - 1];
    node[Node.Probability] = floatBits(probability);
    node[Node.Backoff] = floatBits(backoff);
    node[Node.Loss] = floatBits(loss);
    node[Node.Children] = children;
    levels[length - 1].push(node);
    return loss;
  };

  for (const word of unigrams.words) {
    words[0] = word;
    // Kneser-Ney's unigrams are not frequencies, so the chain rule starts from real counts.
    const count = unigrams.occurrences[word === SENTENCE_START ? SENTENCE_END : word];
    write(1, unigrams.probabilities[word], Math.fround(count), 0);
  }
  return levels;
}

/** Reads the unigrams into memory, and as many of the n-grams whose loss would cost the most as fit in `most`. */
export function pruneNgrams(weighed: readonly Spool[], vocabularySize: number, most: number): Ngrams {
  const excess = weighed.reduce((sum, level) => sum + level.size, -most);
  const threshold = excess > 0 ? smallestLoss(weighed.slice(1), excess) : KEEP_ALL;
  const levels: NgramLevel[] = [];
  let starts: Uint32Array = Uint32Array.of(0, weighed[0].size);
  weighed.forEach((nodes, depth) => {
    const isLast = depth === weighed.length - 1;
    const level = allocateLevel(starts, isLast);
    const sizes = new Uint32Array(level.backoffs.length + 1);
    const children = isLast ? undefined : new Cursor(weighed[depth + 1]);
    for (let cursor = new Cursor(nodes), entry = 0; !cursor.isDone; cursor.next()) {
      for (let left = cursor.field(Node.Children); children && left > 0; left--, children.next())
        if (children.field(Node.Loss) > threshold) sizes[entry + 1]++;
      if (depth > 0 && cursor.field(Node.Loss) <= threshold) continue;
      level.words[entry] = cursor.field(Node.Word);
      level.probabilities[entry] = cursor.float(Node.Probability);
      if (!isLast) level.backoffs[entry] = cursor.float(Node.Backoff);
      entry++;
    }
    levels.push(level);
    starts = accumulate(sizes);
  });
  const ngrams = { vocabularySize, levels };
  if (excess > 0) normalizeBackoffs(ngrams);
  return ngrams;
}

/** The bits of the `rank`-th smallest loss, found half at a time. */
function smallestLoss(levels: readonly Records[], rank: number): number {
  let found = 0;
  let left = rank;
  for (const shift of [16, 0]) {
    const histogram = new Float64Array(2 ** 16);
    for (const level of levels) {
      for (const chunk of level) {
        for (let at = Node.Loss; at < chunk.length; at += NODE_FIELDS)
          if (shift > 0 || chunk[at] >>> 16 === found >>> 16) histogram[(chunk[at] >>> shift) & 0xffff]++;
      }
    }
    let digit = 0;
    while (digit < histogram.length && left > histogram[digit]) left -= histogram[digit++];
    if (digit === histogram.length) return Infinity;
    found += digit * 2 ** shift;
  }
  return found;
}
