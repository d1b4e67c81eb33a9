import type { Model } from "../../decode/model.js";
import { Fact, Listing } from "../../model/facts.js";
import { BUILT_IN } from "../../model/model-file.js";
import { fold } from "../../text/alphabet.js";
import { isWordLike, MAX_WORD_LENGTH } from "../../text/token.js";
import { tokenize } from "../../text/tokenizer.js";
import { alignGold, type Labelled } from "../../train/labels.js";
import { toWordList, type WordList } from "../../train/word-list.js";
import { listFiles } from "../files/list-files.js";
import { type Pair, readKeepList, readOverrides, readPairs, readWordList } from "../files/lists.js";
import { readLines } from "../files/read-lines.js";
import { loadModel } from "../load-model.js";
import { readGold } from "../read-gold.js";
import type { Settings } from "./options.js";

/** The small files of a training run, read first so that a fault in one shows before any long work. */
export interface Inputs {
  base: Model | undefined;
  /** With a base, only the words to add to its own. */
  list: WordList;
  gold: Labelled[];
  pairs: Pair[];
  phrases: string[];
  overrides: Map<string, string>;
  keep: string[];
}

async function readAll<T>(
  paths: readonly string[],
  read: (path: string) => Promise<Iterable<T>>,
): Promise<T[]> {
  const all: T[] = [];
  for (const path of listFiles(paths)) for (const item of await read(path)) all.push(item);
  return all;
}

async function readPhrases(path: string): Promise<string[]> {
  const phrases: string[] = [];
  for await (const lines of readLines(path)) {
    for (const line of lines)
      phrases.push(
        tokenize(line.normalize())
          .filter(isWordLike)
          .map((token) => token.key)
          .join(" "),
      );
  }
  return phrases.filter((phrase) => phrase.includes(" "));
}

function wordListOf({ tables: { lexicon } }: Model): WordList {
  const list: WordList = new Map();
  for (let id = 0; id < lexicon.size; id++) {
    if (lexicon.fact(id, Fact.Listing) !== Listing.None)
      list.set(lexicon.word(id), lexicon.fact(id, Fact.Listing));
  }
  return list;
}

/** A pair is of use only if the tokenizer would read its noisy side as words. */
function usablePairs(pairs: readonly Pair[]): Pair[] {
  return pairs
    .map(({ noisy, canonical, count }) => ({ noisy: fold(noisy), canonical: fold(canonical), count }))
    .filter(
      ({ noisy, canonical }) =>
        noisy !== canonical &&
        canonical.length <= MAX_WORD_LENGTH &&
        tokenize(noisy)
          .map((token) => token.key)
          .join(" ") === noisy,
    )
    .filter(({ noisy }) => tokenize(noisy).every(isWordLike));
}

export async function readInputs(settings: Settings): Promise<Inputs> {
  const base = settings.base === undefined ? undefined : await loadModel(settings.base);
  const listed = settings.words.length > 0 || base;
  return {
    base,
    list: listed
      ? toWordList(await readAll(settings.words, readWordList), settings.language)
      : wordListOf(await loadModel(BUILT_IN)),
    gold: (await readAll(settings.gold, readGold)).map(alignGold),
    pairs: usablePairs(await readAll(settings.pairs, readPairs)),
    phrases: await readAll(settings.phrases, readPhrases),
    overrides: new Map([...(base?.overrides ?? []), ...(await readAll(settings.overrides, readOverrides))]),
    keep: [...new Set([...(base?.keep ?? []), ...(await readAll(settings.keep, readKeepList))])],
  };
}
