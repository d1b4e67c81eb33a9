import { COST_PER_NAT, toCost } from "../core/cost.js";
import { type Channel, type Rule, UNREACHABLE } from "./channel.js";
import { Edit, insertionAt } from "./edits.js";
import { isInside, MAX_WORD_LENGTH, markEdges } from "./letters.js";
import { NO_NODE, ROOT, type WordTrie } from "./word-trie.js";

/** A word's total is its channel cost plus its prior. `beam` and `maxCost` are integer costs. */
export interface SearchOptions {
  /** The most words to return. */
  readonly limit: number;
  /** How far a total may be above the best total. */
  readonly beam: number;
  /** The highest total. */
  readonly maxCost: number;
  /** The search stops once it has taken this many steps, and returns the best that it has met. */
  readonly budget: number;
}

export interface FoundWord {
  readonly id: number;
  /** The channel's part of the total. */
  readonly cost: number;
}

/** For the decoder, which searches for every unseen word. */
export const QUICK_SEARCH: SearchOptions = { limit: 3, beam: toCost(4), maxCost: toCost(24), budget: 1000 };
/** For training, where a missed candidate is missed for good. */
export const WIDE_SEARCH: SearchOptions = { limit: 10, beam: toCost(10), maxCost: toCost(32), budget: 4000 };

/** A prefix in the trie that is written as the first `at` units of the noisy word, at `cost`. */
interface Task {
  readonly node: number;
  readonly at: number;
  readonly cost: number;
  /** Which edits are to be tried there: the rules, or the dearer ones that take any letter. */
  readonly anyLetter: boolean;
}

const BUCKET_WIDTH = COST_PER_NAT / 4;
const LAST_BUCKET = 255;

/** One best-first search. Tasks wait in buckets by a lower bound on the total of any word that they lead to. */
class Search {
  readonly found: (FoundWord & { total: number })[] = [];
  private readonly rules: Rule[][];
  private readonly cheapestEdit: number[];
  private readonly anyLetterCost: number;
  private readonly itself: number;
  private readonly buckets: Task[][] = [];
  private readonly cheapestVisit = new Map<number, number>();
  private bucket = 0;
  private bound: number;
  private steps = 0;

  constructor(
    private readonly channel: Channel,
    private readonly trie: WordTrie,
    private readonly noisy: string,
    private readonly options: SearchOptions,
  ) {
    const costs = channel.editCosts;
    this.rules = Array.from({ length: noisy.length }, (_, at) => channel.rulesAt(noisy, at));
    this.anyLetterCost = Math.min(costs[Edit.SUBSTITUTE], costs[Edit.DELETE]);
    this.cheapestEdit = this.rules.map((rules, at) =>
      rules.reduce(
        (least, rule) => Math.min(least, rule.cost),
        Math.min(this.anyLetterCost, costs[Edit.SWAP], costs[insertionAt(noisy, at)]),
      ),
    );
    this.itself = trie.follow(ROOT, noisy);
    this.bound = Math.min(options.maxCost, UNREACHABLE);
  }

  run(): void {
    this.reach(ROOT, 0, 0);
    for (; this.bucket <= LAST_BUCKET && this.bucket * BUCKET_WIDTH <= this.bound; this.bucket++) {
      for (let task = this.buckets[this.bucket]?.pop(); task; task = this.buckets[this.bucket].pop()) {
        if (this.steps++ >= this.options.budget) return;
        if (task.anyLetter) this.tryAnyLetter(task);
        else this.tryRules(task);
      }
    }
  }

  /** Follows the rest of the word unchanged, and leaves a task wherever an edit could still pay. */
  private reach(start: number, from: number, cost: number): void {
    for (let node = start, at = from; node !== NO_NODE; node = this.trie.follow(node, this.noisy[at++])) {
      const total = cost + this.trie.bestPrior(node);
      if (total > this.bound) return;
      this.steps++;
      if (at === this.noisy.length) return this.offer(node, cost, total);
      if (total + this.cheapestEdit[at] > this.bound) continue;
      const state = node * 128 + at;
      if (cost >= (this.cheapestVisit.get(state) ?? Infinity)) return;
      this.cheapestVisit.set(state, cost);
      this.defer({ node, at, cost, anyLetter: false }, total + this.cheapestEdit[at]);
    }
  }

  private defer(task: Task, least: number): void {
    if (least > this.bound) return;
    const bucket = Math.max(this.bucket, Math.min(Math.floor(least / BUCKET_WIDTH), LAST_BUCKET));
    this.buckets[bucket] ??= [];
    this.buckets[bucket].push(task);
  }

  private tryRules({ node, at, cost }: Task): void {
    const { noisy, trie } = this;
    const costs = this.channel.editCosts;
    for (const rule of this.rules[at]) {
      this.reach(trie.follow(node, rule.canonical), at + rule.noisy.length, cost + rule.cost);
    }
    if (at === 0) return;
    if (isInside(noisy, at)) this.reach(node, at + 1, cost + costs[insertionAt(noisy, at)]);
    if (isInside(noisy, at + 1)) {
      this.reach(trie.follow(node, noisy[at + 1] + noisy[at]), at + 2, cost + costs[Edit.SWAP]);
    }
    this.defer({ node, at, cost, anyLetter: true }, cost + trie.bestPrior(node) + this.anyLetterCost);
  }

  private tryAnyLetter({ node, at, cost }: Task): void {
    const costs = this.channel.editCosts;
    for (const child of this.trie.children(node)) {
      this.reach(child, at, cost + costs[Edit.DELETE]);
      if (isInside(this.noisy, at)) this.reach(child, at + 1, cost + costs[Edit.SUBSTITUTE]);
    }
  }

  private offer(leaf: number, cost: number, total: number): void {
    if (leaf === this.itself || !this.trie.isLeaf(leaf)) return;
    const { found, options } = this;
    const id = this.trie.wordId(leaf);
    const earlier = found.findIndex((word) => word.id === id);
    if (earlier >= 0 && found[earlier].total <= total) return;
    found[earlier >= 0 ? earlier : found.length] = { id, cost, total };
    found.sort((a, b) => a.total - b.total || a.id - b.id);
    this.bound = Math.min(
      this.bound,
      found[0].total + options.beam,
      found[options.limit - 1]?.total ?? Infinity,
    );
    while (found.length > options.limit || found[found.length - 1].total > this.bound) found.pop();
  }
}

/** Finds the words that a noisy word most likely stands for. */
export class WordSearch {
  constructor(
    private readonly channel: Channel,
    private readonly trie: WordTrie,
  ) {}

  /** The best words by total and then by id, without `noisy` itself. Exact unless the budget runs out. */
  find(noisy: string, options: SearchOptions): FoundWord[] {
    if (noisy.length > MAX_WORD_LENGTH || options.limit === 0) return [];
    const search = new Search(this.channel, this.trie, markEdges(noisy), options);
    search.run();
    return search.found.map(({ id, cost }) => ({ id, cost }));
  }
}
