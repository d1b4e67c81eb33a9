import { Fact, Gloss } from "../../model/facts.js";
import { usualArc } from "../draft.js";
import { type Doubts, NEXT_ANSWERS, SETTLED_SHARE } from "../learnt.js";
import type { General } from "../readings/general.js";
import { sum } from "../readings/usage.js";
import { hasDigit } from "../readings/word-forms.js";
import type { DomainText, DomainWord } from "./domain-text.js";
import { keptShare, type Shorthand } from "./shorthand.js";

/** A listed word is in doubt if its readings have this share. */
const DOUBTED_SHARE = 0.05;

/** How many uses of the corpus are in doubt, and how far training and the user's answers have settled them. `scale` is the corpus's size over its sample's. */
export function countDoubts(
  domain: DomainText,
  general: General,
  shorthand: Shorthand,
  answers: Shorthand,
  scale: number,
): Doubts {
  const isDoubtful = ({ key, cleanUses }: DomainWord): boolean => {
    if (answers.has(key) || 1 - keptShare(shorthand.get(key) ?? []) >= DOUBTED_SHARE) return true;
    const isKnown = cleanUses > 0 || key.split(/[-/]/).every((part) => general.has(part));
    return !isKnown && key.length > 1 && !hasDigit(key);
  };
  const isSettled = ({ key }: DomainWord): boolean => {
    const [senses, entry] = [shorthand.get(key), general.draft.entries.get(key)];
    if (answers.has(key)) return true;
    if (senses) return 1 - keptShare(senses) >= SETTLED_SHARE;
    return entry !== undefined && (usualArc(entry) !== undefined || entry.facts[Fact.Gloss] !== Gloss.None);
  };
  const doubtful = [...domain.words.values()].filter(isDoubtful);
  const countOf = ({ count }: DomainWord): number => Math.round(count * scale);
  const open = doubtful.filter((word) => !isSettled(word)).map(countOf);
  const uses = sum(doubtful.map(countOf));
  return {
    uses,
    rows: NEXT_ANSWERS,
    settled: uses - sum(open),
    next: sum(open.sort((a, b) => b - a).slice(0, NEXT_ANSWERS)),
  };
}
