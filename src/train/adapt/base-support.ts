import type { Reading } from "../../decode/readings.js";
import type { EditKind } from "../../model/edit-kind.js";
import { hasDigit, type Term } from "./domain-text.js";
import { isDerived, MOST_SLIPS, type Sources } from "./evidence.js";
import { GENERAL_SIZE } from "./shorthand.js";
import { isInflectionOf, piecesOf } from "./word-forms.js";

const EVERYDAY_WORDS = 100;
/** An everyday word is in use if the domain has it at this share of its general rate. */
const LEAST_RATE = 0.2;
const CONVERSATIONAL_SHARE = 0.7;
/** A word this many times commoner in the domain than in general has a meaning of its own there. */
const SPECIAL_RATE = 10;
/** A shorter word is near too many others to be corrected to one that the domain never uses. */
const SHORTEST_CLEAR_SLIP = 6;
const LONGEST_CODE = 3;
const MOST_CLOSER_WORDS = 5;

/** Whether a reading could easily be wrong outside chat, where the same few letters are a code or a term. */
export function isChatOnly(word: string, kind: EditKind): boolean {
  return kind === "acronym" || hasDigit(word) || piecesOf(word).join("").length <= LONGEST_CODE;
}

/** Judges whether what the base model makes of a word holds in the domain. */
export class BaseSupport {
  readonly isConversational: boolean;

  constructor(private readonly sources: Sources) {
    const { domain, general } = sources;
    const everyday = [...general.listedWords()]
      .sort((a, b) => general.count(b) - general.count(a))
      .slice(0, EVERYDAY_WORDS);
    const inUse = everyday.filter((word) => domain.uses(word) >= LEAST_RATE * this.expectedUses(word));
    this.isConversational = inUse.length >= CONVERSATIONAL_SHARE * everyday.length;
  }

  /** Whether the word is used as it is anywhere, so that the base knows it better than the domain can. */
  isOrdinary(word: Term): boolean {
    return this.isConversational && this.sources.general.count(word.key) > 0 && !this.isSpecial(word);
  }

  supports(word: Term, { target, kind }: Reading): boolean {
    const { contexts, domain, general, language } = this.sources;
    const { key, places } = word;
    if (this.isOrdinary(word)) return true;
    if (hasDigit(key) || key.length === 1 || places.length === 0) return false;
    if (isDerived(key, this.sources) || isInflectionOf(key, target, language)) return false;
    if (target.replaceAll("'", "") === key) return true;
    const term = domain.words.get(target) ?? domain.phrases.get(target);
    if (places.length > MOST_SLIPS || isChatOnly(key, kind) || general.isListed(key)) {
      return term !== undefined && contexts.likeness(word, term).closer <= MOST_CLOSER_WORDS;
    }
    return term !== undefined || key.length >= SHORTEST_CLEAR_SLIP;
  }

  private isSpecial({ key, places }: Term): boolean {
    return places.length - MOST_SLIPS > SPECIAL_RATE * this.expectedUses(key);
  }

  private expectedUses(word: string): number {
    return (this.sources.general.count(word) * this.sources.domain.size) / GENERAL_SIZE;
  }
}
