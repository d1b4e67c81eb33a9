import { SENTENCE_END, UNKNOWN } from "../../model/word-ids.js";
import { CLASS_KEYS, TokenClass } from "../../text/token.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import { type Draft, idsOf, isTarget, usualArc } from "../draft.js";
import type { General } from "../readings/general.js";
import { hasDigit } from "../readings/word-forms.js";
import type { DomainText } from "./domain-text.js";
import { keptShare, type Sense } from "./shorthand.js";

/** A use is written out as a sense, or as it stands, only if that is this likely. */
const SURE = 0.6;
/** Stands for a use in doubt. As <unk> it would vouch for the form, and as either sense for that sense. */
const IN_DOUBT = CLASS_KEYS[TokenClass.Code - TokenClass.Number];

/** The senses of the form that starts at an offset of one of the corpus's texts, if the domain has judged the form. */
export type SensesAt = (form: string, text: number, start: number) => readonly Sense[] | undefined;

/** The word ids of each row. */
export type WrittenOut = Record<"corpus" | "clean", Uint32Array[]>;

/** Senses that leave a use in doubt. */
export const UNDECIDED: readonly Sense[] = [{ target: IN_DOUBT, share: 1 }];

function meaningOf(form: string, senses: readonly Sense[]): string {
  return senses.find(({ share }) => share >= SURE)?.target ?? (keptShare(senses) >= SURE ? form : IN_DOUBT);
}

/** The corpus and the clean text, with shorthand written out and what is not standard as <unk>. */
export function writtenOut(
  { entries }: Draft,
  domain: DomainText,
  general: General,
  sensesAt: SensesAt,
): WrittenOut {
  const ids = idsOf(entries);
  const idOf = (word: string, isOwn: boolean): number => {
    const id = ids.get(word) ?? UNKNOWN;
    return isOwn || id < FIRST_WORD || general.lm?.knows(id) || isTarget(entries.get(word)) ? id : UNKNOWN;
  };
  const write = (
    text: string,
    sensesOf: (key: string, start: number) => ReturnType<SensesAt>,
  ): Uint32Array => {
    const { passage, whole } = domain.read(text);
    const row: number[] = [];
    passage.tokens.forEach(({ key, start, class: type }, at) => {
      const entry = entries.get(key);
      const senses = at < whole ? sensesOf(key, start) : UNDECIDED;
      const meaning = senses ? meaningOf(key, senses) : ((entry && usualArc(entry)?.target) ?? key);
      const isOwn = meaning !== key || (senses !== undefined && domain.uses(key) > 1 && !hasDigit(key));
      for (const word of meaning.split(" ")) row.push(idOf(word, isOwn));
      // The decoder reads no further than a stop.
      if (type === TokenClass.Stop || at === passage.tokens.length - 1) row.push(SENTENCE_END);
    });
    return Uint32Array.from(row);
  };
  return {
    corpus: domain.texts.map((text, index) => write(text, (key, start) => sensesAt(key, index, start))),
    clean: domain.cleanTexts.map((text) => write(text, () => [])),
  };
}
