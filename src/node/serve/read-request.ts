import { invalidArgument, LonghandError } from "../../errors.js";
import { CALL_OPTION_NAMES, type CallOptions } from "../../normalizer/call-options.js";
import { checkOptionNames } from "../../normalizer/check-options.js";
import { PATTERN_ENTRY, tidy } from "../../normalizer/entries.js";

export const MOST_BODY_BYTES = 1 << 20;
/** Matching takes time, and a reply takes room, in proportion to the text times the longest entry of a list. */
const LONGEST_ENTRY = 100;
const MOST_ENTRIES = 10_000;
const FIELDS = ["text", "texts", ...CALL_OPTION_NAMES];

export interface NormalizeRequest {
  texts: string[];
  /** Whether it gave `texts`, and not `text`. */
  isBatch: boolean;
  /** The normalizer checks their values. */
  options: CallOptions;
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

function parse(body: Uint8Array): unknown {
  try {
    return JSON.parse(utf8.decode(body));
  } catch (cause) {
    const problem =
      cause instanceof SyntaxError ? `valid JSON: ${cause.message.replace(/\s+/g, " ")}` : "UTF-8 text";
    throw new LonghandError("FORMAT", `the body is not ${problem}`);
  }
}

function checkList(name: string, list: unknown): void {
  if (typeof list !== "object" || list === null) return;
  const entries = Object.entries(list);
  if (entries.length > MOST_ENTRIES)
    throw new LonghandError("LIMIT", `${name} has more than the limit of ${MOST_ENTRIES} entries`);
  if (entries.flat(2).some((entry) => typeof entry === "string" && entry.length > LONGEST_ENTRY))
    throw new LonghandError(
      "LIMIT",
      `an entry of ${name} is longer than the limit of ${LONGEST_ENTRY} characters`,
    );
}

/** A regular expression can be made to run for hours, so only the server's owner may give one. */
function refusePatterns(keep: unknown): void {
  const isPattern = (entry: unknown): boolean =>
    typeof entry === "string" && [entry, tidy(entry)].some((text) => PATTERN_ENTRY.test(text));
  if (Array.isArray(keep) && keep.some(isPattern))
    throw new LonghandError("USAGE", "a request cannot hold a pattern; start the server with --keep");
}

/** The body of POST /normalize. A field that is null is absent, since many languages write an unset one so. */
export function readRequest(body: Uint8Array): NormalizeRequest {
  const json = parse(body);
  if (typeof json !== "object" || json === null || Array.isArray(json))
    throw invalidArgument("the body", 'an object with "text" or "texts"', json);
  checkOptionNames(json, FIELDS);
  const { text, texts, ...options } = Object.fromEntries(
    Object.entries(json).filter(([, value]) => value !== null),
  );
  if ((text === undefined) === (texts === undefined))
    throw new LonghandError("USAGE", 'expected either a string as "text" or an array of strings as "texts"');
  if (texts !== undefined && !Array.isArray(texts))
    throw invalidArgument("texts", "an array of strings", texts);
  const all: unknown[] = texts ?? [text];
  const wrong = all.findIndex((each) => typeof each !== "string");
  if (wrong >= 0) throw invalidArgument(texts ? `texts[${wrong}]` : "text", "a string", all[wrong]);
  for (const [name, value] of Object.entries(options)) checkList(name, value);
  refusePatterns(options.keep);
  return { texts: all as string[], isBatch: texts !== undefined, options };
}
