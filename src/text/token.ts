export enum TokenClass {
  /** Letters and digits with inner apostrophes, a lone digit, or a lone "&", "@", "#" or "+". */
  Word,
  /** Parts joined by a slash, dot, hyphen or the like ("c/o", "U-turn", "w/"). Only rewritten whole. */
  Compound,
  Number,
  /** URLs, addresses and paths. */
  Link,
  Handle,
  Hashtag,
  /** Text in backticks, flags, variables, markup and the letters of an emoticon. */
  Code,
  /** Punctuation that ends a sentence, or a line break. */
  Stop,
  /** Punctuation within a sentence. */
  Pause,
  /** Emoji and all else. */
  Symbol,
}

export enum LetterCase {
  /** No capitals. */
  Lower,
  /** Only the first letter is a capital. A lone capital counts. */
  Title,
  /** Two or more letters, all capitals. */
  Upper,
  Mixed,
}

export interface Token {
  /** Offsets in UTF-16 units. */
  start: number;
  end: number;
  class: TokenClass;
  case: LetterCase;
  /**
   * What a vocabulary knows the token by: a word or compound in lower case with straight apostrophes,
   * or one symbol for its whole class.
   */
  key: string;
}

export const NUMBER_KEY = "<num>";
/** The keys of the classes after Compound, in the order of TokenClass. */
export const CLASS_KEYS: readonly string[] = [
  NUMBER_KEY,
  "<url>",
  "<user>",
  "<tag>",
  "<code>",
  ".",
  ",",
  "<sym>",
];

/** A longer word is never looked up or changed. */
export const MAX_WORD_LENGTH = 64;

export function isWordLike(token: Token): boolean {
  return token.class <= TokenClass.Compound;
}
