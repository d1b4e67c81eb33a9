import { addLogs, COST_PER_NAT, toNats } from "../model/cost.js";

/** Margins stay within this, which is certainty to any printed precision. */
export const MAX_MARGIN = 64 * COST_PER_NAT;

/** The log-odds of one of a token's options against all the others and against keeping, which scores 0. */
export function marginOf(scores: readonly number[], chosen: number): number {
  const others = scores.reduce((sum, score, index) => (index === chosen ? sum : addLogs(sum, score)), 0);
  return Math.max(-MAX_MARGIN, Math.min(MAX_MARGIN, scores[chosen] - others));
}

export function toConfidence(margin: number): number {
  return 1 / (1 + Math.exp(-toNats(margin)));
}

/** The least margin that has this confidence. */
export function toMargin(confidence: number): number {
  const margin = Math.ceil(COST_PER_NAT * Math.log(confidence / (1 - confidence)));
  return Math.max(-MAX_MARGIN, Math.min(MAX_MARGIN, margin));
}
