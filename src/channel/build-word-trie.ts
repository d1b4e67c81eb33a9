import { invalidArgument, LonghandError } from "../errors.js";
import { pack } from "../model/packed.js";
import { MAX_WORD_LENGTH, markEdges } from "./letters.js";
import {
  END_UNIT,
  LINK_SHIFT,
  MAX_PRIOR,
  MAX_PRIOR_STEPS,
  MAX_SLOTS,
  PRIOR_STEP,
  RARE,
  ROOT,
} from "./word-trie.js";

export interface TrieWord {
  readonly word: string;
  readonly id: number;
  /** An integer cost, at least 0. */
  readonly prior: number;
}

function chooseAlphabet(words: readonly TrieWord[]): number[] {
  const counts = new Uint32Array(0x10000);
  const letters: number[] = [];
  for (const { word } of words) {
    for (let i = 1; i < word.length - 1; i++)
      if (counts[word.charCodeAt(i)]++ === 0) letters.push(word.charCodeAt(i));
  }
  return [END_UNIT, ...letters.sort((a, b) => counts[b] - counts[a] || a - b)].slice(0, RARE);
}

/** Marked and sorted, with the likeliest entry of each word. */
function distinctWords(words: readonly TrieWord[]): TrieWord[] {
  for (const { prior } of words) {
    if (!(prior >= 0 && prior <= MAX_PRIOR)) throw invalidArgument("prior", "0 to 4096 nats", prior);
  }
  return words
    .filter(({ word }) => word.length > 0 && word.length <= MAX_WORD_LENGTH)
    .map(({ word, id, prior }) => ({ word: markEdges(word), id, prior }))
    .sort((a, b) => (a.word < b.word ? -1 : a.word > b.word ? 1 : a.prior - b.prior))
    .filter(({ word }, index, sorted) => word !== sorted[index - 1]?.word);
}

/** Packs a word list for WordSearch. Empty words, and words past MAX_WORD_LENGTH, are left out. */
export function buildWordTrie(words: readonly TrieWord[]): Uint8Array {
  const sorted = distinctWords(words);
  const alphabet = chooseAlphabet(sorted);
  const slots = [0, 0];

  const linkTo = (first: number, best: number): number =>
    (first << LINK_SHIFT) | (Math.min(Math.floor(best / PRIOR_STEP), MAX_PRIOR_STEPS) << 1);

  /** Fills `node` for the words in [start, end), which share `depth` units. Returns their best prior. */
  const fill = (node: number, start: number, end: number, depth: number): number => {
    if (slots.length / 2 > MAX_SLOTS) throw new LonghandError("LIMIT", "the word list is too long to search");
    if (end - start === 1 && depth >= sorted[start].word.length - 1) {
      slots[2 * node] = sorted[start].id;
      slots[2 * node + 1] = (sorted[start].prior << 1) | 1;
      return sorted[start].prior;
    }
    // Most nodes have one word below them, and need no lists.
    const only = end - start === 1 ? alphabet.indexOf(sorted[start].word.charCodeAt(depth)) : -1;
    if (only >= 0) {
      slots[2 * node] = 1 << only;
      slots[2 * node + 1] = linkTo(slots.length / 2, sorted[start].prior);
      return fill(slots.push(0, 0) / 2 - 1, start, end, depth + 1);
    }
    const branches: { letter: number; symbol: number; start: number; end: number }[] = [];
    for (let from = start, to = start; from < end; from = to) {
      const letter = sorted[from].word.charCodeAt(depth);
      while (to < end && sorted[to].word.charCodeAt(depth) === letter) to++;
      const symbol = alphabet.indexOf(letter);
      branches.push({ letter, symbol: symbol < 0 ? RARE : symbol, start: from, end: to });
    }
    branches.sort((a, b) => a.symbol - b.symbol);
    const first = slots.length / 2;
    const children = branches.map(({ letter, symbol }, index) => {
      slots[2 * node] |= 1 << symbol;
      if (symbol === RARE) slots.push(letter, branches.length - 1 - index);
      return slots.push(0, 0) / 2 - 1;
    });
    const best = branches.reduce(
      (least, branch, index) => Math.min(least, fill(children[index], branch.start, branch.end, depth + 1)),
      MAX_PRIOR,
    );
    slots[2 * node + 1] = linkTo(first, best);
    return best;
  };

  fill(ROOT, 0, sorted.length, 0);
  return pack([Uint16Array.from(alphabet), Uint32Array.from(slots)]);
}
