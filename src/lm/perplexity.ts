import { LonghandError } from "../errors.js";
import { toNats } from "../model/cost.js";
import type { TokenBlocks } from "../model/word-ids.js";
import type { LanguageModel } from "./language-model.js";

/** Perplexity per token. Sentence ends count as tokens, and so do unknown words, as `<unk>`. */
export function perplexity(model: LanguageModel, corpus: TokenBlocks): number {
  let cost = 0;
  let tokens = 0;
  for (const block of corpus) {
    cost = model.score(block).reduce((sum, tokenCost) => sum + tokenCost, cost);
    tokens += block.length;
  }
  if (tokens === 0) throw new LonghandError("DATA", "there is no text to measure perplexity on");
  return Math.exp(toNats(cost) / tokens);
}
