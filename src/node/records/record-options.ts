import { invalidArgument } from "../../errors.js";

/** Where the text is in a set of files. */
export interface TextFiles {
  /** The columns of a CSV, TSV or .xlsx file that hold the text. */
  column?: string | readonly string[];
  /** The fields of a JSON or JSON Lines file that hold the text. Dots lead into nested objects. */
  field?: string | readonly string[];
  /** The default is UTF-8. */
  encoding?: string;
}

export const RECORD_OPTION_NAMES = ["column", "field", "encoding"];

export function checkRecordOptions({ column = [], field = [], encoding = "" }: TextFiles): void {
  for (const [name, value] of Object.entries({ column, field })) {
    if (![value].flat().every((each) => typeof each === "string"))
      throw invalidArgument(name, "a name or an array of names", value);
  }
  if (typeof encoding !== "string") throw invalidArgument("encoding", "a name", encoding);
}
