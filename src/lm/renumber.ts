import { invalidArgument } from "../errors.js";
import { RESERVED_WORDS, UNKNOWN } from "../model/word-ids.js";
import { ABSENT, forEachNgram, type Ngrams, normalizeBackoffs } from "./ngrams.js";
import { TrieBuilder } from "./trie-builder.js";

/**
 * The same model over other word ids. Reserved words keep theirs. Where words share a new id, they pool their
 * unigram probabilities and only the likeliest keeps its longer n-grams; so mapping a word to UNKNOWN drops it.
 */
export function renumberNgrams(ngrams: Ngrams, newIdOf: Uint32Array, vocabularySize: number): Ngrams {
  const { levels } = ngrams;
  const [unigrams] = levels;
  const idOf = (word: number): number => (word < RESERVED_WORDS.length ? word : (newIdOf[word] ?? UNKNOWN));
  const keepers = new Int32Array(vocabularySize).fill(ABSENT);
  const pooled = new Float64Array(vocabularySize);
  unigrams.words.forEach((word, entry) => {
    const id = idOf(word);
    if (id >= vocabularySize) throw invalidArgument("newIdOf", `ids below ${vocabularySize}`, id);
    const isLikelier =
      id >= RESERVED_WORDS.length && unigrams.probabilities[entry] > unigrams.probabilities[keepers[id]];
    if (keepers[id] === ABSENT || isLikelier) keepers[id] = entry;
    pooled[id] += unigrams.probabilities[entry];
  });
  const isKept = (word: number): boolean => unigrams.words[keepers[idOf(word)]] === word;

  const builder = new TrieBuilder(levels.length);
  levels.forEach(({ probabilities, backoffs }, depth) => {
    const ids = new Uint32Array(depth + 1);
    forEachNgram(levels, depth + 1, (words, entry) => {
      for (let position = 0; position <= depth; position++) {
        if (!isKept(words[position])) return;
        ids[position] = idOf(words[position]);
      }
      builder.add(ids, depth === 0 ? pooled[ids[0]] : probabilities[entry], backoffs[entry]);
    });
  });
  const renumbered = builder.build(vocabularySize);
  if (!unigrams.words.every(isKept)) normalizeBackoffs(renumbered);
  return renumbered;
}
