import { isatty } from "node:tty";
import { invalidArgument, LonghandError } from "../errors.js";
import { choicesOf, type TextFormat } from "../normalizer/call-options.js";
import { checkOptionNames, toPaths } from "../normalizer/check-options.js";
import { Normalizer } from "../normalizer/normalizer.js";
import { STANDARD_OUTPUT } from "./files/descriptors.js";
import { listFiles } from "./files/list-files.js";
import { checkWritable, writeAtomically } from "./files/write-atomically.js";
import { normalizedPieces } from "./normalized-pieces.js";
import { TABLE_NAME, WORKBOOK_NAME } from "./records/file-names.js";
import { checkRecordOptions, RECORD_OPTION_NAMES, type TextFiles } from "./records/record-options.js";

export interface NormalizeFilesOptions extends TextFiles {
  /** Files, .gz files or folders. "-" is standard input. */
  input: string | readonly string[];
  /** The file to replace in one step, which may be the input. "-" is standard output. */
  out: string;
  /** The default is the normalizer's, if it was loaded with one, and otherwise each file's name chooses. */
  format?: TextFormat;
  /** Put each result in a new column or field beside its original, named with this suffix. */
  suffix?: string;
  /** Write each text's analysis as a line of JSON, in place of the file. */
  json?: boolean;
  /** Hears of each bad record, which is then copied unchanged. Without it, a bad record fails the call. */
  onBadRecord?: (error: LonghandError) => void;
}

const OPTION_NAMES = ["input", "out", ...RECORD_OPTION_NAMES, "format", "suffix", "json", "onBadRecord"];

function checkOptions(options: NormalizeFilesOptions): void {
  checkOptionNames(options, OPTION_NAMES);
  checkRecordOptions(options);
  choicesOf({ format: options.format });
  const { out, suffix, column, field, json = false, onBadRecord } = options;
  if (typeof out !== "string" || out === "") throw invalidArgument("out", "a path", out);
  if (typeof json !== "boolean") throw invalidArgument("json", "true or false", json);
  if (onBadRecord !== undefined && typeof onBadRecord !== "function")
    throw invalidArgument("onBadRecord", "a function", onBadRecord);
  if (suffix === undefined) return;
  if (typeof suffix !== "string" || suffix === "") throw invalidArgument("suffix", "some text", suffix);
  if (!column && !field) throw new LonghandError("USAGE", "--suffix needs --column or --field");
}

/** Only a file's own normalized form may take its place. Any other output would lose or repeat what it holds. */
function checkOutput(
  { out, json }: NormalizeFilesOptions,
  paths: readonly string[],
  others: readonly string[],
): void {
  const inPlace = paths.length === 1 && !json;
  checkWritable(out, inPlace ? others : [...others, ...paths], paths);
  const isWorkbook = !json && paths.some((path) => WORKBOOK_NAME.test(path));
  if (isWorkbook && (out === STANDARD_OUTPUT ? isatty(1) : TABLE_NAME.test(out))) {
    throw new LonghandError(
      "USAGE",
      "the output is a workbook; name an .xlsx file with --out, or use --json",
    );
  }
  if (!isWorkbook && WORKBOOK_NAME.test(out)) {
    throw new LonghandError("USAGE", `the output is not a workbook, so it cannot be called ${out}`);
  }
}

export async function normalizeFiles(normalizer: Normalizer, options: NormalizeFilesOptions): Promise<void> {
  const { files, threads } = Normalizer.partsOf(normalizer);
  checkOptions(options);
  const { input, out, ...records } = options;
  const paths = listFiles(toPaths("input", input));
  if (paths.length === 0) throw invalidArgument("input", "at least one path", input);
  checkOutput(options, paths, files);
  await writeAtomically(out, normalizedPieces(normalizer, paths, { ...records, threads }));
}
