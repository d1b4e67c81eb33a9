import { basename } from "node:path";
import type { Model } from "../../decode/model.js";
import { Readings } from "../../decode/readings.js";
import { invalidArgument } from "../../errors.js";
import { ArcFlag, Evidence, Fact, RARITY_PER_NAT } from "../../model/facts.js";
import { BUILT_IN } from "../../model/model-file.js";
import { UNKNOWN } from "../../model/word-ids.js";
import { checkOptionNames, toPaths } from "../../normalizer/check-options.js";
import { Normalizer } from "../../normalizer/normalizer.js";
import { checkModelName } from "../../normalizer/options.js";
import { ENGLISH } from "../../text/language.js";
import { listFiles } from "../files/list-files.js";
import { checkWritable, writeAtomically } from "../files/write-atomically.js";
import { loadModel } from "../load-model.js";
import { loadNormalizer } from "../load-normalizer.js";
import { JSON_LINES_NAME } from "../records/file-names.js";
import type { PlacedText } from "../records/read-texts.js";
import { checkRecordOptions, RECORD_OPTION_NAMES, type TextFiles } from "../records/record-options.js";
import { samplePlacedTexts, sampleTexts } from "../records/sample-texts.js";
import { jsonLinesOf, questionOf } from "./question-lines.js";
import { digestOf, renderPage } from "./render-page.js";
import { LEAST_CONFIDENCE, type ReviewList, reviewRows } from "./review-rows.js";
import { UseSampler } from "./sample-uses.js";
import { isUnknown } from "./short-forms.js";
import { keyOf, WordUses } from "./word-uses.js";

export interface ReviewOptions extends TextFiles {
  /** A model's path or URL, "builtin" (the default) or "small". */
  model?: string;
  /** As for `loadNormalizer`. */
  domain?: string;
  vocabulary?: string | readonly string[];
  /** Raw text: files, .gz files or folders. */
  corpus: string | readonly string[];
  /** Where to write the page, or its rows as JSON Lines if the name ends in .jsonl. */
  out: string;
  /** Write this many doubtful words in their sentences, in place of the rows. */
  uses?: number;
  /** Another seed draws other uses. The default is 1. */
  seed?: number;
}

const OPTION_NAMES = [
  "model",
  "domain",
  "vocabulary",
  "corpus",
  ...RECORD_OPTION_NAMES,
  "out",
  "uses",
  "seed",
];
const BATCH = 2000;
const READINGS_OF_A_USE = 5;

/** Writes questions about what a model makes of a corpus, for a person or a program. Returns how many. */
export async function review(options: ReviewOptions): Promise<{ rows: number }> {
  checkOptionNames(options, OPTION_NAMES);
  const { model: name = BUILT_IN, domain, vocabulary, corpus, out, uses, seed = 1, ...records } = options;
  checkModelName(name);
  checkRecordOptions(records);
  if (typeof out !== "string" || out === "") throw invalidArgument("out", "a path", out);
  if (uses !== undefined && !(Number.isInteger(uses) && uses > 0))
    throw invalidArgument("uses", "a whole number from 1 up", uses);
  if (uses !== undefined && !JSON_LINES_NAME.test(out))
    throw invalidArgument("out", "a name that ends in .jsonl, for uses", out);
  if (!Number.isInteger(seed)) throw invalidArgument("seed", "a whole number", seed);
  const paths = toPaths("corpus", corpus);
  if (paths.length === 0) throw invalidArgument("corpus", "at least one path", corpus);
  const normalizer = await loadNormalizer({ model: name, domain, vocabulary });
  try {
    checkWritable(out, [...Normalizer.partsOf(normalizer).files, ...listFiles(paths)]);
    return await writeQuestions(normalizer, paths, records, { out, uses, seed });
  } finally {
    normalizer.close();
  }
}

