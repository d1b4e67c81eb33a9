import { isatty } from "node:tty";
import { LonghandError, type NormalizeFilesOptions, normalizeFiles } from "../../index.js";
import { type NormalizerFlags, openNormalizer } from "./open-normalizer.js";
import { warn } from "./print.js";

type Flags = NormalizerFlags & Partial<NormalizeFilesOptions>;

const LISTED_BAD_RECORDS = 100;

export async function run(files: string[], flags: Flags): Promise<void> {
  const { json, column, field, suffix, encoding, out = "-", ...options } = flags;
  const normalizer = await openNormalizer(options);
  if (files.length === 0 && isatty(0)) warn("type some text, and Ctrl-D to end; --help lists the commands");

  let badRecords = 0;
  const onBadRecord = ({ message }: LonghandError) => {
    if (++badRecords <= LISTED_BAD_RECORDS) warn(message);
  };
  const input = files.length > 0 ? files : "-";
  await normalizeFiles(normalizer, { input, out, json, column, field, suffix, encoding, onBadRecord });
  if (badRecords > 0) {
    const records = badRecords === 1 ? "1 bad record was" : `${badRecords} bad records were`;
    throw new LonghandError("FORMAT", `${records} ${json ? "not normalized" : "copied unchanged"}`);
  }
}
