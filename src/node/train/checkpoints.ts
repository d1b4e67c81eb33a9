import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Deserializer, Serializer } from "node:v8";
import { type MemoryPlan, planMemory } from "../../train/memory.js";
import type { Step, Training } from "../../train/training.js";
import { ioError } from "../files/file-errors.js";
import { listFiles } from "../files/list-files.js";
import { writeAtomically } from "../files/write-atomically.js";
import { FILE_OPTIONS, filesOf, type Settings } from "./options.js";

type Name = keyof Settings;

const TEXT: Name[] = ["method", "corpus", "column", "field", "encoding", "clean", "words", "holdOut"];
const VECTORS: Name[] = [
  ...TEXT,
  ...(["maxWords", "minCount", "phrases", "vectors", "loss", "dim", "window", "epochs"] as const),
  ...(["seed", "language"] as const),
];
const MINED: Name[] = [...VECTORS, "pairs", "lm", "order", "smoothing"];
const CONFUSED: Name[] = [...MINED, "segmentation"];

/** The options that each step's result depends on. */
const DEPENDS: Record<Step, Name[]> = {
  vectors: VECTORS,
  variants: MINED,
  confusions: CONFUSED,
  network: [...CONFUSED, "trimTo", "networkExamples"],
  "language-model": [...CONFUSED, "trimTo", "maxNgrams"],
  readings: [
    ...CONFUSED,
    ...(["networkExamples", "maxNgrams", "typos", "abbreviations", "acronyms", "frequencies"] as const),
    ...(["trimTo", "policy", "storeVectors"] as const),
  ],
};

/** The limits, beside that on words, by which `memory` shapes each step's result. */
const CAPS: Record<Step, (keyof MemoryPlan)[]> = {
  vectors: [],
  variants: ["ngrams"],
  confusions: ["ngrams"],
  network: ["ngrams", "networkTokens"],
  "language-model": ["ngrams"],
  readings: ["ngrams", "networkTokens", "drillCharacters"],
};

/** A file that is changed, or a new release, makes the step run again. */
function fingerprint(settings: Settings, step: Step): string {
  const { version } = createRequire(import.meta.url)("../../../package.json");
  const plan = planMemory(settings);
  // What is kept goes by word ids, and the memory may decide how many words there are.
  const planned = { ...settings, maxWords: settings.maxWords ?? plan.words };
  const parts = DEPENDS[step].map((name) => {
    const files = (FILE_OPTIONS as readonly string[]).includes(name) ? filesOf(settings, [name]) : [];
    return [planned[name], listFiles(files).map((path) => [statSync(path).size, statSync(path).mtimeMs])];
  });
  return createHash("sha256")
    .update(JSON.stringify([version, parts, CAPS[step].map((cap) => plan[cap])]))
    .digest("hex")
    .slice(0, 16);
}

// Not v8.serialize and v8.deserialize, whose arrays come back as views into the file, too ill aligned for packs.
function serialize(value: unknown): Uint8Array {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

function deserialize<T>(bytes: Buffer): T {
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}

/** Keeps each step's result in the recipe's `stages` folder, so that a run goes on from where the last stopped. */
export function checkpoints(settings: Settings): Training["keep"] {
  const { stages } = settings;
  return async (step, make) => {
    if (stages === undefined) return make();
    const path = join(stages, `${step}-${fingerprint(settings, step)}.bin`);
    try {
      if (existsSync(path)) return deserialize(readFileSync(path));
      mkdirSync(stages, { recursive: true });
    } catch (error) {
      throw ioError("read", path, error);
    }
    const made = await make();
    await writeAtomically(path, [serialize(made)]);
    return made;
  };
}
