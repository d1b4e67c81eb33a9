import type { General } from "../readings/general.js";
import type { Reading } from "../readings/read-forms.js";
import type { Term } from "../readings/usage.js";
import type { DomainText } from "./domain-text.js";
import type { Sense } from "./shorthand.js";

/**
 * What is taken off a reading's log-odds, in nats. A wrong guess is made at every use of its form, so it is asked
 * for more with each tenfold of uses, and the more if the text never spells it out. Capitals among small letters
 * mark an initialism, which only seems to be a word cut short.
 */
const CAUTION = { tenfold: 0.1, unwrittenTenfold: 0.4, capitals: 5 };
const MOST_SENSES = 6;

/** A form's readings, with shares that allow for what a wrong one would cost. */
export function cautious(
  form: Term,
  readings: readonly Reading[],
  domain: DomainText,
  general: General,
): Sense[] {
  const glosses = general.glossesOf(form.key);
  const doubtOf = ({ target, style }: Reading): number => {
    const isWritten = domain.uses(target) > 0 || glosses.includes(target);
    const isCut =
      (style === "truncation" || style === "skeleton" || style === "typo") && !glosses.includes(target);
    const capitals = isCut ? Math.max(0, form.shouted - (domain.words.get(target)?.shouted ?? 0)) : 0;
    const tenfold = isWritten ? CAUTION.tenfold : CAUTION.unwrittenTenfold;
    return tenfold * Math.log10(form.uses) + CAUTION.capitals * capitals ** 2;
  };
  const senses = readings.slice(0, MOST_SENSES).map((reading) => ({
    target: domain.joined(reading.target),
    share: reading.share / (reading.share + (1 - reading.share) * Math.exp(doubtOf(reading))),
  }));
  return senses.sort((a, b) => b.share - a.share);
}
