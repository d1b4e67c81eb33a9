import type { LonghandError } from "../../errors.js";
import type { ReadOptions } from "../files/read-text.js";

export interface RecordOptions extends ReadOptions {
  /** The columns of a CSV or TSV file that hold the text. */
  column?: string | readonly string[];
  /** The fields of a JSON Lines file that hold the text. Dots lead into nested objects. */
  field?: string | readonly string[];
  /** Put each result in a new column or field beside its original, named with this suffix. */
  suffix?: string;
  /** Hears of each bad record, which is then passed on unchanged. Without it, a bad record is thrown. */
  onBadRecord?: (error: LonghandError) => void;
}

/** A stretch of a file, and the texts in it. */
export interface Block {
  texts: string[];
  /** Where in a table or JSON Lines file each text stands. */
  places?: Place[];
  /** The same stretch with other texts in their places. */
  render(texts: readonly string[]): string;
}

export interface Place {
  line: number;
  /** The column or field. */
  name: string;
}

/** A text in a record, and the span of the source that `write` replaces. */
export interface Slot extends Place {
  text: string;
  start: number;
  end: number;
  write(text: string): string;
}

export function blockOfSlots(source: string, slots: readonly Slot[]): Block {
  return {
    texts: slots.map(({ text }) => text),
    places: slots.map(({ line, name }) => ({ line, name })),
    render(texts) {
      let output = "";
      let copied = 0;
      slots.forEach((slot, index) => {
        output += source.slice(copied, slot.start) + slot.write(texts[index]);
        copied = slot.end;
      });
      return output + source.slice(copied);
    },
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
