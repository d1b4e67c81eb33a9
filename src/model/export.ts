import { toCost } from "../core/cost.js";
import { LonghandError } from "../core/errors.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import { type Reading, Readings } from "../decode/readings.js";
import { encodeVectors } from "../embeddings/encode-vectors.js";
import { type Chunks, checkWritable, writeAtomically } from "../files/write-atomically.js";
import { compileLexicon } from "../fst/compile-lexicon.js";
import { writeSymbols, writeTransducer } from "../fst/openfst-text.js";
import { unpackNgrams } from "../lm/unpack.js";
import { writeArpa } from "../lm/write-arpa.js";
import type { Model } from "./model.js";
import { namingModel } from "./model-file.js";

/** Where to write each part. The transducer's symbol table goes beside it, as FILE.syms. */
export interface ExportPaths {
  vectors?: string;
  lm?: string;
  lexicon?: string;
  fst?: string;
}

/** The lexicon's live arcs out of context, by word in order of frequency, and best first within each. */
function arcsOf({ tables }: Model, words: readonly string[]): (Reading & { source: string })[] {
  const readings = new Readings(tables);
  const hasArcs = (id: number): boolean => tables.lexicon.firstArc(id) < tables.lexicon.firstArc(id + 1);
  return words.flatMap((source, id) =>
    hasArcs(id) ? readings.of(source).map((reading) => ({ source, ...reading })) : [],
  );
}

function filesOf(model: Model, paths: ExportPaths): [string, Chunks][] {
  const { lexicon } = model.tables;
  const words = Array.from({ length: lexicon.size }, (_, id) => lexicon.word(id));
  const lacks = (part: string): LonghandError =>
    new LonghandError("DATA", `the model ${model.path} holds no ${part}`);
  const files: [string, Chunks][] = [];
  if (paths.vectors) {
    const vectors = model.vectors();
    if (!vectors || vectors.data.length <= FIRST_WORD * vectors.dim) throw lacks("vectors");
    const { dim, data } = vectors;
    const binary = /\.bin(\.gz)?$/i.test(paths.vectors);
    files.push([
      paths.vectors,
      encodeVectors(
        words.slice(FIRST_WORD, data.length / dim),
        { dim, data: data.subarray(FIRST_WORD * dim) },
        binary,
      ),
    ]);
  }
  if (paths.lm) {
    if (!model.tables.lm) throw lacks("language model");
    files.push([paths.lm, writeArpa(words, unpackNgrams(model.packed.lm))]);
  }
  const arcs = paths.lexicon || paths.fst ? arcsOf(model, words) : [];
  if (paths.lexicon) {
    const rows = arcs.map(
      ({ source, target, kind, confidence }) => `${source}\t${target}\t${confidence.toFixed(4)}\t${kind}\n`,
    );
    files.push([paths.lexicon, [`original\treplacement\tconfidence\tkind\n${rows.join("")}`]]);
  }
  if (paths.fst) {
    const mappings = arcs.map(({ source, target, confidence }) => ({
      from: source.split(" "),
      to: target.split(" "),
      cost: toCost(-Math.log(confidence)),
    }));
    const compiled = compileLexicon(mappings);
    files.push([paths.fst, writeTransducer(compiled)], [`${paths.fst}.syms`, writeSymbols(compiled.symbols)]);
  }
  return files;
}

/** Writes parts of a model in the formats of other tools. */
export async function exportModel(model: Model, paths: ExportPaths): Promise<void> {
  const files = namingModel(model.path, () => filesOf(model, paths));
  for (const [path] of files) checkWritable(path, [model.path]);
  for (const [path, chunks] of files) await writeAtomically(path, chunks);
}
