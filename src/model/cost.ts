/**
 * A cost is -ln(probability) in integer units, so that both backends add and compare exactly.
 * One cost fits in 32 bits; a sum along a path needs 64 in C++.
 */
export const COST_PER_NAT = 65536;

export function toCost(nats: number): number {
  return Math.round(nats * COST_PER_NAT);
}

export function toNats(cost: number): number {
  return cost / COST_PER_NAT;
}
