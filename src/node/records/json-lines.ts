import { createScanner } from "jsonc-parser";
import { LonghandError } from "../../errors.js";
import { fileName, lineError } from "../files/file-errors.js";
import { splitLines } from "../files/read-lines.js";
import {
  type Block,
  blockOfSlots,
  listNames,
  looseName,
  type RecordOptions,
  reportBadRecord,
  type Slot,
} from "./block.js";

/** A field that none of this many first records holds is taken for a mistake. */
const RECORDS_TO_FIND_FIELD = 10_000;
/** Paths are cut here, so that deep nesting takes linear time. */
const MAX_PATH_LENGTH = 1000;

/** A property of an object, and the first token of its value. */
interface Property {
  key: string;
  /** The keys that lead to it, joined by dots. Arrays on the way add nothing. */
  path: string;
  start: number;
  end: number;
  value: string;
}

/** Reading by tokens gives offsets, so the rest of a record, large numbers included, is never written anew. */
function* propertiesOf(json: string): Generator<Property> {
  const scanner = createScanner(json, true);
  const prefixes = [""];
  let previous = "";
  let key: string | undefined;
  for (scanner.scan(); scanner.getTokenOffset() < json.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    const value = scanner.getTokenValue();
    const path = prefixes[prefixes.length - 1] + (key ?? "");
    if (key !== undefined) yield { key, path, start, end: scanner.getPosition(), value };
    if ("{[".includes(json[start]))
      prefixes.push(key === undefined ? path : `${path}.`.slice(0, MAX_PATH_LENGTH));
    else if ("}]".includes(json[start])) prefixes.pop();
    key = json[start] === ":" ? previous : undefined;
    previous = value;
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

class JsonLinesReader {
  line = 0;
  /** The chosen fields that no record has held so far. */
  private readonly unseen: Set<string>;
  private readonly chosen: Set<string>;
  private readonly others = new Set<string>();

  constructor(
    private readonly path: string,
    fields: readonly string[],
    private readonly options: RecordOptions,
  ) {
    this.chosen = new Set(fields.map(looseName));
    this.unseen = new Set(this.chosen);
  }

  get sawAllFields(): boolean {
    return this.unseen.size === 0;
  }

  missingFieldError(): LonghandError {
    if (this.others.size === 0) {
      return new LonghandError(
        "FORMAT",
        `${fileName(this.path)} is not JSON Lines: expected an object on each line`,
      );
    }
    const problem = `has no field ${listNames(this.unseen)}; its fields are ${listNames(this.others)}`;
    return new LonghandError("USAGE", `${fileName(this.path)} ${problem}`);
  }

  read(source: string): Block {
    const slots: Slot[] = [];
    let offset = 0;
    for (const line of splitLines(source)) {
      this.line++;
      const found = line.trim() === "" ? [] : this.slotsOf(line, offset);
      if (typeof found === "string") reportBadRecord(this.options, lineError(this.path, this.line, found));
      else for (const slot of found) slots.push(slot);
      offset += line.length + (source.startsWith("\r\n", offset + line.length) ? 2 : 1);
    }
    return blockOfSlots(source, slots);
  }

  /** The texts of a record, or what is wrong with it. */
  private slotsOf(json: string, offset: number): Slot[] | string {
    if (!isJsonObject(json)) return "not a whole JSON object";
    const { suffix } = this.options;
    const slots: Slot[] = [];
    for (const { key, path, start, end, value } of propertiesOf(json)) {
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
      const before = suffix === undefined ? "" : `${source},${JSON.stringify(key + suffix)}:`;
      const write = (text: string) => before + (text === value ? source : JSON.stringify(text));
      slots.push({
        line: this.line,
        name: path,
        text: value,
        start: offset + start,
        end: offset + end,
        write,
      });
    }
    return slots;
  }
}

/** The chosen fields of a JSON Lines file. A record may lack them, or hold null or a number there. */
export async function* jsonLinesBlocks(
  path: string,
  source: AsyncIterable<string>,
  fields: readonly string[],
  options: RecordOptions,
): AsyncGenerator<Block> {
  const reader = new JsonLinesReader(path, fields, options);
  // Nothing comes out until the fields are known to exist.
  const held: Block[] = [];
  for await (const lines of source) {
    held.push(reader.read(lines));
    if (reader.sawAllFields) yield* held.splice(0);
    else if (reader.line >= RECORDS_TO_FIND_FIELD) break;
  }
  if (held.length > 0) throw reader.missingFieldError();
}
