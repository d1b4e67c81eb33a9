import { readFileSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readPackFolder } from "../../src/node/files/pack-folder.js";
import { readPack } from "../../src/node/read-pack.js";
import { PACKAGED_DOMAINS } from "../../src/normalizer/layer-lists.js";
import { CHECKOUT } from "../support/processes.js";

describe.each(PACKAGED_DOMAINS)("the %s pack", async (domain) => {
  const { pack, files } = await readPack(domain);

  test("has 1,500 forms or more in under 2 MB, each once", () => {
    expect(pack.glossary.size).toBeGreaterThanOrEqual(1500);
    expect(files.reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThan(2_000_000);
    expect(readFileSync(files[0], "utf8").trimEnd().split("\n")).toHaveLength(pack.glossary.size + 1);
  });

  test("gives no reading that it would itself rewrite", () => {
    const isShorthand = (word: string) => pack.glossary.get(word)?.every(({ text }) => text !== word);
    const rows = [...pack.glossary].filter(([form, senses]) =>
      senses.some(({ text }) => text !== form && text.split(" ").some(isShorthand)),
    );
    expect(rows.map(([form]) => form)).toEqual([]);
  });

  test("is read alike as a team's own folder", async () => {
    expect((await readPackFolder(`${CHECKOUT}domains/${domain}`)).pack).toEqual(pack);
  });
});