async function writeQuestions(
  normalizer: Normalizer,
  paths: readonly string[],
  records: TextFiles,
  { out, uses, seed }: Pick<ReviewOptions, "out" | "uses"> & { seed: number },
): Promise<{ rows: number }> {
  const { model } = Normalizer.partsOf(normalizer);
  if (uses !== undefined) {
    const { texts } = await samplePlacedTexts(paths, records, seed);
    const drawn = (await collectUses(normalizer, texts)).draw(uses, seed);
    await writeAtomically(out, jsonLinesOf(drawn));
    return { rows: drawn.length };
  }
  const { texts } = await sampleTexts(paths, records);
  const list = await listRows(normalizer, texts);
  const title = paths.map((path) => basename(path)).join(", ");
  await writeAtomically(
    out,
    JSON_LINES_NAME.test(out)
      ? jsonLinesOf(list.rows.map(questionOf))
      : [renderPage({ ...list, title, textId: digestOf(texts.join("\n")), answers: [...answersOf(model)] })],
  );
  return { rows: list.rows.length };
}

async function collectUses(normalizer: Normalizer, all: readonly PlacedText[]): Promise<UseSampler> {
  const { model } = Normalizer.partsOf(normalizer);
  const settled = new Set([...model.overrides.keys(), ...model.keep].map(keyOf));
  const sampler = new UseSampler(
    (word) => isUnknown(word, (part) => model.isListed(part)) && !settled.has(word),
  );
  // Exports repeat themselves, and one answer serves each copy of a text.
  const places = [...new Map(all.toReversed().map((place) => [place.text, place])).values()];
  for (const batch of inBatches(places)) {
    const texts = batch.map(({ text }) => text);
    const analyses = await normalizer.analyzeBatch(texts, { suggestions: READINGS_OF_A_USE });
    for (const [index, place] of batch.entries()) sampler.add(place, analyses[index]);
  }
  return sampler;
}

export async function listRows(normalizer: Normalizer, texts: readonly string[]): Promise<ReviewList> {
  const { model } = Normalizer.partsOf(normalizer);
  const readings = new Readings(model.packed);
  const answers = answersOf(model);
  const uses = new WordUses((pair) => answers.has(pair) || isDoubted(model, pair));
  for (const batch of inBatches(texts)) {
    const usual = await normalizer.analyzeBatch(batch);
    // A pass of its own, since a weak edit may displace one that the model makes at its usual cut-off.
    const bold = await normalizer.analyzeBatch(batch, { minConfidence: LEAST_CONFIDENCE });
    for (const [index, text] of batch.entries()) uses.add(text, usual[index].edits, bold[index].edits);
  }
  // An adapted model's counts are mixed with those of its domain.
  const { language } = model;
  const general = language.code === ENGLISH.code ? await loadModel(BUILT_IN) : model;
  return reviewRows(uses, {
    language,
    isListed: (word) => model.isListed(word),
    isWord: (word) => model.isWord(word),
    generalShare: (word) => shareOf(general, word),
    readings: (word) => readings.of(word),
    isDoubted: (word) => isDoubted(model, word),
    answers,
    keep: new Set(model.keep),
  });
}

/** What a model holds of its overrides file: the rows with one replacement, and those with several readings. */
interface AnsweredModel {
  overrides: ReadonlyMap<string, string>;
  choices?: ReadonlyMap<string, readonly string[]>;
}

export function answersOf({ overrides, choices }: AnsweredModel): Map<string, readonly string[]> {
  const single = Array.from(overrides, ([original, replacement]) => [original, [replacement]] as const);
  return new Map<string, readonly string[]>([...(choices ?? []), ...single]);
}

function shareOf({ tables: { lexicon } }: Model, word: string): number {
  const id = lexicon.find(word);
  return id === UNKNOWN ? 0 : Math.exp(-lexicon.fact(id, Fact.Rarity) / RARITY_PER_NAT);
}

/** A domain's readings are unranked arcs, or in format 1 fixed ones. The base has arcs from nearly every word, which are no cause for doubt. */
function isDoubted({ tables: { lexicon }, layer }: Model, word: string): boolean {
  if (layer?.sensesOf(word).length) return true;
  const id = lexicon.find(word);
  for (let arc = lexicon.firstArc(id); arc < lexicon.firstArc(id + 1); arc++) {
    if (lexicon.evidence(arc, Evidence.Flags) & (ArcFlag.Unranked | ArcFlag.Fixed)) return true;
  }
  return false;
}

function* inBatches<Item>(items: readonly Item[]): Iterable<Item[]> {
  for (let start = 0; start < items.length; start += BATCH) yield items.slice(start, start + BATCH);
}
