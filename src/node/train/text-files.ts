import type { Inputs, TextFile } from "../../train/training.js";
import { listFiles } from "../files/list-files.js";
import { type RecordOptions, readTexts } from "../records/read-texts.js";
import type { Settings } from "./options.js";

export function recordOptionsOf({ column, field, encoding }: Settings): RecordOptions {
  return {
    column: column.length > 0 ? column : undefined,
    field: field.length > 0 ? field : undefined,
    encoding,
  };
}

export function textFilesOf(settings: Settings): Pick<Inputs, "corpus" | "clean"> {
  const open = (paths: readonly string[], options: RecordOptions): TextFile[] =>
    listFiles(paths).map((path) => () => readTexts([path], options));
  return { corpus: open(settings.corpus, recordOptionsOf(settings)), clean: open(settings.clean, {}) };
}
