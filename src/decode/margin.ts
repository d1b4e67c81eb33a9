import { COST_PER_NAT, toCost, toNats } from "../model/cost.js";

const STEP = COST_PER_NAT / 64;
/** ln(1 + e^-x) by steps of x, until it rounds to nothing. */
const CORRECTION = Int32Array.from({ length: 64 * 12 }, (_, step) =>
  toCost(Math.log1p(Math.exp(-step / 64))),
);

/** Margins stay within this, which is certainty to any printed precision. */
export const MAX_MARGIN = 64 * COST_PER_NAT;

/** ln(e^a + e^b) in integers, so that both backends agree. */
function addLogs(a: number, b: number): number {
  return Math.max(a, b) + (CORRECTION[Math.floor(Math.abs(a - b) / STEP)] ?? 0);
}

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
