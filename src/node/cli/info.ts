import { info } from "../../index.js";
import { chosenModel } from "./chosen-model.js";
import { columns, printJson, printLines } from "./print.js";

/** A row for each value, with the values of a nested record indented below its name. */
function rowsOf(record: object, indent = ""): string[][] {
  return Object.entries(record).flatMap(([name, value]) => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) {
      return [[indent + name, [value].flat().join(", ")]];
    }
    return [[indent + name, ""], ...rowsOf(value, `${indent}  `)];
  });
}

export async function run(
  path: string | undefined,
  flags: { model?: string; json?: boolean },
): Promise<void> {
  const description = await info({ model: chosenModel(path, flags.model) });
  if (flags.json) printJson(description);
  else printLines(columns(rowsOf(description)));
}
