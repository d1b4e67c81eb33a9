import { LonghandError } from "../../errors.js";
import { BUILT_IN } from "../../model/model-file.js";
import { type ExportPaths, exportModel } from "../export/export-model.js";
import { loadModel } from "../load-model.js";
import { chosenModel } from "./flags.js";

export async function run(
  path: string | undefined,
  { model, ...paths }: ExportPaths & { model?: string },
): Promise<void> {
  if (!Object.values(paths).some(Boolean)) {
    throw new LonghandError("USAGE", "name a file to write with --vectors, --lm, --lexicon or --fst");
  }
  await exportModel(await loadModel(chosenModel(path, model) ?? BUILT_IN), paths);
}
