import { basename } from "node:path";
import { LonghandError } from "../../errors.js";
import { TEXT_FORMATS, type TextFormat } from "../../normalizer/call-options.js";
import { STANDARD_INPUT } from "../files/file-errors.js";
import { JSON_LINES_NAME, JSON_NAME, TABLE_NAME } from "./file-names.js";

/** What packing, a backup or the rotation of a log adds to a name. */
const ADDITIONS = /(\.(gz|bak|orig|old)|~|(?<=.\.[^.]+)\.\d+)+$/;

/** What kind of file a name stands for, if it is known: a format of Longhand's, or else a language or a media type. */
async function kindOf(path: string): Promise<string | undefined> {
  const { names } = (await import("./file-types.json", { with: { type: "json" } })).default;
  const kinds = Object.entries(names);
  const name = basename(path).toLowerCase().replace(ADDITIONS, "");
  // The whole name comes first, as in "CMakeLists.txt", and then ever shorter endings, as in ".blade.php".
  const endings = Array.from(name.matchAll(/^|\./g), ({ index }) => `/${name.slice(index)}/`);
  return endings.map((ending) => kinds.find(([, list]) => `/${list}/`.includes(ending))?.[0]).find(Boolean);
}

/** The format that a file's name calls for. One whose keys, code or numbers would be taken for words is refused. */
export async function formatOfFile(path: string): Promise<TextFormat> {
  // Tables and JSON are refused later, with the flag that they need.
  if (path === STANDARD_INPUT || [TABLE_NAME, JSON_NAME, JSON_LINES_NAME].some((name) => name.test(path)))
    return "text";
  const kind = (await kindOf(path)) ?? "text";
  const format = TEXT_FORMATS.find((each) => each === kind);
  if (format) return format;
  const remedy = "copy its prose to a text file, or give --format text to change any word in it";
  throw new LonghandError(
    "USAGE",
    `${path} is named like a file of ${kind}, which normalizing could break; ${remedy}`,
  );
}
