import { COST_PER_NAT, toCost } from "../model/cost.js";
import { BucketQueue } from "./bucket-queue.js";
import { type Channel, type Rule, UNREACHABLE } from "./channel.js";
import { deletionAt, Edit, insertionAt } from "./edits.js";
import { isInside, MAX_WORD_LENGTH, markEdges } from "./letters.js";
import { type FoundWord, type SearchOptions, Shortlist } from "./shortlist.js";
import { NO_NODE, ROOT, type WordTrie } from "./word-trie.js";

/** For training, where a missed candidate is missed for good. */
export const WIDE_SEARCH: SearchOptions = { limit: 10, beam: toCost(10), maxCost: toCost(32), budget: 2000 };

/** What a letter not yet explained is expected to add to a total. It orders tasks, and prunes none. */
const COST_PER_LETTER = toCost(4);
const TIERS = 4;

/** A state's edits are tried one tier at a time (under 3, 5 and 7 nats, then the rest), so dear ones seldom are. */
function tierOf(cost: number): number {
  return Math.min(Math.floor(Math.max(cost - COST_PER_NAT, 0) / (2 * COST_PER_NAT)), TIERS - 1);
}

/** What can be written at one place in the noisy word. An edit that cannot costs UNREACHABLE. */
interface Place {
  readonly rules: readonly Rule[];
  readonly insertion: number;
  readonly deletion: number;
  readonly substitution: number;
  readonly swap: number;
  /** The cheapest rule or edit in each tier or a later one. */
  readonly cheapest: readonly number[];
  /** A guess at what the rest of the word will add to the total. */
  readonly rest: number;
}

function placesOf(channel: Channel, noisy: string): Place[] {
  const costIf = (possible: boolean, edit: Edit): number =>
    possible ? channel.editCosts[edit] : UNREACHABLE;
  const places: Place[] = [];
  for (let at = noisy.length - 1, rest = 0; at >= 0; at--) {
    const rules = channel.rulesAt(noisy, at);
    const edits = {
      insertion: costIf(isInside(noisy, at), insertionAt(noisy, at)),
      deletion: costIf(at > 0, deletionAt(noisy, at)),
      substitution: costIf(isInside(noisy, at), Edit.SUBSTITUTE),
      swap: costIf(isInside(noisy, at) && isInside(noisy, at + 1), Edit.SWAP),
    };
    const cheapest: number[] = new Array(TIERS + 1).fill(UNREACHABLE);
    for (const cost of [...Object.values(edits), ...rules.map((rule) => rule.cost)]) {
      for (let tier = tierOf(cost); tier >= 0; tier--) cheapest[tier] = Math.min(cheapest[tier], cost);
    }
    rest += Math.min(COST_PER_LETTER, edits.insertion);
    places.unshift({ rules, cheapest, rest, ...edits });
  }
  return places;
}

/** A prefix in the trie that is written as the first `at` units of the noisy word, at `cost`. */
interface Task {
  readonly node: number;
  readonly at: number;
  readonly cost: number;
  /** The edits to try there. */
  readonly tier: number;
}

/** One best-first search. A task is dropped once its cost and its subtree's best prior pass the bound. */
class Search {
  readonly best: Shortlist;
  private readonly places: Place[];
  private readonly itself: number;
  private readonly tasks = new BucketQueue<Task>();
  private readonly cheapestVisit = new Map<number, number>();
  private steps = 0;

  constructor(
    channel: Channel,
    private readonly trie: WordTrie,
    private readonly noisy: string,
    private readonly options: SearchOptions,
  ) {
    this.places = placesOf(channel, noisy);
    this.itself = trie.follow(ROOT, noisy);
    this.best = new Shortlist(options);
  }

