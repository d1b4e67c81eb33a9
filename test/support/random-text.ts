import type { Random } from "../../src/random.js";

/** What the tokenizer has a rule for, and characters on the edges of its tables. */
const PIECES = [
  ..."aAzZ019'’‘`-/._\\=+*&@#:~^|‐$€%<>;{([!?…,—\t\n\r\0",
  ..."éÉİßǅжЖ中\u0301\u200d\ufe0f\u0600\u00a0\u0085\u2028\ufeff\uffff",
  ..."😀🏽𐐀\u{110bd}\u{20000}\u{40000}\u{e0067}\u{10ffff}",
  ...["\ud800", "\udc00", "```", "://", "www.", "1,5", " -", " & "],
  ..."\u00ad\u200b\u200c\u200e\u2060–)]}«）",
  ...[
    "&amp;",
    "&#39;",
    "&#X2019",
    "&#146;",
    "&nbsp;",
    "&eacute;",
    "&QUOT;",
    "&shy;",
    "&#x1f600;",
    "&#",
    "amp;",
  ],
  ...["**", " *", "* ", " __", "__ ", "~~", "-\n", "-\r\n ", "<b>", "<br>", "</", "]("],
  ...["[b]", "[/B]", "[quote=a]", "[/quote]", "[*]", "[code]", "[/code]", " '", "' ", "in' ", ";t ", " w/"],
  ...["{{", "}}", "{%", "${", "<%", "%>", "<?=", "?>", '\\"', "\n```\n"],
];

export const pick = <Item>(random: Random, items: readonly Item[]): Item => items[random.below(items.length)];

function inAnyCase(random: Random, word: string): string {
  return pick(random, [
    word,
    word,
    word,
    word.toUpperCase(),
    word.replace(/./, (first) => first.toUpperCase()),
  ]);
}

/** `words` in any case, with `oddness` as the share of awkward pieces and arbitrary code points among them. */
export function randomText(
  random: Random,
  words: readonly string[],
  length: number,
  oddness: number,
): string {
  return Array.from({ length }, () => {
    if (random.fraction() >= oddness)
      return inAnyCase(random, pick(random, words)) + (random.below(8) ? " " : "");
    return random.below(8) ? pick(random, PIECES) : String.fromCodePoint(random.below(0x22000));
  }).join("");
}
