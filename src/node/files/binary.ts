// The WHATWG's "binary data bytes", but for the backspace of terminals' output.
const isControl = (byte: number): boolean => byte < 8 || (byte >= 0x0e && byte < 0x20 && byte !== 0x1b);
const SAMPLE_BYTES = 4096;

export const countControls = (bytes: Uint8Array): number =>
  bytes.subarray(0, SAMPLE_BYTES).filter(isControl).length;

/** Packed data has one such byte in ten. Text has next to none. */
export const isFullOfControls = (bytes: Uint8Array): boolean =>
  countControls(bytes) > 4 + Math.min(bytes.length, SAMPLE_BYTES) / 32;

const WORKBOOK = "--column reads a workbook whose name ends in .xlsx";
const REMEDIES: Record<string, string> = {
  gz: "unpack it first, or give it as a file whose name ends in .gz",
  zip: `unpack it first. ${WORKBOOK}`,
  xlsx: WORKBOOK,
  xlsm: WORKBOOK,
  ods: "save it as .xlsx or CSV",
  cfb: "if it is an older Office file or has a password, save it as text, CSV or plain .xlsx",
};

/** What a binary file that starts with `bytes` is, and what to do about it. */
export async function problemOfKind(bytes: Buffer): Promise<string | undefined> {
  // Some signatures are as short as "BM", and text may start so too. Of the others, only PDF can look like text.
  const mayBeBinary =
    isFullOfControls(bytes) ||
    countControls(bytes.subarray(0, 16)) > 0 ||
    bytes.toString("latin1", 0, 5) === "%PDF-";
  // The byte-order mark of UTF-16 is also the signature of an MPEG frame.
  if (!mayBeBinary || bytes.toString("hex", 0, 2) === "fffe") return undefined;
  const { fileTypeFromBuffer } = await import("file-type");
  // It throws at some files that are cut short, as the first bytes of a file are.
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  if (!type) return undefined;
  const remedy = REMEDIES[type.ext] ?? "save any text in it to a text file first";
  return `is a binary file of the type ${type.ext.toUpperCase()} (${type.mime}), not text; ${remedy}`;
}
