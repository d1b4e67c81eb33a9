import { resolve } from "node:path";
import type { Model } from "../../decode/model.js";
import { allocateVectors, inverseNorm, namesBinary, rowOf } from "../../embeddings/vectors.js";
import { invalidArgument, LonghandError } from "../../errors.js";
import { unpackNgrams } from "../../lm/unpack.js";
import { namingModel } from "../../model/model-file.js";
import { checkOptionNames, isText } from "../../normalizer/check-options.js";
import { Normalizer } from "../../normalizer/normalizer.js";
import { FIRST_WORD } from "../../train/corpus/corpus.js";
import { descriptorOf } from "../files/descriptors.js";
import { type Chunks, checkWritable, writeAtomically } from "../files/write-atomically.js";
import { encodeVectors } from "../formats/encode-vectors.js";
import { writeSymbols, writeTransducer } from "../formats/openfst-text.js";
import { writeSynonyms } from "../formats/solr-synonyms.js";
import { writeArpa } from "../formats/write-arpa.js";
import { loadNormalizer } from "../load-normalizer.js";
import { lexiconTable, readingsByForm, transducerOf } from "./form-readings.js";
import { safePairs } from "./safe-pairs.js";

/** A model, and where to write each part of it. */
export interface ExportOptions {
  /** A model's path or URL, "builtin" (the default) or "small". */
  model?: string;
  /** A pack whose safe pairs join the synonyms: "support", "maintenance" or a folder. */
  domain?: string;
  /** Word vectors in word2vec's format, binary if the name ends in .bin. */
  vectors?: string;
  /** The language model, as ARPA. */
  lm?: string;
  /** Each form's readings, as TSV. */
  lexicon?: string;
  /** The same as OpenFst text. Its symbol table goes beside it, as FILE.syms. */
  fst?: string;
  /** The pairs that are safe with no context, in Solr's format. */
  synonyms?: string;
}

const PARTS = ["vectors", "lm", "lexicon", "fst", "synonyms"];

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

function filesOf(normalizer: Normalizer, paths: ExportOptions): [string, Chunks][] {
  const { model, decoder } = Normalizer.partsOf(normalizer);
  const { lexicon, lm } = model.tables;
  const words = Array.from({ length: lexicon.size }, (_, id) => lexicon.word(id));
  const files: [string, Chunks][] = [];
  if (paths.vectors) files.push([paths.vectors, vectorFile(model, words, paths.vectors)]);
  if (paths.lm) {
    if (!lm) throw lacking(model, "language model");
    files.push([paths.lm, writeArpa(words, unpackNgrams(model.packed.lm))]);
  }
  const sources = paths.lexicon || paths.fst ? readingsByForm(model, decoder) : [];
  if (paths.lexicon) files.push([paths.lexicon, lexiconTable(sources)]);
  if (paths.fst) {
    const compiled = transducerOf(sources);
    files.push([paths.fst, writeTransducer(compiled)], [`${paths.fst}.syms`, writeSymbols(compiled.symbols)]);
  }
  if (paths.synonyms) files.push([paths.synonyms, [...writeSynonyms(safePairs(normalizer))]]);
  return files;
}

export async function exportModel(options: ExportOptions): Promise<void> {
  checkOptionNames(options, ["model", "domain", ...PARTS]);
  const { model: name, domain, ...paths } = options;
  const named = Object.entries(paths).filter(([, path]) => path !== undefined);
  for (const [part, path] of named) if (!isText(path)) throw invalidArgument(part, "a path", path);
  if (named.length === 0)
    throw new LonghandError(
      "USAGE",
      "name a file to write with --vectors, --lm, --lexicon, --fst or --synonyms",
    );
  if (paths.fst && descriptorOf(paths.fst) !== undefined)
    throw new LonghandError("USAGE", "a transducer needs a file, since its symbols are written beside it");
  const normalizer = await loadNormalizer({ model: name, domain });
  const { model } = Normalizer.partsOf(normalizer);
  let files: [string, Chunks][];
  try {
    files = namingModel(model.path, () => filesOf(normalizer, paths));
  } finally {
    normalizer.close();
  }
  if (new Set(files.map(([path]) => resolve(path))).size < files.length)
    throw new LonghandError("USAGE", "each exported part needs a file of its own");
  for (const [path] of files) checkWritable(path, [model.path]);
  for (const [path, chunks] of files) await writeAtomically(path, chunks);
}
