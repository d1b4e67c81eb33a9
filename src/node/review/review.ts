import { basename } from "node:path";
import type { Model } from "../../decode/model.js";
import { Readings } from "../../decode/readings.js";
import { invalidArgument } from "../../errors.js";
import { ArcFlag, Evidence, Fact, RARITY_PER_NAT } from "../../model/facts.js";
import { BUILT_IN } from "../../model/model-file.js";
import { UNKNOWN } from "../../model/word-ids.js";
import { checkOptionNames, toPaths } from "../../normalizer/check-options.js";
import { checkModelName } from "../../normalizer/options.js";
import { listFiles } from "../files/list-files.js";
import { checkWritable, writeAtomically } from "../files/write-atomically.js";
import { loadModel } from "../load-model.js";
import { loadNormalizer } from "../load-normalizer.js";
import { checkRecordOptions, RECORD_OPTION_NAMES, type TextFiles } from "../records/record-options.js";
import { sampleTexts } from "../records/sample-texts.js";
import { digestOf, renderPage } from "./render-page.js";
import { LEAST_CONFIDENCE, type ReviewList, reviewRows } from "./review-rows.js";
import { WordUses } from "./word-uses.js";

export interface ReviewOptions extends TextFiles {
  /** A model's path or URL, "builtin" (the default) or "small". */
  model?: string;
  /** Raw text: files, .gz files or folders. */
  corpus: string | readonly string[];
  /** Where to write the page. */
  out: string;
}

const OPTION_NAMES = ["model", "corpus", ...RECORD_OPTION_NAMES, "out"];
const BATCH = 2000;

/** Writes a page on which to check what a model makes of a corpus. Returns the list that it shows. */
export async function review(options: ReviewOptions): Promise<ReviewList> {
  checkOptionNames(options, OPTION_NAMES);
  const { model: name = BUILT_IN, corpus, out, ...records } = options;
  checkModelName(name);
  checkRecordOptions(records);
  if (typeof out !== "string" || out === "") throw invalidArgument("out", "a path", out);
  const paths = toPaths("corpus", corpus);
  if (paths.length === 0) throw invalidArgument("corpus", "at least one path", corpus);
  const model = await loadModel(name);
  checkWritable(out, [model.path, ...listFiles(paths)]);

  const { texts } = await sampleTexts(paths, records);
  const readings = new Readings(model.packed);
  const answers = answersOf(model);
  const uses = new WordUses((pair) => answers.has(pair) || isDoubted(model, pair), model.tables.tokenizer);
  await countUses(name, texts, uses);
  // An adapted model's counts are mixed with those of its domain.
  const general = name === BUILT_IN ? model : await loadModel(BUILT_IN);
  const list = reviewRows(uses, {
    isListed: (word) => model.isListed(word),
    generalShare: (word) => shareOf(general, word),
    readings: (word) => readings.of(word),
    isDoubted: (word) => isDoubted(model, word),
    answers,
    keep: new Set(model.keep),
  });
  const page = renderPage({
    ...list,
    title: paths.map((path) => basename(path)).join(", "),
    textId: digestOf(texts.join("\n")),
    answers: [...answers],
  });
  await writeAtomically(out, [page]);
  return list;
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
function isDoubted({ tables: { lexicon } }: Model, word: string): boolean {
  const id = lexicon.find(word);
  for (let arc = lexicon.firstArc(id); arc < lexicon.firstArc(id + 1); arc++) {
    if (lexicon.evidence(arc, Evidence.Flags) & (ArcFlag.Unranked | ArcFlag.Fixed)) return true;
  }
  return false;
}

async function countUses(model: string, texts: readonly string[], uses: WordUses): Promise<void> {
  const normalizer = await loadNormalizer({ model });
  try {
    for (let start = 0; start < texts.length; start += BATCH) {
      const batch = texts.slice(start, start + BATCH);
      const usual = await normalizer.analyzeBatch(batch);
      // A pass of its own, since a weak edit may displace one that the model makes at its usual cut-off.
      const bold = await normalizer.analyzeBatch(batch, { minConfidence: LEAST_CONFIDENCE });
      for (const [index, text] of batch.entries()) uses.add(text, usual[index].edits, bold[index].edits);
    }
  } finally {
    normalizer.close();
  }
}
