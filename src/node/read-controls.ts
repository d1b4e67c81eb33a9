import { isText, toPaths } from "../normalizer/check-options.js";
import { inLatestOrder, keepListOf, overridesOf } from "../normalizer/entries.js";
import type { NormalizerOptions } from "../normalizer/options.js";
import type { ControlLists } from "../normalizer/phrases.js";

// Most programs give no file, and start sooner without the readers.
const readOverrides = async (path: string) => (await import("./files/lists.js")).readOverrides(path);
const readKeepList = async (path: string) => (await import("./files/lists.js")).readKeepList(path);

const isFile = (entry: unknown): entry is { file: string } =>
  isText((entry as { file?: unknown } | null)?.file);

/** The caller's overrides and keep list, and the files that they were read from where they are given as paths. */
export async function controlListsOf({
  overrides = [],
  keep = [],
}: NormalizerOptions): Promise<ControlLists & { files: string[] }> {
  const isGiven = typeof overrides === "object" && overrides !== null && !Array.isArray(overrides);
  const overrideFiles = isGiven ? [] : toPaths("overrides", overrides);
  const entries = isText(keep) ? [{ file: keep }] : keep;
  const words = keepListOf(Array.isArray(entries) ? entries.filter((entry) => !isFile(entry)) : entries);
  const keepFiles = [...entries].filter(isFile).map(({ file }) => file);
  const read = await Promise.all(overrideFiles.map(readOverrides));
  return {
    overrides: isGiven
      ? overridesOf(overrides as Map<string, string>)
      : inLatestOrder(read.flatMap((file) => [...file])),
    keep: words.concat(...(await Promise.all(keepFiles.map(readKeepList)))),
    files: [...overrideFiles, ...keepFiles],
  };
}
