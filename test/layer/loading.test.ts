import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadNormalizer as loadInBrowser } from "../../src/browser.js";
import { explain, exportModel, loadNormalizer, review, train } from "../../src/index.js";
import { loadModel } from "../../src/node/load-model.js";
import { DECODERS } from "../support/backends.js";
import { workOrders } from "../support/corpus.js";
import { BUILT_IN_MODEL, CHECKOUT, longhand } from "../support/processes.js";
import { scratch } from "../support/scratch.js";
import { serve } from "../support/server.js";

const file = scratch();
const origin = await serve((request, response) => {
  try {
    response.end(readFileSync(CHECKOUT + request.url));
  } catch {
    response.writeHead(404).end();
  }
});

async function normalized(options, ...texts: string[]): Promise<string[]> {
  const normalizer = await loadNormalizer(options);
  const results = await normalizer.normalizeBatch(texts);
  normalizer.close();
  return results;
}

const NOTE = "cust cld to conf pmt";
const SPELT = "customer called to confirm payment";

describe("readings", () => {
  const texts = ["a cup of blk coffee", "walk around the blk"];
  const chosen = ["a cup of black coffee", "walk around the block"];

  test.each(DECODERS)("come from an array or a file, on %s", async (backend) => {
    const path = file("readings.tsv", "original\treplacement\treadings\nblk\t\tblack | block\n");
    expect(await normalized({ backend, overrides: { blk: ["black", "block"] } }, ...texts)).toEqual(chosen);
    expect(await normalized({ backend, overrides: path }, ...texts)).toEqual(chosen);
  });

  test("of a later file replace an earlier answer, or take it back", async () => {
    const first = file("first.tsv", "original\treplacement\nblk\tbulk\nzzq\tquiz\n");
    const second = file("second.csv", "original,replacement,readings\nblk,,black | block\nzzq,,?\n");
    expect(await normalized({ overrides: [first, second] }, ...texts, "zzq")).toEqual([...chosen, "zzq"]);
  });

  test("replace an answer that the model holds", async () => {
    const overrides = file("stored.tsv", "original\treplacement\nblk\tbulk\n");
    await train({ base: "small", overrides, out: file("stored.lh") });
    const options = { model: file("stored.lh"), overrides: { blk: ["black", "block"] } };
    expect(await normalized(options, texts[0])).toEqual([chosen[0]]);
  });
});

describe("a vocabulary", () => {
  const titles = ["Nespresso Vertuo coffee machine", "Shure SM58 microphone", "Cosori air fryer"];
  const queries = ["nespreso machine", "Cosroi air fryer", "shure mic", "espresso cups", "SM57"];
  const mended = ["nespresso machine", "Cosori air fryer", "shure mic", "espresso cups", "SM57"];

  test.each(DECODERS)("mends near typos and leaves right words, on %s", async (backend) => {
    expect(await normalized({ backend, vocabulary: titles }, ...queries)).toEqual(mended);
  });

  test.each([
    ["titles.txt", `\ufeff${titles.join("\r\n\r\n")}\r\n`],
    ["counts.tsv", titles.map((title) => `${title}\t12\n`).join("")],
    ["export.csv", `sku,title\n${titles.map((title, at) => `A${at},"${title}"\n`).join("")}`],
    ["titles.json", JSON.stringify(titles)],
  ])("is read from %s", async (name, content) => {
    expect(await normalized({ vocabulary: file(name, content) }, ...queries)).toEqual(mended);
  });

  test("prefers the commoner of two words that are as near", async () => {
    const counted = (first: number, second: number) => [`zorbatek\t${first}`, `zorbatex\t${second}`];
    expect(await normalized({ vocabulary: counted(90_000, 1) }, "zorbate")).toEqual(["zorbatek"]);
    expect(await normalized({ vocabulary: counted(1, 90_000) }, "zorbate")).toEqual(["zorbatex"]);
  });
});

