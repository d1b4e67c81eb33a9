// node scripts/build-model.mjs [CACHE]: rebuilds models/english.lh. docs/model-card.md names its sources.
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defaultBackend } from "../dist/backend.js";
import { writeAtomically } from "../dist/node/files/write-atomically.js";
import { loadModel } from "../dist/node/load-model.js";
import { encodeModel } from "../dist/node/train/learn-model.js";
import { trainSettings } from "../dist/node/train/options.js";
import { unpackDraft } from "../dist/train/draft.js";
import { refine } from "./built-in/refine.mjs";
import { dataPath, unlabelledModel } from "./data.mjs";

const MAX_BYTES = 25_000_000;
const out = fileURLToPath(new URL("../models/english.lh", import.meta.url));
const sources = {
  gold: dataPath("gold/multilexnorm/en/train.norm"),
  clean: dataPath("clean"),
  acronyms: dataPath("dictionaries/netbsd-acronyms.tsv"),
};

const base = await loadModel(await unlabelledModel(process.argv[2] ?? "build-models"));
const draft = await refine(unpackDraft(base.packed), sources, {
  backend: defaultBackend(),
  threads: availableParallelism(),
});
const settings = trainSettings({ ...base.info.sources, gold: sources.gold, pairs: sources.acronyms, out });
const { chunks } = encodeModel(
  settings,
  { draft, words: base.info.sizes.corpusWords },
  { overrides: new Map(), keep: [] },
);
const bytes = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
if (bytes > MAX_BYTES) throw new Error(`the model has ${bytes} bytes, over the limit of ${MAX_BYTES}`);
await writeAtomically(out, chunks);
console.log(`wrote ${out}: ${bytes} bytes`);
