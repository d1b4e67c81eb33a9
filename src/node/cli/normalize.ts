import { once } from "node:events";
import { fstatSync } from "node:fs";
import { isatty } from "node:tty";
import { invalidArgument, LonghandError } from "../../errors.js";
import { STANDARD_INPUT } from "../files/file-errors.js";
import { listFiles } from "../files/list-files.js";
import { checkWritable, isSameFile, writeAtomically } from "../files/write-atomically.js";
import { type FileOptions, normalizeFiles } from "../normalize-files.js";
import { type NormalizerFlags, openNormalizer } from "./open-normalizer.js";
import { warn } from "./print.js";

type Flags = NormalizerFlags & FileOptions & { out?: string };

const LISTED_BAD_RECORDS = 100;

async function print(pieces: AsyncIterable<string>, paths: readonly string[]): Promise<void> {
  const output = fstatSync(process.stdout.fd);
  const both = paths.find((path) => isSameFile(output, path === STANDARD_INPUT ? "/dev/stdin" : path));
  if (both) throw new LonghandError("USAGE", "the output is also an input; to replace a file, use --out");
  for await (const piece of pieces) {
    if (!process.stdout.write(piece)) await once(process.stdout, "drain");
  }
}

export async function run(files: string[], flags: Flags): Promise<void> {
  const { json, column, field, suffix, encoding, out, ...options } = flags;
  if (suffix === "") throw invalidArgument("suffix", "some text", suffix);
  if (suffix !== undefined && !column && !field)
    throw new LonghandError("USAGE", "--suffix needs --column or --field");
  const paths = listFiles(files.length > 0 ? files : [STANDARD_INPUT]);
  if (out !== undefined)
    checkWritable(out, [options.model ?? [], options.keep ?? [], options.overrides ?? []].flat());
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
  await (out === undefined ? print(pieces, paths) : writeAtomically(out, pieces));
  if (badRecords > 0) {
    const records = badRecords === 1 ? "1 bad record was" : `${badRecords} bad records were`;
    throw new LonghandError("FORMAT", `${records} ${json ? "left out" : "copied unchanged"}`);
  }
}
