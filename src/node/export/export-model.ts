import { resolve } from "node:path";
import { compileLexicon } from "../../decode/fst/compile-lexicon.js";
import type { LabelledTransducer } from "../../decode/fst/transducer.js";
import type { Model } from "../../decode/model.js";
import { type Reading, Readings } from "../../decode/readings.js";
import { allocateVectors, inverseNorm, namesBinary, rowOf } from "../../embeddings/vectors.js";
import { LonghandError } from "../../errors.js";
import { unpackNgrams } from "../../lm/unpack.js";
import { toCost } from "../../model/cost.js";
import { namingModel } from "../../model/model-file.js";
import { FIRST_WORD } from "../../train/corpus/corpus.js";
import { descriptorOf } from "../files/descriptors.js";
import { type Chunks, checkWritable, writeAtomically } from "../files/write-atomically.js";
import { encodeVectors } from "../formats/encode-vectors.js";
import { writeSymbols, writeTransducer } from "../formats/openfst-text.js";
import { writeArpa } from "../formats/write-arpa.js";

/** Where to write each part. The transducer's symbol table goes beside it, as FILE.syms. */
export interface ExportPaths {
  vectors?: string;
  lm?: string;
  lexicon?: string;
  fst?: string;
}

/** Each word that has live arcs, commonest first, with its readings out of context, best first. */
type ReadingsBySource = [source: string, readings: Reading[]][];

function readingsOf({ tables, packed }: Model, words: readonly string[]): ReadingsBySource {
  const readings = new Readings(packed);
  return words
    .filter((_, id) => tables.lexicon.firstArc(id) < tables.lexicon.firstArc(id + 1))
    .map((source) => [source, readings.of(source)]);
}

/**
 * The last column is what the word usually becomes, which may be itself. Overrides and pairs are read by
 * the names "original" and "replacement", so the table serves as either without its weak candidates.
 */
function* lexiconTable(sources: ReadingsBySource): Iterable<string> {
  yield "original\tcandidate\tconfidence\tkind\treplacement\n";
  for (const [source, readings] of sources) {
    const usual = readings.find(({ confidence }) => confidence >= 0.5)?.target ?? source;
    yield readings
      .map(
        ({ target, confidence, kind }) =>
          `${[source, target, confidence.toFixed(4), kind, usual].join("\t")}\n`,
      )
      .join("");
  }
}

function transducerOf(sources: ReadingsBySource): LabelledTransducer {
  return compileLexicon(
    sources.flatMap(([source, readings]) =>
      readings.map(({ target, confidence }) => ({
        from: source.split(" "),
        to: target.split(" "),
        cost: toCost(-Math.log(confidence)),
      })),
    ),
  );
}

function lacking(model: Model, part: string): LonghandError {
  return new LonghandError("DATA", `the model ${model.path} holds no ${part}`);
}

/** A row of zeros stands for no vector, and is left out: other tools would divide by its length. */
function vectorFile(model: Model, words: readonly string[], path: string): Chunks {
  const vectors = model.vectors() ?? allocateVectors(0, 1);
  const ids = [...words.slice(0, vectors.data.length / vectors.dim).keys()].filter(
    (id) => id >= FIRST_WORD && inverseNorm(vectors, id) > 0,
  );
  if (ids.length === 0) throw lacking(model, "vectors");
  const kept = allocateVectors(ids.length, vectors.dim);
  for (const [row, id] of ids.entries()) rowOf(kept, row).set(rowOf(vectors, id));
  return encodeVectors(
    ids.map((id) => words[id]),
    kept,
    namesBinary(path),
  );
}

function filesOf(model: Model, paths: ExportPaths): [string, Chunks][] {
  const { lexicon, lm } = model.tables;
  const words = Array.from({ length: lexicon.size }, (_, id) => lexicon.word(id));
  const files: [string, Chunks][] = [];
  if (paths.vectors) files.push([paths.vectors, vectorFile(model, words, paths.vectors)]);
  if (paths.lm) {
    if (!lm) throw lacking(model, "language model");
    files.push([paths.lm, writeArpa(words, unpackNgrams(model.packed.lm))]);
  }
  const sources = paths.lexicon || paths.fst ? readingsOf(model, words) : [];
  if (paths.lexicon) files.push([paths.lexicon, lexiconTable(sources)]);
  if (paths.fst) {
    const compiled = transducerOf(sources);
    files.push([paths.fst, writeTransducer(compiled)], [`${paths.fst}.syms`, writeSymbols(compiled.symbols)]);
  }
  return files;
}

/** Writes parts of a model in the formats of other tools. If one cannot be had, none is written. */
export async function exportModel(model: Model, paths: ExportPaths): Promise<void> {
  if (paths.fst && descriptorOf(paths.fst) !== undefined)
    throw new LonghandError("USAGE", "a transducer needs a file, since its symbols are written beside it");
  const files = namingModel(model.path, () => filesOf(model, paths));
  if (new Set(files.map(([path]) => resolve(path))).size < files.length)
    throw new LonghandError("USAGE", "each exported part needs a file of its own");
  for (const [path] of files) checkWritable(path, [model.path]);
  for (const [path, chunks] of files) await writeAtomically(path, chunks);
}
