export type Pair = readonly [original: string, replacement: string];

/**
 * An engine reads both sides with the field's analyzer, which may drop signs. "w/" would then stand for every "w",
 * and Lucene refuses the whole file if nothing is left of a term.
 */
const KEEPS_ITS_EDGES = /^[\p{L}\p{N}](.*[\p{L}\p{M}\p{N}])?$/u;
const HAS_A_WORD = /[\p{L}\p{N}]/u;

/** A comma parts terms, and "=>" sides. No original starts with the "#" of a comment. */
const escaped = (term: string): string => term.replace(/[\\,=]/g, "\\$&");

/** A rule on each line, which replaces the original. Pairs that an analyzer would spoil are left out. */
export function* writeSynonyms(pairs: Iterable<Pair>): Iterable<string> {
  for (const [original, replacement] of pairs) {
    if (KEEPS_ITS_EDGES.test(original) && HAS_A_WORD.test(replacement))
      yield `${escaped(original)} => ${escaped(replacement)}\n`;
  }
}
