/** What the tokenizer needs of a character. Those from Letter on make up words. */
export enum CharKind {
  Other,
  Space,
  LineBreak,
  Letter,
  Capital,
  Digit,
  /** Belongs to the grapheme before it: a combining mark, a joiner, a skin tone. */
  Extend,
}

/** The native tokenizer is handed these tables, so both backends read Unicode alike. */
export interface Alphabet {
  /** The CharKind of each code point in the first two planes. */
  kinds: Uint8Array;
  /** Each UTF-16 unit in lower case, with the curly apostrophe made straight. */
  folded: Uint16Array;
}

const TABLED = 0x20000;
/** "ı" has no capital of its own, so this noncharacter, which Unicode leaves to a program's own use, serves as one. */
const DOTLESS_CAPITAL = "\ufdd0";

// Later patterns win. Characters that join the grapheme after them (Prepend in UAX #29) count as
// letters, so that no word starts right behind one.
const PATTERNS: readonly [RegExp, CharKind][] = [
  [/[\p{L}\p{N}\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\u{110bd}\u{110cd}]+/gu, CharKind.Letter],
  [/[\p{Lu}\p{Lt}]+/gu, CharKind.Capital],
  [/[0-9]+/gu, CharKind.Digit],
  [/[\p{M}\p{Grapheme_Extend}\p{Emoji_Modifier}\p{Join_Control}]+/gu, CharKind.Extend],
  [/\s+/gu, CharKind.Space],
  [/[\n\r\v\f\u0085\u2028\u2029]+/gu, CharKind.LineBreak],
];

/** Every tabled code point in order, in UTF-16. */
function allUnits(): Uint16Array {
  const units = new Uint16Array(0x30000);
  for (let code = 0; code < 0x10000; code++) {
    units[code] = code;
    units[0x10000 + 2 * code] = 0xd800 + (code >> 10);
    units[0x10001 + 2 * code] = 0xdc00 + (code & 0x3ff);
  }
  return units;
}

// Every program runs this as it starts, so it visits no character that it need not.
function build(): Alphabet {
  const units = allUnits();
  const folded = units.slice(0, 0x10000);
  const characters = new TextDecoder("utf-16le").decode(units.fill(0xfffd, 0xd800, 0xe000));
  const codeAt = (index: number): number => (index < 0x10000 ? index : 0x8000 + index / 2);
  const kinds = new Uint8Array(TABLED);
  for (const [pattern, kind] of PATTERNS) {
    for (let run = pattern.exec(characters); run; run = pattern.exec(characters))
      kinds.fill(kind, codeAt(run.index), codeAt(pattern.lastIndex));
  }
  const basic = kinds.subarray(0, folded.length);
  for (
    let unit = basic.indexOf(CharKind.Capital);
    unit >= 0;
    unit = basic.indexOf(CharKind.Capital, unit + 1)
  ) {
    const lower = characters[unit].toLowerCase();
    if (lower.length === 1) folded[unit] = lower.charCodeAt(0);
  }
  folded[0x2019] = 0x27;
  kinds[DOTLESS_CAPITAL.charCodeAt(0)] = CharKind.Capital;
  folded[DOTLESS_CAPITAL.charCodeAt(0)] = "ı".charCodeAt(0);
  return { kinds, folded };
}

export const ALPHABET: Alphabet = build();

/** A text of the same length and case that folds as Turkish does: "I" to "ı", and "İ" to "i". */
export function asDotless(text: string): string {
  return text.replaceAll("I", DOTLESS_CAPITAL).replaceAll("İ", "I");
}

/** Makes all of this thread's text fold so. */
export function foldDotless(): void {
  for (const [capital, small] of ["Iı", "İi"]) ALPHABET.folded[capital.charCodeAt(0)] = small.charCodeAt(0);
}

export function kindOf(codePoint: number): CharKind {
  if (codePoint < TABLED) return ALPHABET.kinds[codePoint];
  if (codePoint < 0x40000) return CharKind.Letter;
  return codePoint >> 12 === 0xe0 ? CharKind.Extend : CharKind.Other;
}

/** A word as vocabularies hold it. The length never changes. */
export function fold(word: string): string {
  let folded = "";
  let copied = 0;
  for (let index = 0; index < word.length; index++) {
    const unit = ALPHABET.folded[word.charCodeAt(index)];
    if (unit === word.charCodeAt(index)) continue;
    folded += word.slice(copied, index) + String.fromCharCode(unit);
    copied = index + 1;
  }
  return copied === 0 ? word : folded + word.slice(copied);
}
