import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { type LonghandError, loadNormalizer, normalizeFiles } from "../../src/index.js";
import { dictionaryNormalizer } from "../support/dictionary-normalizer.js";
import { scratch } from "../support/scratch.js";

const file = scratch();

test("a bad record fails the call and loses nothing, unless the caller hears of it", async () => {
  const table = "id,note\n1,pls call\n2,thx,extra\n";
  const [normalizer, path] = [await dictionaryNormalizer(), file("notes.csv", table)];
  const options = { input: path, out: path, column: "note" };
  await expect(normalizeFiles(normalizer, options)).rejects.toMatchObject({ code: "FORMAT" });
  expect(readFileSync(path, "utf8")).toBe(table);

  const heard: LonghandError[] = [];
  await normalizeFiles(normalizer, { ...options, onBadRecord: (error) => heard.push(error) });
  expect(readFileSync(path, "utf8")).toBe("id,note\n1,please call\n2,thx,extra\n");
  expect(heard.map(({ message }) => message)).toEqual([expect.stringContaining("line 3")]);
});

test("keep files mix with words, and no file that the normalizer was loaded from is replaced", async () => {
  const [keep, overrides] = [file("keep.txt", "pls\n"), file("overrides.tsv", "cx\tcustomer\n")];
  const normalizer = await loadNormalizer({ keep: [{ file: keep }, "thx"], overrides });
  const input = file("in.txt", "pls thx cx\n");
  await normalizeFiles(normalizer, { input, out: file("out.txt") });
  expect(readFileSync(file("out.txt"), "utf8")).toBe("pls thx customer\n");
  for (const out of [keep, overrides])
    await expect(normalizeFiles(normalizer, { input, out })).rejects.toThrow("is also an input");
});
