import type { LanguageModel } from "../lm/language-model.js";
import type { Sentence } from "./sentence.js";

/** Costs of some words put in place of a span of tokens. */
export interface ContextCost {
  /** Of the words themselves, after those before them. */
  own: number;
  /** Of the words after them, as far as the language model looks back. */
  onward: number;
}

export function contextCost(
  lm: LanguageModel,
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
  const cost = { own: 0, onward: 0 };
  for (const word of words) cost.own += read(word);
  const to = contextStart[end];
  for (let at = to; at < Math.min(context.length, to + reach); at++) cost.onward += read(context[at]);
  return cost;
}
