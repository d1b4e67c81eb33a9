import { isTarget } from "../draft.js";
import type { General } from "../readings/general.js";
import type { DomainText } from "./domain-text.js";
import { APPLIED_SHARE, type Shorthand } from "./shorthand.js";

/**
 * Takes out what would bring a few rows' own words into the model. A word that the base lacks and few rows have is
 * no target, and is a form only if it is mended to a standard word and not written as a name.
 */
export function forgetPersonal(
  shorthand: Shorthand,
  domain: DomainText,
  general: General,
  answers: Shorthand,
): void {
  const { entries } = general.draft;
  const isStandard = (word: string): boolean => general.has(word) || isTarget(entries.get(word));
  const mayStore = (word: string): boolean => general.knows(word) || domain.isShared(word);
  for (const [form, all] of shorthand) {
    if (answers.has(form)) continue;
    const senses = all.filter(({ target }) => mayStore(target) || target.split(/[ -]/).every(mayStore));
    const isMended = senses[0]?.share >= APPLIED_SHARE && senses[0].target.split(" ").every(isStandard);
    if (mayStore(form) || (isMended && !domain.words.get(form)?.capitalised)) shorthand.set(form, senses);
    else shorthand.delete(form);
  }
}
