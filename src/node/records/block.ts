import type { LonghandError } from "../../errors.js";
import type { TextFormat } from "../../normalizer/call-options.js";
import type { Edit } from "../../normalizer/edit.js";
import type { ReadOptions } from "../files/read-text.js";
import type { TextFiles } from "./record-options.js";

export interface RecordOptions extends ReadOptions, TextFiles {
  /** Put each result in a new column or field beside its original, named with this suffix. */
  suffix?: string;
  /** A file of markup that has no columns or fields is one text. Any other has a text on each line. */
  format?: TextFormat;
  /** Hears of each bad record, which is then passed on unchanged. Without it, a bad record is thrown. */
  onBadRecord?: (error: LonghandError) => void;
}

/** A stretch of a file, and the texts in it. */
export interface Block {
  texts: string[];
  /** The stretch itself, if it is only whole lines of plain text. */
  plain?: string;
  /** Where in a table or JSON file each text stands. */
  places?: Place[];
  /** The chosen fields of JSON Lines that hold no text, with what is wrong if their record is bad. */
  gaps?: (Place & { error?: string })[];
  /** The texts are cells, which a spreadsheet may take for formulas. */
  inCells?: boolean;
  /** The same stretch with other texts in their places. Cells get their edits too, so that words keep their fonts. */
  render(texts: readonly string[], edits?: readonly (readonly Edit[])[]): string;
}

export type BlockUser<Item> = (
  blocks: AsyncGenerator<Block>,
  repack?: (text: AsyncIterable<string>) => AsyncIterable<Uint8Array>,
) => AsyncIterable<Item>;

export interface Place {
  line: number;
  /** The place of its record in a JSON array. */
  index?: number;
  /** The column or field. */
  name: string;
}

/** A text in a record, and the span of the source that `write` replaces. */
export interface Slot {
  place: Place;
  text: string;
  start: number;
  end: number;
  write(text: string): string;
}

/** `source` with other text in place of each span. The spans are in order. */
export function spliced<Span extends { start: number; end: number }>(
  source: string,
  spans: readonly Span[],
  write: (span: Span, index: number) => string,
): string {
  let output = "";
  let copied = 0;
  spans.forEach((span, index) => {
    output += source.slice(copied, span.start) + write(span, index);
    copied = span.end;
  });
  return output + source.slice(copied);
}

export function blockOfSlots(source: string, slots: readonly Slot[]): Block {
  return {
    texts: slots.map(({ text }) => text),
    places: slots.map(({ place }) => place),
    render: (texts) => spliced(source, slots, (slot, index) => slot.write(texts[index])),
  };
}

/** Text that passes through as it is. */
export function fixedBlock(source: string): Block {
  return blockOfSlots(source, []);
}

export function reportBadRecord({ onBadRecord }: RecordOptions, error: LonghandError): void {
  if (!onBadRecord) throw error;
  onBadRecord(error);
}

/** Names match whatever their case, normal form or surrounding spaces. */
export function looseName(name: string): string {
  return name.normalize("NFC").replace(/\s+/g, " ").trim().toLowerCase();
}

export function listNames(names: Iterable<string>): string {
  const shown = Array.from(names, (name) => JSON.stringify(name.slice(0, 40)));
  return shown.slice(0, 50).join(", ") + (shown.length > 50 ? ", ..." : "");
}
