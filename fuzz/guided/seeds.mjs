// What each coverage-guided target starts from.
import "../../dist/node/host.js";
import { readFileSync } from "node:fs";
import { TABLE_NAMES } from "../../dist/candidates/tables.js";
import { Model } from "../../dist/decode/model.js";
import { pack } from "../../dist/model/packed.js";
import { writeArpa } from "../../dist/node/formats/write-arpa.js";
import { ALPHABET } from "../../dist/text/alphabet.js";
import { sampleSections } from "../sample-model.mjs";
import { SAMPLE_NGRAMS, WORDS } from "../sample-ngrams.mjs";

const SHORT_TEXTS = ["C u to morrow, IDK", "my fne thnks", "alot cafe-plese"];
const MARKS = [
  ..."’‘`-/._\\=@#:…—–«）éİǅ中\u0301\u200d\ufe0f\u0600\u00a0\u2028\ufeff\u00ad\u200b😀🏽𐐀\u{40000}\u{e0067}",
  ...["\ud800", "\udc00", "```", "://", "www.", "1,5", "**", " __", "~~", "-\r\n ", "<b>", "</", "]("],
  ...["&amp;", "&#39;", "&#X2019", "&#146;", "&nbsp;", "&eacute;", "&shy;", "&#x1f600;"],
];
const ARPA_MARKS = [
  "\\data\\",
  "\\end\\",
  "\\2-grams:",
  "ngram 4=0\n",
  "<s>",
  "</s>",
  "<unk>",
  "<UNK>",
  "-inf",
  "e1",
];

/**
 * As toUnits in inputs.h reads it.
 * @param {string} text
 */
function encode(text) {
  const units = text.split("").map((unit) => unit.charCodeAt(0));
  return Uint8Array.from(units.flatMap((unit) => (unit < 0xff ? [unit] : [0xff, unit >> 8, unit & 0xff])));
}

/** @param {string} name */
const fixture = (name) =>
  Model.open(name, new Uint8Array(readFileSync(new URL(`../../test/fixtures/${name}.lh`, import.meta.url))));

const MODELS = [
  new Model("sample", sampleSections()),
  ...["format-1", "format-1/channel", "format-1/paper"].map(fixture),
];

/**
 * The forms that a model has readings for.
 * @param {Model} model
 */
function formsOf({ tables: { lexicon } }) {
  const ids = [...Array(lexicon.size).keys()];
  return ids.filter((id) => lexicon.firstArc(id) < lexicon.firstArc(id + 1)).map((id) => lexicon.word(id));
}

/**
 * As model-input.h reads it.
 * @param {Model} model
 * @param {string} text
 */
function packModel({ packed }, text) {
  const tables = TABLE_NAMES.map((name) => packed[name]);
  return pack([...tables, encode(text)]);
}

/** @param {Model} model */
const textsOf = (model) => [...SHORT_TEXTS, formsOf(model).slice(0, 3).join(" ")];

/** The files that the targets read from their working folder. */
export const FILES = {
  alphabet: pack([ALPHABET.kinds, ALPHABET.folded]),
  models: pack(MODELS.map((model) => packModel(model, ""))),
};

/** @type {Record<string, { seeds: Uint8Array[], dictionary: Uint8Array[], maxLength: number }>} */
export const STARTS = {
  tokenizer: {
    seeds: [...SHORT_TEXTS, MARKS.slice(-21).join("a ")].map(encode),
    dictionary: MARKS.map(encode),
    maxLength: 64,
  },
  decoder: {
    seeds: MODELS.flatMap((model, index) =>
      textsOf(model).map((text) => Uint8Array.of(index, 0, 0, ...encode(text))),
    ),
    dictionary: [...MARKS, ...MODELS.flatMap(formsOf).map((form) => ` ${form} `)].map(encode),
    maxLength: 48,
  },
  loader: {
    seeds: MODELS.flatMap((model) => textsOf(model).map((text) => packModel(model, text))),
    dictionary: [0x7fffffff, 0x80000000, 0xffffff, 0x1000000].map(
      (value) => new Uint8Array(Uint32Array.of(value).buffer),
    ),
    maxLength: 40_000,
  },
  arpa: {
    seeds: SAMPLE_NGRAMS.map((ngrams) => Buffer.from([...writeArpa(WORDS, ngrams)].join(""))),
    dictionary: ARPA_MARKS.map((mark) => Buffer.from(mark)),
    maxLength: 2048,
  },
};
