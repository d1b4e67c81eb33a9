import { Fact, Gloss, WordFlag } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import { hasWordFlag } from "../draft.js";
import type { Label, Labelled } from "../labels.js";
import { isNonstandard, isWritable } from "../lexicon/glossary.js";

/**
 * What a file of examples holds. `labels` follow the glossary's rules. `gold` was made by other rules, and misses some
 * errors. Of `changes`, only the changed words are known. `right` is text in which nothing is to be changed.
 */
export const HOLDINGS = ["labels", "gold", "changes", "right"] as const;
export type Holding = (typeof HOLDINGS)[number];

/** Labelled sentences of one kind, and what each of their words counts for in the ranker. */
export interface Source {
  name: string;
  holds: Holding;
  weight: number;
  /** What a word that changes counts for, if that differs. */
  changeWeight?: number;
  sentences: Labelled[];
}

/** Only a source that knows all of its words says how often a form means each thing. */
export const isCounted = ({ holds }: Source): boolean => holds === "labels" || holds === "gold";

const STYLES: readonly Gloss[] = [Gloss.Word, Gloss.Noise, Gloss.Slur];

/** Whether a label shows only that its makers had other rules: it keeps "gonna", expands "bro" or writes a slur. */
function followsOtherRules(entries: Entries, { source, target }: Label): boolean {
  const entry = entries.get(source);
  if (source === target) return isNonstandard(entry);
  const isStyle = entry !== undefined && STYLES.includes(entry.facts[Fact.Gloss]);
  return isStyle || hasWordFlag(entry, WordFlag.Spared) || !isWritable(entries, target);
}

/** The source without the labels that are not learnt from. No label is changed. */
export function usablePart(entries: Entries, source: Source): Source {
  const isUsable = (label: Label): boolean => {
    const isKept = label.source === label.target;
    if (source.holds === "labels") return isKept || isWritable(entries, label.target);
    if (source.holds === "right") return true;
    return !followsOtherRules(entries, label) && !(isKept && source.holds === "changes");
  };
  const sentences = source.sentences.map(({ text, labels }) => ({ text, labels: labels.filter(isUsable) }));
  return { ...source, sentences };
}
