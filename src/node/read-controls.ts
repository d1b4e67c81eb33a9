import type { LayerContents } from "../layer/build/contents.js";
import { isText, toPaths } from "../normalizer/check-options.js";
import { keepListOf, overridesOf } from "../normalizer/entries.js";
import { type GivenOverrides, partOverrides, vocabularyOf } from "../normalizer/layer-lists.js";
import type { NormalizerOptions } from "../normalizer/options.js";
import type { ControlLists } from "../normalizer/phrases.js";

// Most programs give no file, and start sooner without the readers.
const readAllAnswers = async (paths: string[]) => (await import("./files/lists.js")).readAllAnswers(paths);
const readKeepList = async (path: string) => (await import("./files/lists.js")).readKeepList(path);
const readVocabulary = async (path: string) => (await import("./files/pack-folder.js")).readVocabulary(path);
const readPack = async (domain: string) => (await import("./read-pack.js")).readPack(domain);

const isFile = (entry: unknown): entry is { file: string } =>
  isText((entry as { file?: unknown } | null)?.file);

/** The caller's lists and pack, and the files that they were read from where they are given as paths. */
export async function controlListsOf({
  overrides = [],
  keep = [],
  vocabulary = [],
  domain,
}: NormalizerOptions): Promise<ControlLists & LayerContents & { files: string[] }> {
  const isGiven = typeof overrides === "object" && overrides !== null && !Array.isArray(overrides);
  const overrideFiles = isGiven ? [] : toPaths("overrides", overrides);
  const entries = isText(keep) ? [{ file: keep }] : keep;
  const words = keepListOf(Array.isArray(entries) ? entries.filter((entry) => !isFile(entry)) : entries);
  const keepFiles = [...entries].filter(isFile).map(({ file }) => file);
  const { replacements, readings } = partOverrides(isGiven ? (overrides as GivenOverrides) : {});
  const read = overrideFiles.length > 0 ? await readAllAnswers(overrideFiles) : undefined;
  const trade = domain === undefined ? undefined : await readPack(domain);
  return {
    overrides: read?.overrides ?? overridesOf(replacements),
    readings: read?.choices ?? readings,
    keep: words.concat(...(await Promise.all(keepFiles.map(readKeepList)))),
    vocabulary: isText(vocabulary)
      ? await readVocabulary(vocabulary)
      : vocabularyOf(vocabulary, "a path or an array of words and phrases"),
    pack: trade?.pack,
    files: [
      ...overrideFiles,
      ...keepFiles,
      ...(isText(vocabulary) ? [vocabulary] : []),
      ...(trade?.files ?? []),
    ],
  };
}
