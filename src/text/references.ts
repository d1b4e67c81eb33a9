/** HTML's names for spaces, invisible marks, punctuation and common signs, in lower case. */
// biome-ignore format: a table
const NAMED = new Map(Object.entries({
  amp: 0x26, apos: 0x27, ast: 0x2a, bdquo: 0x201e, bsol: 0x5c, bull: 0x2022, cent: 0xa2, check: 0x2713,
  colon: 0x3a, comma: 0x2c, commat: 0x40, copy: 0xa9, dagger: 0x2020, darr: 0x2193, dash: 0x2010, deg: 0xb0,
  divide: 0xf7, dollar: 0x24, emsp: 0x2003, ensp: 0x2002, equals: 0x3d, euro: 0x20ac, excl: 0x21,
  ge: 0x2265, grave: 0x60, gt: 0x3e, hairsp: 0x200a, harr: 0x2194, hearts: 0x2665, hellip: 0x2026,
  horbar: 0x2015, hyphen: 0x2010, iexcl: 0xa1, iquest: 0xbf, laquo: 0xab, larr: 0x2190, lbrace: 0x7b,
  lbrack: 0x5b, lcub: 0x7b, ldquo: 0x201c, le: 0x2264, lowbar: 0x5f, lpar: 0x28, lrm: 0x200e,
  lsaquo: 0x2039, lsqb: 0x5b, lsquo: 0x2018, lt: 0x3c, mdash: 0x2014, middot: 0xb7, minus: 0x2212,
  nbsp: 0xa0, ndash: 0x2013, ne: 0x2260, newline: 0xa, nobreak: 0x2060, num: 0x23, numsp: 0x2007,
  para: 0xb6, percnt: 0x25, period: 0x2e, plus: 0x2b, plusmn: 0xb1, pound: 0xa3, prime: 0x2032, quest: 0x3f,
  quot: 0x22, raquo: 0xbb, rarr: 0x2192, rbrace: 0x7d, rbrack: 0x5d, rcub: 0x7d, rdquo: 0x201d, reg: 0xae,
  rlm: 0x200f, rpar: 0x29, rsaquo: 0x203a, rsqb: 0x5d, rsquo: 0x2019, rsquor: 0x2019, sbquo: 0x201a,
  sect: 0xa7, semi: 0x3b, shy: 0xad, sol: 0x2f, star: 0x2606, tab: 0x9, thinsp: 0x2009, times: 0xd7,
  trade: 0x2122, uarr: 0x2191, vert: 0x7c, yen: 0xa5, zerowidthspace: 0x200b, zwj: 0x200d, zwnj: 0x200c,
}));
/** Any other name is read as a letter, as most in use are. That keeps the word around it from change. */
const SOME_LETTER = "x";
/** HTML reads the numbers from 128 to 159 as Windows-1252: "&#146;" is an apostrophe. */
const WINDOWS_1252 =
  "\u20ac\ufffd\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152\ufffd\u017d\ufffd" +
  "\ufffd\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153\ufffd\u017e\u0178";
/** What follows the ampersand. As in HTML, a number needs no semicolon. */
const BODY = /#(\d{1,8});?|#x([\da-f]{1,8});?|([a-z][a-z\d]{1,31});/iy;

export interface Reference {
  characters: string;
  end: number;
}

function numbered(code: number): string {
  if (code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) return "\ufffd";
  return WINDOWS_1252[code - 128] ?? String.fromCodePoint(code);
}

function named(name: string): string {
  const code = NAMED.get(name.toLowerCase());
  return code === undefined ? SOME_LETTER : String.fromCharCode(code);
}

/** What an ampersand at `at` starts: a character reference, however often it was escaped, or else itself. */
export function referenceAt(text: string, at: number): Reference | undefined {
  if (text[at] !== "&") return undefined;
  const reference = { characters: "&", end: at + 1 };
  while (reference.characters === "&") {
    BODY.lastIndex = reference.end;
    const match = BODY.exec(text);
    if (!match) break;
    const [, decimal, hex, name] = match;
    reference.characters = name ? named(name) : numbered(hex ? Number.parseInt(hex, 16) : Number(decimal));
    reference.end = BODY.lastIndex;
  }
  return reference;
}
