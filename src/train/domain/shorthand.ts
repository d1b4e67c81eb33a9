import { sum } from "../readings/usage.js";

/** One thing that a form stands for, and the chance that a use of the form means it. */
export interface Sense {
  target: string;
  share: number;
}

/** Each form's senses, best first. What their shares leave over is the chance that the form is meant as written. */
export type Shorthand = Map<string, Sense[]>;

/** A sense this likely is applied wherever context does not speak against it. */
export const APPLIED_SHARE = 0.5;
/** No sense is certain, and keeping the form needs odds of its own to be measured against. */
const LEAST_KEPT = 0.002;

export function keptShare(senses: readonly Sense[]): number {
  return Math.max(LEAST_KEPT, 1 - sum(senses.map(({ share }) => share)));
}
