import { LonghandError } from "../../errors.js";
import { fileName, lineError } from "../files/file-errors.js";
import {
  type Block,
  blockOfSlots,
  listNames,
  looseName,
  type RecordOptions,
  reportBadRecord,
  type Slot,
} from "./block.js";
import { createScanner } from "./json-scanner.js";

/** Paths are cut here, so that deep nesting takes linear time. */
const MAX_PATH_LENGTH = 1000;

/** Where a record lies in a stretch of a file. */
export interface JsonRecord {
  start: number;
  end: number;
  line: number;
  /** Its place in an array. */
  index?: number;
}

/** A property of an object, and the first token of its value. */
interface Property {
  key: string;
  /** The keys that lead to it, joined by dots. Arrays on the way add nothing. */
  path: string;
  /** Where the key lies, with the space before it. */
  keySpan: [number, number];
  start: number;
  end: number;
  value: string;
}

/** Reading by tokens gives offsets, so the rest of a record, large numbers included, is never written anew. */
function* propertiesOf(json: string): Generator<Property> {
  const scanner = createScanner(json, true);
  const prefixes = [""];
  let previous = "";
  let keySpan: Property["keySpan"] = [0, 0];
  let previousEnd = 0;
  let key: string | undefined;
  for (scanner.scan(); scanner.getTokenOffset() < json.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    const value = scanner.getTokenValue();
    const path = prefixes[prefixes.length - 1] + (key ?? "");
    if (key !== undefined) yield { key, path, keySpan, start, end: scanner.getPosition(), value };
    if ("{[".includes(json[start]))
      prefixes.push(key === undefined ? path : `${path}.`.slice(0, MAX_PATH_LENGTH));
    else if ("}]".includes(json[start])) prefixes.pop();
    key = json[start] === ":" ? previous : undefined;
    if (key === undefined) keySpan = [previousEnd, scanner.getPosition()];
    previous = value;
    previousEnd = scanner.getPosition();
  }
}

function isJsonObject(line: string): boolean {
  try {
    JSON.parse(line);
    return line.trimStart().startsWith("{");
  } catch {
    return false;
  }
}

/** Finds the chosen fields in records. */
export class FieldReader {
  records = 0;
  /** The chosen fields that no record has held so far. */
  private readonly unseen: Set<string>;
  private readonly chosen: Set<string>;
  private readonly others = new Set<string>();

  constructor(
    private readonly path: string,
    private readonly fields: readonly string[],
    private readonly options: RecordOptions,
    private readonly spansLines: boolean,
  ) {
    this.chosen = new Set(fields.map(looseName));
    this.unseen = new Set(this.chosen);
  }

  get sawAllFields(): boolean {
    return this.unseen.size === 0;
  }

  missingFieldError(): LonghandError {
    if (this.others.size === 0) {
      const expected = this.spansLines
        ? "an array of objects"
        : "an object on each line, or an array of objects";
      return new LonghandError("FORMAT", `${fileName(this.path)} is not JSON records: expected ${expected}`);
    }
    const problem = `has no field ${listNames(this.unseen)}; its fields are ${listNames(this.others)}`;
    return new LonghandError("USAGE", `${fileName(this.path)} ${problem}`);
  }

  read(source: string, records: readonly JsonRecord[]): Block {
    const slots: Slot[] = [];
    const gaps: Block["gaps"] = [];
    for (const record of records) {
      this.records++;
      const found = this.slotsOf(source.slice(record.start, record.end), record);
      if (typeof found === "string") {
        const problem = record.index === undefined ? found : `${found} (at index ${record.index})`;
        reportBadRecord(this.options, lineError(this.path, record.line, problem));
      } else for (const slot of found) slots.push(slot);
      if (!this.spansLines) gaps.push(...this.gapsOf(record, found));
    }
    return { ...blockOfSlots(source, slots), gaps };
  }

  private gapsOf({ line }: JsonRecord, found: Slot[] | string): NonNullable<Block["gaps"]> {
    if (typeof found === "string") return this.fields.map((name) => ({ line, name, error: found }));
    const isFilled = (field: string): boolean =>
      found.some(({ place: { name } }) => name === field || looseName(name) === looseName(field));
    return this.fields.filter((field) => !isFilled(field)).map((name) => ({ line, name }));
  }

  /** The texts of a record, or what is wrong with it. */
  private slotsOf(json: string, { start: offset, line, index }: JsonRecord): Slot[] | string {
    if (json === "null" && index !== undefined) return [];
    if (!isJsonObject(json)) return "not a whole JSON object";
    const { suffix } = this.options;
    const slots: Slot[] = [];
    for (const property of propertiesOf(json)) {
      const { path, start, end, value } = property;
      const name = looseName(path);
      if (!this.sawAllFields) this.others.add(path);
      if (suffix && path.endsWith(suffix) && this.chosen.has(looseName(path.slice(0, -suffix.length)))) {
        return `there is already a field "${path}"`;
      }
      if (!this.chosen.has(name)) continue;
      this.unseen.delete(name);
      if ("{[".includes(json[start])) return `the field "${path}" is not a string`;
      if (json[start] !== '"') continue;
      const source = json.slice(start, end);
      const before = suffix === undefined ? "" : `${source},${this.addedKey(json, property, suffix)}`;
      const write = (text: string) => before + (text === value ? source : JSON.stringify(text));
      slots.push({
        place: { line, ...(index !== undefined && { index }), name: path },
        text: value,
        start: offset + start,
        end: offset + end,
        write,
      });
    }
    return slots;
  }

  /** In a file that is laid out, the new key is indented and spaced as its neighbour is. */
  private addedKey(json: string, { key, keySpan, start }: Property, suffix: string): string {
    const name = JSON.stringify(key + suffix);
    if (!this.spansLines) return `${name}:`;
    const indent = json.slice(keySpan[0], json.indexOf('"', keySpan[0]));
    return indent + name + json.slice(keySpan[1], start);
  }
}
