import { isatty } from "node:tty";
import { invalidArgument, LonghandError } from "../../errors.js";
import { STANDARD_OUTPUT } from "../files/descriptors.js";
import { STANDARD_INPUT } from "../files/file-errors.js";
import { listFiles } from "../files/list-files.js";
import { checkWritable, writeAtomically } from "../files/write-atomically.js";
import { type FileOptions, normalizeFiles } from "../normalize-files.js";
import { TABLE_NAME, WORKBOOK_NAME } from "../records/file-names.js";
import { type NormalizerFlags, openNormalizer } from "./open-normalizer.js";
import { warn } from "./print.js";

type Flags = NormalizerFlags & FileOptions & { out?: string };

const LISTED_BAD_RECORDS = 100;

/** Only a file's own normalized form may take its place. Any other output would lose or repeat what it holds. */
function checkOutput(out: string, paths: readonly string[], { json, model, keep, overrides }: Flags): void {
  const inPlace = paths.length === 1 && !json;
  const others = [model ?? [], keep ?? [], overrides ?? []].flat();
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

export async function run(files: string[], flags: Flags): Promise<void> {
  const { json, column, field, suffix, encoding, out = STANDARD_OUTPUT, ...options } = flags;
  if (suffix === "") throw invalidArgument("suffix", "some text", suffix);
  if (suffix !== undefined && !column && !field)
    throw new LonghandError("USAGE", "--suffix needs --column or --field");
  const paths = listFiles(files.length > 0 ? files : [STANDARD_INPUT]);
  checkOutput(out, paths, flags);
  const normalizer = await openNormalizer(options);
  if (files.length === 0 && isatty(0)) warn("type some text, and Ctrl-D to end; --help lists the commands");

  let badRecords = 0;
  const onBadRecord = ({ message }: LonghandError) => {
    if (++badRecords <= LISTED_BAD_RECORDS) warn(message);
  };
  const { threads } = options;
  const pieces = normalizeFiles(normalizer, paths, {
    json,
    column,
    field,
    suffix,
    encoding,
    threads,
    onBadRecord,
  });
  await writeAtomically(out, pieces);
  if (badRecords > 0) {
    const records = badRecords === 1 ? "1 bad record was" : `${badRecords} bad records were`;
    throw new LonghandError("FORMAT", `${records} ${json ? "left out" : "copied unchanged"}`);
  }
}
