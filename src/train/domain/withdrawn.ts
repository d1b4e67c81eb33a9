import { ArcFlag } from "../../model/facts.js";
import { fold } from "../../text/alphabet.js";
import { type Draft, hasFlag } from "../draft.js";
import type { Inputs } from "../training.js";

/** The forms that the base had an answer for, which an overrides file has since cleared. */
export function withdrawnForms({ base, overrides, choices }: Inputs): string[] {
  const earlier = base ? [...base.overrides.keys(), ...base.choices.keys()] : [];
  return earlier.filter((form) => !overrides.has(form) && !choices.has(form)).map(fold);
}

/** An answer also became readings of the base, which would go on applying it. */
export function forgetWithdrawn({ entries }: Draft, inputs: Inputs): void {
  for (const form of withdrawnForms(inputs)) {
    const entry = entries.get(form);
    if (entry) entry.arcs = entry.arcs.filter((arc) => !hasFlag(arc, ArcFlag.Unranked));
  }
}
