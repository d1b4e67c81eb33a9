import { createHash } from "node:crypto";
import { basename, resolve } from "node:path";
import type { Model } from "../../decode/model.js";
import { Readings } from "../../decode/readings.js";
import { invalidArgument } from "../../errors.js";
import { ArcFlag, Evidence } from "../../model/facts.js";
import { checkOptionNames, toPaths } from "../../normalizer/check-options.js";
import { listFiles } from "../files/list-files.js";
import { checkWritable, writeAtomically } from "../files/write-atomically.js";
import { loadModel } from "../load-model.js";
import { loadNormalizer } from "../load-normalizer.js";
import { sampleTexts } from "../records/sample-texts.js";
import { renderPage } from "./render-page.js";
import { type ReviewList, reviewRows } from "./review-rows.js";
import { WordUses } from "./word-uses.js";

export interface ReviewOptions {
  /** A model file, or "builtin". */
  model: string;
  /** Raw text: files, .gz files or folders. */
  corpus: string | readonly string[];
  /** The columns (CSV, TSV) or fields (JSON Lines) of the corpus that hold text. */
  column?: string | readonly string[];
  field?: string | readonly string[];
  /** The corpus's encoding, if it is not UTF-8. */
  encoding?: string;
  /** Where to write the page. */
  out: string;
}

const OPTION_NAMES = ["model", "corpus", "column", "field", "encoding", "out"];
const BATCH = 2000;

/** Writes a page on which to check what a model makes of a corpus. Returns the list that it shows. */
export async function review(options: ReviewOptions): Promise<ReviewList> {
  checkOptionNames(options, OPTION_NAMES);
  const { model: name, corpus, out, ...records } = options;
  if (typeof name !== "string") throw invalidArgument("model", 'a path or "builtin"', name);
  if (typeof out !== "string" || out === "") throw invalidArgument("out", "a path", out);
  const paths = toPaths("corpus", corpus);
  if (paths.length === 0) throw invalidArgument("corpus", "at least one path", corpus);
  const model = await loadModel(name);
  checkWritable(out, [model.path, ...listFiles(paths)]);

  const { texts } = await sampleTexts(paths, records);
  const readings = new Readings(model.tables);
  const list = reviewRows(await countUses(name, model, texts), {
    isListed: (word) => model.isListed(word),
    readings: (word) => readings.of(word),
    isDoubted: (word) => isDoubted(model, word),
    answered: new Set([...model.overrides.keys(), ...model.keep.map((word) => word.toLowerCase())]),
  });
  const files = createHash("sha256").update(JSON.stringify(paths.map((path) => resolve(path))));
  const page = await renderPage({
    ...list,
    title: paths.map((path) => basename(path)).join(", "),
    storeKey: `longhand:${files.digest("hex")}`,
    overrides: [...model.overrides],
  });
  await writeAtomically(out, [page]);
  return list;
}

/** A domain's readings are fixed arcs. The base has arcs from nearly every word, which are no cause for doubt. */
function isDoubted({ tables: { lexicon } }: Model, word: string): boolean {
  const id = lexicon.find(word);
  for (let arc = lexicon.firstArc(id); arc < lexicon.firstArc(id + 1); arc++) {
    if (lexicon.evidence(arc, Evidence.Flags) & ArcFlag.Fixed) return true;
  }
  return false;
}

async function countUses(name: string, model: Model, texts: readonly string[]): Promise<WordUses> {
  const uses = new WordUses((pair) => isDoubted(model, pair), model.tables.tokenizer);
  const normalizer = await loadNormalizer({ model: name });
  try {
    for (let start = 0; start < texts.length; start += BATCH) {
      const analyses = await normalizer.analyzeBatch(texts.slice(start, start + BATCH));
      for (const [index, { edits }] of analyses.entries()) uses.add(texts[start + index], edits);
    }
  } finally {
    normalizer.close();
  }
  return uses;
}
