import { COST_PER_NAT } from "../core/cost.js";
import { UNKNOWN } from "../core/word-ids.js";
import type { LanguageModel } from "../lm/language-model.js";
import { Fact, RARITY_PER_NAT } from "../model/facts.js";
import type { Lexicon } from "../model/lexicon.js";
import type { Sentence } from "./sentence.js";

const COST_PER_RARITY = Math.trunc(COST_PER_NAT / RARITY_PER_NAT);

/** Costs of some words put in place of a span of tokens. */
export interface ContextCost {
  /** Of the words themselves, after those before them. */
  own: number;
  /** Of the words after them, as far as the language model looks back. */
  onward: number;
  /** Of the words with no context. */
  alone: number;
}

export function contextCost(
  lm: LanguageModel,
  lexicon: Lexicon,
  { context, contextStart }: Sentence,
  first: number,
  end: number,
  words: readonly number[],
): ContextCost {
  const reach = lm.order - 1;
  const from = contextStart[first];
  let state = from < reach ? lm.start : lm.empty;
  const read = (word: number): number => {
    const cost = lm.cost(state, word);
    state = lm.next;
    return cost;
  };
  for (let at = Math.max(0, from - reach); at < from; at++) read(context[at]);
  const cost = { own: 0, onward: 0, alone: 0 };
  for (const word of words) {
    cost.own += read(word);
    cost.alone += lexicon.fact(lm.knows(word) ? word : UNKNOWN, Fact.Rarity) * COST_PER_RARITY;
  }
  const to = contextStart[end];
  for (let at = to; at < Math.min(context.length, to + reach); at++) cost.onward += read(context[at]);
  return cost;
}
