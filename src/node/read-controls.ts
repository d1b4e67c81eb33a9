import { isText, toPaths } from "../normalizer/check-options.js";
import { keepListOf, overridesOf } from "../normalizer/entries.js";
import type { NormalizerOptions } from "../normalizer/options.js";
import type { ControlLists } from "../normalizer/phrases.js";
import { readKeepList, readOverrides } from "./files/lists.js";

async function readAllOverrides(paths: unknown): Promise<Map<string, string>> {
  const files = await Promise.all(toPaths("overrides", paths).map(readOverrides));
  return new Map(files.flatMap((file) => [...file]));
}

/** The caller's overrides and keep list, read from their files where they are given as paths. */
export async function controlListsOf({
  overrides = [],
  keep = [],
}: NormalizerOptions): Promise<ControlLists> {
  const given = typeof overrides === "object" && overrides !== null && !Array.isArray(overrides);
  return {
    overrides: given ? overridesOf(overrides as Map<string, string>) : await readAllOverrides(overrides),
    keep: isText(keep) ? await readKeepList(keep) : keepListOf(keep),
  };
}