describe("a pack", () => {
  test.each(DECODERS)("is named, on %s", async (backend) => {
    expect(await normalized({ backend, domain: "support" }, NOTE)).toEqual([SPELT]);
  });

  test("loads in a browser from its folder's URL", async () => {
    const model = readFileSync(BUILT_IN_MODEL);
    const normalizer = await loadInBrowser({
      model,
      domain: `${origin}/domains/support`,
      vocabulary: ["pmt"],
    });
    expect(normalizer.normalize(NOTE)).toBe("customer called to confirm pmt");
    await expect(loadInBrowser({ model, domain: `${origin}/none` })).rejects.toMatchObject({ code: "IO" });
  });

  test("reads the pieces of joined forms, and no code or link", async () => {
    const texts = ["cust/acct on hold 2wks w/mgr", "acct INV-2041 at x.com/cust/acct, cust_id"];
    expect(await normalized({ domain: "support" }, ...texts)).toEqual([
      "customer/account on hold 2 weeks with manager",
      "account INV-2041 at x.com/cust/acct, cust_id",
    ]);
  });

  test("yields to overrides and keep lists", async () => {
    const options = { domain: "support", overrides: { cust: "custodian" }, keep: ["pmt"] };
    expect(await normalized(options, NOTE)).toEqual(["custodian called to confirm pmt"]);
  });

  test("may be a team's own folder, with a glossary alone", async () => {
    file("hotel/glossary.tsv", "Original;Replacement;Readings\r\nhskp;housekeeping;\r\nfd;;front desk\r\n");
    expect(await normalized({ domain: file("hotel") }, "hskp told fd")).toEqual([
      "housekeeping told front desk",
    ]);
  });

  test("is explained", async () => {
    const { tokens, sentences } = await explain(await loadNormalizer({ domain: "support" }), NOTE);
    const { outcome, candidates } = tokens[3];
    expect([outcome, candidates[0].target, candidates[0].verdict]).toEqual(["changed", "confirm", "chosen"]);
    expect(candidates[0].sources).toHaveProperty("pack");
    expect(sentences[0].text).toBe(SPELT);
  });

  test("gives synonyms only of what is safe with no context", async () => {
    await exportModel({ model: "small", domain: "support", synonyms: file("synonyms.txt") });
    const rules = readFileSync(file("synonyms.txt"), "utf8").split("\n");
    expect(rules.filter((rule) => /^(pmt|conf|tmrw) /.test(rule)).sort()).toEqual([
      "pmt => payment",
      "tmrw => tomorrow",
    ]);
  });

  test("is reviewed", async () => {
    const corpus = file("notes.txt", `${NOTE} zorbatek\n`);
    await review({ domain: "support", vocabulary: ["zorbatek"], corpus, out: file("rows.jsonl") });
    const rows = readFileSync(file("rows.jsonl"), "utf8");
    expect(rows).toMatch(/"conf".*"confirm"/);
    expect(rows).not.toContain('"zorbatek"');
  });

  test("settles its sure forms for the training of a base", async () => {
    const corpus = file("orders.txt", workOrders(400).join("\n"));
    file("yard/glossary.tsv", "original\treadings\nhyd\thydrant\n");
    await train({ base: "small", domain: file("yard"), corpus, out: file("yard.lh") });
    const { lexicon } = await loadModel(file("yard.lh"));
    expect(lexicon.entry(lexicon.find("hyd")).arcs.map(({ target }) => target)).toEqual(["hydrant"]);
  });

  test("is stored by training, and passed on from a base", async () => {
    await train({ base: "small", domain: "support", out: file("once.lh") });
    await train({ base: file("once.lh"), keep: file("keep.txt", "pmt\n"), out: file("twice.lh") });
    expect(await normalized({ model: file("twice.lh") }, NOTE)).toEqual(["customer called to confirm pmt"]);
  });
});

test("the command takes both flags", () => {
  const flags = ["--domain", "support", "--vocabulary", file("words.txt", "Zorbatek\n")];
  expect(longhand(flags, { input: `${NOTE} for zorbatke\n` }).stdout).toBe(`${SPELT} for zorbatek\n`);
});

test.each([
  [{ domain: "clinical" }, "USAGE", "support, maintenance"],
  [{ domain: 1 }, "USAGE", "domain"],
  [{ vocabulary: [1] }, "USAGE", "vocabulary"],
  [{ vocabulary: file("missing.txt") }, "IO", "missing.txt"],
  [{ overrides: { blk: [] } }, "USAGE", "blk"],
  [{ overrides: { blk: Array.from({ length: 65 }, (_, at) => `b${at}`) } }, "LIMIT", "64 readings"],
])("%j is refused", async (options, code, message) => {
  const error = { code, message: expect.stringContaining(message) };
  await expect(loadNormalizer(options as never)).rejects.toMatchObject(error);
});

test("a corpus that is too small is told what to do", async () => {
  const options = { base: "small", corpus: file("few.txt", `${NOTE}\n`), out: file("few.lh") };
  await expect(train(options)).rejects.toThrow(/--domain.*--vocabulary.*review/);
});
