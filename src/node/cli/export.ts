import { type ExportOptions, exportModel } from "../../index.js";
import { chosenModel } from "./chosen-model.js";

export async function run(path: string | undefined, flags: ExportOptions): Promise<void> {
  await exportModel({ ...flags, model: chosenModel(path, flags.model) });
}
