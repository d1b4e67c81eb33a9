import { type TokenBlocks, UNKNOWN } from "../../model/word-ids.js";
import type { ListedCorpus } from "../context/study.js";
import { concatBlocks, renumberBlocks, withoutSentences } from "../corpus/blocks.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import { isStandard } from "./roles.js";

/** An unlisted word, such as a lone digit or letter, is in the language model if clean text has it this often. */
const MIN_CLEAN_USES = 25;

/**
 * What the language model learns from: the clean text, and the noisy lines that hold no suspect word.
 * Other words that are not standard become <unk>, which so learns where names and jargon go.
 */
export function standardText(
  study: ListedCorpus,
  isSuspect: Uint8Array,
): Record<"text" | "noisy" | "clean", TokenBlocks> {
  const ids = standardIds(study, isSuspect);
  const clean = renumberBlocks(study.corpus.clean, ids);
  const noisy = renumberBlocks(withoutSentences(study.corpus.noisy, isSuspect), ids);
  return { text: concatBlocks(clean, noisy), clean, noisy };
}

/** The same of the clean text alone. */
export function cleanText(study: ListedCorpus): TokenBlocks {
  return renumberBlocks(study.corpus.clean, standardIds(study, new Uint8Array(0)));
}

function standardIds(study: ListedCorpus, isSuspect: Uint8Array): Uint32Array {
  const { corpus } = study;
  return Uint32Array.from(corpus.words, (word, id) => {
    const isSymbol = word.length === 1 && corpus.usage[id].clean >= MIN_CLEAN_USES;
    const isWord = study.list.has(word) || (isStandard(study, id) && !isSuspect[id]);
    return id < FIRST_WORD || isSymbol || isWord ? id : UNKNOWN;
  });
}

/** Flags, by id, every word that the list lacks. */
export function unlistedWords({ corpus, list }: ListedCorpus): Uint8Array {
  return Uint8Array.from(corpus.words, (word, id) =>
    Number(id === UNKNOWN || (id >= FIRST_WORD && !list.has(word))),
  );
}
