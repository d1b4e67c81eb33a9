import { Fact } from "../model/facts.js";
import type { Lexicon } from "../model/lexicon.js";
import { asDotless } from "../text/alphabet.js";
import { ENGLISH, type Language, matches } from "../text/language.js";

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** A noun has a capital in at least this percentage of its uses in mid-sentence, even among careless writers. */
const LEAST_CAPITALISED = 55;

/** How a language is read and written around the decoder, which knows only small letters. */
export class Orthography {
  constructor(
    readonly language: Language,
    private readonly lexicon?: Lexicon,
  ) {}

  /** The text as the decoder must see it. Its length is the same. */
  asRead(text: string): string {
    return this.language.dotlessI ? asDotless(text) : text;
  }

  toCapitals(text: string): string {
    return (this.language.dotlessI ? text.replaceAll("i", "İ") : text).toUpperCase();
  }

  /** Gives the nouns of a replacement their capitals, if the language does. */
  withNouns(replacement: string): string {
    const { language, lexicon } = this;
    if (!language.capitalNouns || !lexicon) return replacement;
    return replacement.replace(WORD, (word) =>
      lexicon.fact(lexicon.find(word), Fact.Capitalised) >= LEAST_CAPITALISED
        ? this.toCapitals(word[0]) + word.slice(1)
        : word,
    );
  }

  swears(target: string): boolean {
    return (target.match(WORD) ?? []).some((word) => matches(this.language.swearing, word));
  }
}

export const ENGLISH_ORTHOGRAPHY = new Orthography(ENGLISH);