  run(): void {
    const { budget } = this.options;
    this.sweep();
    this.reach(ROOT, 0, 0);
    for (let next = this.tasks.pop(); next && this.steps++ < budget; next = this.tasks.pop()) {
      const { node, at, cost, tier } = next.item;
      const { cheapest } = this.places[at];
      const total = cost + this.trie.bestPrior(node);
      if (total + cheapest[tier] > this.best.bound) continue;
      if (tier === tierOf(cheapest[0])) {
        const state = node * 128 + at;
        if (cost >= (this.cheapestVisit.get(state) ?? Infinity)) continue;
        this.cheapestVisit.set(state, cost);
      }
      this.tryEdits(next.item);
      this.defer(node, at, cost, total, tier + 1);
    }
  }

  /**
   * Offers every word that is one rule or edit away, outside the budget. The tasks would come last to a dear slip
   * early in the word, such as "fifferent".
   */
  private sweep(): void {
    const { noisy, trie, best } = this;
    for (
      let node = ROOT, at = 0;
      node !== NO_NODE && at < noisy.length;
      node = trie.follow(node, noisy[at++])
    ) {
      const slack = best.bound - trie.bestPrior(node);
      const isDue = (edit: number): boolean => edit <= slack;
      this.forEachStep(node, at, isDue, (next, from, cost) => {
        const leaf = trie.follow(next, noisy.slice(from));
        if (leaf === NO_NODE || leaf === this.itself || !trie.isLeaf(leaf)) return;
        const total = cost + trie.bestPrior(leaf);
        if (total <= best.bound) best.offer(trie.wordId(leaf), cost, total);
      });
    }
  }

  /** Follows the rest of the word unchanged, and leaves a task wherever an edit could still pay. */
  private reach(start: number, from: number, cost: number): void {
    for (let node = start, at = from; node !== NO_NODE; node = this.trie.follow(node, this.noisy[at++])) {
      const total = cost + this.trie.bestPrior(node);
      if (total > this.best.bound) return;
      this.steps++;
      if (at === this.noisy.length) {
        if (node !== this.itself && this.trie.isLeaf(node))
          this.best.offer(this.trie.wordId(node), cost, total);
        return;
      }
      this.defer(node, at, cost, total, 0);
    }
  }

  private defer(node: number, at: number, cost: number, total: number, tier: number): void {
    const { cheapest, rest } = this.places[at];
    const edit = cheapest[tier];
    if (total + edit > this.best.bound) return;
    // Half of the edit, since it may explain letters that `rest` has counted.
    this.tasks.push({ node, at, cost, tier: tierOf(edit) }, total + (edit >> 1) + rest);
  }

  private tryEdits({ node, at, cost, tier }: Task): void {
    const isDue = (edit: number): boolean => edit !== UNREACHABLE && tierOf(edit) === tier;
    this.forEachStep(node, at, isDue, (next, from, edit) => this.reach(next, from, cost + edit));
  }

  /** Visits where each rule or edit that is due leads, in the trie and in the word, with its cost. */
  private forEachStep(
    node: number,
    at: number,
    isDue: (cost: number) => boolean,
    visit: (node: number, at: number, cost: number) => void,
  ): void {
    const { noisy, trie } = this;
    const { rules, insertion, deletion, substitution, swap } = this.places[at];
    for (const rule of rules) {
      if (isDue(rule.cost)) visit(trie.follow(node, rule.canonical), at + rule.noisy.length, rule.cost);
    }
    if (isDue(insertion)) visit(node, at + 1, insertion);
    if (isDue(swap)) visit(trie.follow(node, noisy[at + 1] + noisy[at]), at + 2, swap);
    if (isDue(deletion)) for (const child of trie.children(node)) visit(child, at, deletion);
    if (isDue(substitution)) for (const child of trie.children(node)) visit(child, at + 1, substitution);
  }
}

/** Finds the words that a noisy word most likely stands for. */
export class WordSearch {
  constructor(
    private readonly channel: Channel,
    private readonly trie: WordTrie,
  ) {}

  /** The best words by total and then by id, without `noisy` itself. */
  find(noisy: string, options: SearchOptions): FoundWord[] {
    if (noisy.length > MAX_WORD_LENGTH || options.limit === 0) return [];
    const search = new Search(this.channel, this.trie, markEdges(noisy), options);
    search.run();
    return search.best.words();
  }
}
