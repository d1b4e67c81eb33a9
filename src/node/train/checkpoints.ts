import { createHash } from "node:crypto";
import { createReadStream, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Deserializer, Serializer } from "node:v8";
import { LonghandError } from "../../errors.js";
import { planMemory } from "../../train/memory.js";
import { STAGES, type StageName } from "../../train/stages.js";
import type { Training } from "../../train/training.js";
import { ioError } from "../files/file-errors.js";
import { listFiles } from "../files/list-files.js";
import { writeAtomically } from "../files/write-atomically.js";
import { codeOf } from "./code-of.js";
import { FILE_OPTIONS, filesOf, type Settings } from "./options.js";
import { scorerPath } from "./references.js";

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

async function hashFiles(paths: readonly string[]): Promise<string> {
  const all = createHash("sha256");
  for (const path of paths) {
    const hash = createHash("sha256");
    try {
      for await (const chunk of createReadStream(path)) hash.update(chunk);
    } catch (error) {
      throw ioError("read", path, error);
    }
    all.update(hash.digest());
  }
  return all.digest("hex");
}

/** Names each stage's result by a hash of all that it depends on, unless the recipe pins it. */
function namer(settings: Settings, readCode: typeof codeOf): (stage: StageName) => Promise<string> {
  const plan = planMemory(settings);
  // The memory may decide how many words there are.
  const planned: Record<string, unknown> = { ...settings, maxWords: settings.maxWords ?? plan.words };
  const valueOfOption = async (name: string): Promise<unknown> => {
    if (name === "scorer") return hashFiles([scorerPath(settings)]);
    if (!(FILE_OPTIONS as readonly string[]).includes(name)) return planned[name];
    const beside = JSON.stringify(
      [planned[name] ?? []].flat().filter((item) => typeof item === "object"),
      (key, value) => (key === "file" ? "" : value),
    );
    return [await hashFiles(listFiles(filesOf(settings, [name as keyof Settings]))), beside];
  };
  const hashOf = async (stage: StageName): Promise<string> => {
    const { after, code, options, limits = [] } = STAGES[stage];
    const parts = [
      await Promise.all(after.map(nameOf)),
      await hashFiles(readCode(code)),
      await Promise.all(options.map(valueOfOption)),
      limits.map((limit) => plan[limit]),
    ];
    return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);
  };
  const names = new Map<StageName, string | Promise<string>>();
  const nameOf = async (stage: StageName): Promise<string> => {
    if (!names.has(stage)) names.set(stage, settings.pin?.[stage] ?? hashOf(stage));
    return names.get(stage) as string;
  };
  return nameOf;
}

/** Keeps each slow stage's result in the recipe's `stages` folder, and takes it up while nothing behind it changes. */
export function checkpoints(
  settings: Settings,
  { stage: announce, warn }: Pick<Training, "stage" | "warn">,
  readCode = codeOf,
): Training["keep"] {
  const { stages, pin = {} } = settings;
  const nameOf = namer(settings, readCode);
  for (const [stage, name] of Object.entries(pin))
    warn(`the stage "${stage}" is pinned to ${name}, whatever has changed in its code, options or files`);
  return async (stage, make) => {
    if (stages === undefined) return make();
    const path = join(stages, `${stage}-${await nameOf(stage)}.bin`);
    try {
      if (existsSync(path)) {
        announce(`${stage}: kept from an earlier run`);
        return deserialize(readFileSync(path));
      }
      mkdirSync(stages, { recursive: true });
    } catch (error) {
      throw ioError("read", path, error);
    }
    if (stage in pin) throw new LonghandError("IO", `the recipe pins ${path}, which is not there`);
    const made = await make();
    await writeAtomically(path, [serialize(made)]);
    return made;
  };
}
