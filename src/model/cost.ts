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

/** The cost of what cannot happen. A few of these can be added within 32 bits. */
export const NEVER = 4096 * COST_PER_NAT;

const STEP = COST_PER_NAT / 64;
/** ln(1 + e^-x) by steps of x, until it rounds to nothing. */
const CORRECTION = Int32Array.from({ length: 64 * 12 }, (_, step) =>
  toCost(Math.log1p(Math.exp(-step / 64))),
);

function correction(a: number, b: number): number {
  const step = Math.floor(Math.abs(a - b) / STEP);
  return step < CORRECTION.length ? CORRECTION[step] : 0;
}

/** ln(e^a + e^b) in integers, so that both backends agree. */
export function addLogs(a: number, b: number): number {
  return Math.max(a, b) + correction(a, b);
}

/** The cost of either of two events. */
export function either(a: number, b: number): number {
  return Math.min(a, b) - correction(a, b);
}
