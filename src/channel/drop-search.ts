import { toCost } from "../model/cost.js";
import { BucketQueue } from "./bucket-queue.js";
import { DROP_STEP, type Drops, dropCell, Place } from "./drops.js";
import { MAX_WORD_LENGTH, WORD_END, WORD_START } from "./letters.js";
import { type FoundWord, type SearchOptions, Shortlist } from "./shortlist.js";
import { NO_NODE, ROOT, type WordTrie } from "./word-trie.js";

/** What a letter not yet explained is expected to add to a total. It orders tasks, and prunes none. */
export const COST_PER_UNEXPLAINED = toCost(2);
/** A task is one more step for each so many children, which bounds the work whatever a file holds. */
export const CHILDREN_PER_STEP = 32;

/** A prefix of `depth` letters, the last of them `before`, that is written as the first `at` of the short form. */
interface Task {
  readonly node: number;
  readonly depth: number;
  readonly before: number;
  readonly at: number;
  readonly run: number;
  readonly cost: number;
}

/** Finds the words that a form is most likely short for. Each task that it takes up is a step of the budget. */
export class DropSearch {
  private lettersBelow: Int32Array | undefined;

  constructor(
    readonly drops: Drops,
    private readonly trie: WordTrie,
  ) {}

  /** The best words by total and then by id, without `short` itself. */
  find(short: string, options: SearchOptions): FoundWord[] {
    if (short.length > MAX_WORD_LENGTH || options.limit === 0) return [];
    const { drops, trie } = this;
    this.lettersBelow ??= trie.lettersBelow();
    const below = this.lettersBelow;
    // The letters of the form from each place on, which the rest of a word must have.
    const needed = new Int32Array(short.length + 1);
    for (let at = short.length - 1; at >= 0; at--)
      needed[at] = needed[at + 1] | trie.bitOf(short.charCodeAt(at));
    const best = new Shortlist(options);
    const tasks = new BucketQueue<Task>();

    /** Keeps or drops the letter that leads to `node`: as a word's last letter, and as one with more to come. */
    const step = (from: Task, node: number, symbol: number, dropped: 0 | 1): void => {
      const at = from.at + 1 - dropped;
      if (needed[at] & ~below[node]) return;
      const costAs = (place: Place): number => {
        const cell = dropCell(
          drops.symbols,
          symbol,
          from.before,
          from.depth === 0 ? Place.First : place,
          from.run,
        );
        return from.cost + drops.costs[cell + dropped] * DROP_STEP;
      };
      const leaf = at === short.length && from.depth >= at ? trie.follow(node, WORD_END) : NO_NODE;
      if (leaf !== NO_NODE && trie.isLeaf(leaf)) {
        const cost = costAs(Place.Last);
        const total = cost + trie.bestPrior(leaf);
        if (total <= best.bound) best.offer(trie.wordId(leaf), cost, total);
      }
      const cost = costAs(Place.Middle);
      const total = cost + trie.bestPrior(node);
      if (total > best.bound || trie.isLeaf(node)) return;
      const run = dropped ? from.run + 1 : 0;
      const task = { node, depth: from.depth + 1, before: symbol, at, run, cost };
      tasks.push(task, total + (short.length - at) * COST_PER_UNEXPLAINED);
    };

    const start = trie.follow(ROOT, WORD_START);
    if (start !== NO_NODE) tasks.push({ node: start, depth: 0, before: 0, at: 0, run: 0, cost: 0 }, 0);
    for (let steps = 0, next = tasks.pop(); next && steps++ < options.budget; next = tasks.pop()) {
      const task = next.item;
      if (task.cost + trie.bestPrior(task.node) > best.bound) continue;
      const children = trie.children(task.node);
      steps += Math.floor(children.length / CHILDREN_PER_STEP);
      for (const child of children) {
        const letter = trie.letterOf(task.node, child);
        const symbol = drops.symbolOf(letter);
        if (letter === short.charCodeAt(task.at)) step(task, child, symbol, 0);
        step(task, child, symbol, 1);
      }
    }
    return best.words();
  }
}
