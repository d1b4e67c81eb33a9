import type { WordPair } from "../../channel/learn-channel.js";
import type { Model } from "../../decode/model.js";
import { LonghandError } from "../../errors.js";
import { Fact, Listing } from "../../model/facts.js";
import { LANGUAGES, nameOfLanguage } from "../../model/model-source.js";
import { Phrases } from "../../normalizer/phrases.js";
import { fold, foldDotless } from "../../text/alphabet.js";
import { ENGLISH, type Language, languageOf } from "../../text/language.js";
import { isWordLike, MAX_WORD_LENGTH } from "../../text/token.js";
import { tokenize } from "../../text/tokenizer.js";
import { toWordList, type WordList } from "../../train/corpus/word-list.js";
import type { Source } from "../../train/examples/sources.js";
import { alignGold } from "../../train/labels.js";
import { glossForeignWords } from "../../train/lexicon/foreign-words.js";
import type { Inputs, TypoList } from "../../train/training.js";
import { listFiles } from "../files/list-files.js";
import { readAnswers, readKeepList, readPairs, readWordList } from "../files/lists.js";
import { readArpa } from "../formats/read-arpa.js";
import { readVectors } from "../formats/read-vectors.js";
import { loadModel } from "../load-model.js";
import { readGold } from "../read-gold.js";
import { readPack } from "../read-pack.js";
import { sampleTexts } from "../records/sample-texts.js";
import type { Settings } from "./options.js";
import { readExamples } from "./read-examples.js";
import { glossAcronyms, readGlossary } from "./read-glossary.js";
import {
  readAcronyms,
  readFrequencies,
  readMisspellings,
  readNames,
  readPhrases,
  readScorer,
  scorerPath,
} from "./references.js";
import { isEnglish, regionalSpellings } from "./scowl.js";
import { recordOptionsOf, textFilesOf } from "./text-files.js";

/** A shorter word list may be a glossary, which says nothing of the language. */
const LEAST_FOREIGN_LIST = 10_000;

async function readAll<T>(
  paths: readonly string[],
  read: (path: string) => Promise<Iterable<T>>,
): Promise<T[]> {
  const all: T[] = [];
  for (const path of listFiles(paths)) for (const item of await read(path)) all.push(item);
  return all;
}

function wordListOf({ tables: { lexicon } }: Model): WordList {
  const list: WordList = new Map();
  for (let id = 0; id < lexicon.size; id++) {
    if (lexicon.fact(id, Fact.Listing) !== Listing.None)
      list.set(lexicon.word(id), lexicon.fact(id, Fact.Listing));
  }
  return list;
}

async function shippedWords({ code }: Language): Promise<WordList> {
  if (LANGUAGES.includes(code)) return wordListOf(await loadModel(nameOfLanguage(code)));
  throw new LonghandError("USAGE", `the language "${code}" needs a list of its standard words: give "words"`);
}

/** A pair is of use only if the tokenizer would read its noisy side as words. */
function usablePairs(pairs: readonly WordPair[]): WordPair[] {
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

async function readTypos({ typos = [] }: Settings): Promise<TypoList[]> {
  const lists: TypoList[] = [];
  for (const { file, weight } of typos)
    lists.push({ pairs: usablePairs(await readMisspellings(file)), weight });
  return lists;
}

/** The later file's answer for a form replaces an earlier one of either sort. */
async function mergeAnswers(
  { overrides: paths }: Settings,
  base: Model | undefined,
  list: WordList,
): Promise<Pick<Inputs, "overrides" | "choices">> {
  const [overrides, choices] = [new Map(base?.overrides), new Map(base?.choices)];
  // Training knows forms in lower case. Only an override such as "IT" needs its capitals.
  const formOf = (original: string, word = fold(original)): string =>
    list.get(word) === Listing.Word || base?.isWord(word) ? original : word;
  for (const path of listFiles(paths)) {
    const { overrides: given, choices: open, cleared } = await readAnswers(path);
    for (const original of cleared) {
      overrides.delete(formOf(original));
      choices.delete(formOf(original));
    }
    for (const problem of new Phrases({ overrides: given, keep: [] }).problems)
      process.emitWarning(problem, "LonghandWarning");
    for (const [original, replacement] of given) {
      const form = formOf(original);
      overrides.set(form, replacement === original ? form : replacement);
      choices.delete(form);
    }
    for (const [form, readings] of open) {
      choices.set(
        form,
        readings.map(({ text }) => text),
      );
      overrides.delete(form);
    }
  }
  return { overrides, choices };
}

export async function readInputs(settings: Settings): Promise<Inputs> {
  const { vectors, lm, frequencies, givenRules } = settings;
  const base = settings.base === undefined ? undefined : await loadModel(settings.base);
  const language = { ...(base?.language ?? ENGLISH), ...givenRules };
  // Training has a thread, and so an alphabet, to itself.
  if (language.dotlessI) foldDotless();
  const list =
    settings.words.length > 0 || base
      ? toWordList(await readAll(settings.words, readWordList), language)
      : await shippedWords(language);
  const isEnglishList = !base && language.code === ENGLISH.code && isEnglish(list);
  const isKnown = givenRules.code !== undefined || isEnglishList || list.size < LEAST_FOREIGN_LIST;
  const regions = isEnglishList ? regionalSpellings() : { british: [], american: [] };
  for (const word of [...regions.british, ...regions.american]) list.set(word, Listing.Word);
  const shares = frequencies === undefined ? new Map<string, number>() : readFrequencies(frequencies);
  const examples: Source[] = [];
  for (const file of settings.examples ?? []) examples.push(await readExamples(file, settings.data ?? "."));
  return {
    base,
    language,
    storedLanguage: base || isKnown ? language : languageOf(givenRules),
    scorer: await readScorer(scorerPath(settings)),
    ...textFilesOf(settings),
    sample: async (part) =>
      settings[part].length > 0
        ? sampleTexts(settings[part], part === "corpus" ? recordOptionsOf(settings) : {})
        : { texts: [], total: 0 },
    list,
    gold: (await readAll(settings.gold, readGold)).map(alignGold),
    pairs: usablePairs(await readAll(settings.pairs, readPairs)),
    phrases: await readAll(settings.phrases, readPhrases),
    ...(await mergeAnswers(settings, base, list)),
    keep: [...new Set([...(base?.keep ?? []), ...(await readAll(settings.keep, readKeepList))])],
    pack: settings.domain === undefined ? base?.pack : (await readPack(settings.domain)).pack,
    typos: await readTypos(settings),
    abbreviations: (await readAll(settings.abbreviations, readGold)).map(alignGold),
    glossary: new Map([
      ...glossForeignWords(settings.otherLanguages.map(readFrequencies), shares, list),
      ...glossAcronyms(await readAll(settings.acronyms, readAcronyms), list),
      ...(await readAll(settings.glossary, readGlossary)),
    ]),
    examples,
    names: await readNames(settings.names ?? []),
    frequencies: shares,
    regions,
    hasPolicy: settings.policy ?? (base ? base.info.options.policy !== false : isKnown),
    vectors: vectors === undefined ? undefined : { name: vectors, read: () => readVectors(vectors) },
    lm: lm === undefined ? undefined : { name: lm, read: () => readArpa(lm) },
  };
}
