import { once } from "node:events";
import { openSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { HAS_WASM } from "../../support/backends.js";
import { workOrders } from "../../support/corpus.js";
import { longhand, startLonghand } from "../../support/processes.js";
import { scratch } from "../../support/scratch.js";

const file = scratch();

describe("normalize", () => {
  test("is the default, and reads standard input", () => {
    const result = longhand([], { input: "thx\r\n\npls" });
    expect(result).toMatchObject({ status: 0, stdout: "thanks\r\n\nplease", stderr: "" });
    expect(longhand([], { input: "" })).toMatchObject({ status: 0, stdout: "" });
  });

  test("answers each line as it comes", async () => {
    const child = startLonghand([]);
    child.stdin.write("thx\n");
    expect(String(await once(child.stdout, "data"))).toBe("thanks\n");
    child.stdin.end();
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  test("takes every control, and prints edits", () => {
    const lists = [
      "--keep",
      file("1.txt", "pls"),
      "--keep",
      file("2.txt", "/^t/"),
      "--overrides",
      file("o.tsv", "cx\tcustomer"),
    ];
    const { stdout } = longhand([...lists, "--skip", "acronym,split", "--json"], { input: "cx pls thx idk" });
    expect(JSON.parse(stdout)).toEqual({
      text: "customer pls thx idk",
      edits: [{ start: 0, end: 2, original: "cx", replacement: "customer", kind: "spelling", confidence: 1 }],
    });
  });

  test("replaces its input safely with --out, and refuses to append to it", () => {
    const path = file("notes.csv.gz", gzipSync(Buffer.from("id;note\nthx;thx caf\xe9\n", "latin1")));
    expect(longhand([path, "--column", "note", "--encoding", "latin1", "--out", path]).status).toBe(0);
    expect(gunzipSync(readFileSync(path)).toString()).toBe("id;note\nthx;thanks café\n");
    const text = file("loop.txt", "thx\n");
    expect(longhand([text], { stdio: ["ignore", openSync(text, "a"), "pipe"] }).status).toBe(2);
  });

  test("finishes a file with a bad record, and fails", () => {
    const result = longhand(["--field", "a"], { input: '{"a":"thx"}\n{thx\n{"a":"pls"}\n' });
    expect(result).toMatchObject({ status: 1, stdout: '{"a":"thanks"}\n{thx\n{"a":"please"}\n' });
    expect(result.stderr).toMatch(/line 2: .*\n.*1 bad record was copied unchanged\n$/);
  });

  test.skipIf(!HAS_WASM)("falls back to wasm in silence, but says that training is slower", () => {
    const env = { ...process.env, LONGHAND_ADDON: file("damaged.node", "no addon") };
    expect(longhand([], { input: "thx\n", env })).toMatchObject({ stdout: "thanks\n", stderr: "" });
    expect(JSON.parse(longhand(["info", "--json"], { env }).stdout)).toMatchObject({
      backend: "wasm",
      problem: expect.stringContaining("damaged.node"),
    });
    const embed = ["embed", file("absent.txt"), "--out", file("vectors.txt")];
    expect(longhand(embed, { env }).stderr).toContain("reference backend");
    expect(longhand([...embed, "--backend", "wasm"]).stderr).toMatch(/native.*reference for --backend/);
  });

  test("falls back to the reference backend, and says so once", () => {
    const noWasm = pathToFileURL(file("no-wasm.mjs", "delete WebAssembly.compile;"));
    const env = { ...process.env, LONGHAND_ADDON: file("absent.node"), NODE_OPTIONS: `--import=${noWasm}` };
    expect(longhand(["--backend", "wasm"], { input: "", env }).stderr).toContain("wasm backend cannot load");
    const { stdout, stderr } = longhand([], { input: "thx\n", env });
    expect([stdout, stderr]).toEqual([
      "thanks\n",
      expect.stringMatching(/^[^\n]*reference backend[^\n]*\n$/),
    ]);
    expect(longhand(["info"], { env }).stdout).toMatch(/absent\.node.*\n.*npm run build:addon --prefix/);
    expect(longhand(["--backend", "native"], { input: "", env }).status).toBe(1);
  });
});

test("eval prints a report, or JSON", () => {
  const gold = file("gold.norm", "thx\tthanks\nzqx\tfriend\n");
  expect(longhand(["eval", gold]).stdout).toMatch(
    /precision +100\.0.*\nrecall +50\.0.*\nF1 +66\.7.*\nERR +50\.0/,
  );
  expect(JSON.parse(longhand(["eval", gold, "--json"]).stdout).errors).toHaveLength(1);
});

test("explain shows candidates", () => {
  expect(longhand(["explain", "thx a lot"]).stdout).toMatch(/thanks a lot/);
});

test("a model is trained, described, exported and reviewed", () => {
  const notes = file(
    "notes.csv",
    `id,note\n${workOrders(2000)
      .map((text, id) => `${id},${text}\n`)
      .join("")}`,
  );
  const model = file("care.lh");
  const source = [notes, "--column", "note"];
  const overrides = file("care.tsv", "cx\tcustomer\n");
  expect(
    longhand(["train", ...source, "--base", "builtin", "--overrides", overrides, "--out", model]).status,
  ).toBe(0);
  expect(longhand(["--model", model], { input: "cx" }).stdout).toBe("customer");
  expect(JSON.parse(longhand(["info", model, "--json"]).stdout).model.overrides).toBe(1);
  expect(longhand(["export", model, "--lexicon", file("lexicon.tsv")]).status).toBe(0);
  expect(readFileSync(file("lexicon.tsv"), "utf8")).toMatch(/^tmrw\ttomorrow\t/m);
  expect(longhand(["review", model, ...source, "--out", file("review.html")]).status).toBe(0);
  expect(readFileSync(file("review.html"), "utf8")).toContain("tmrw");
});

test("info and export refuse two models", () => {
  for (const command of [["info"], ["export", "--lexicon", file("unwritten.tsv")]]) {
    const { status, stderr } = longhand([...command, "builtin", "--model", "other.lh"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("not both")]);
  }
});

test("embed writes word2vec's format", () => {
  const corpus = file("corpus.txt", workOrders(2000).join("\n"));
  expect(
    longhand(["embed", corpus, "--dim", "8", "--epochs", "1", "--out", file("vectors.txt")]).status,
  ).toBe(0);
  expect(readFileSync(file("vectors.txt"), "utf8")).toMatch(/^\d+ 8\n/);
});

test.each([
  [2, ["--modle", "x"], /unknown option '--modle'/],
  [2, ["--min-confidence", "high"], /Expected a number/],
  [2, ["--min-confidence", "90"], /from 0 to 1 for --min-confidence/],
  [2, ["--skip", "verbs"], /spelling, acronym, split, merge, confusion for --skip/],
  [2, ["--threads", "0"], /--threads/],
  [2, ["--suffix", "_clean"], /needs --column or --field/],
  [2, ["--keep", file("keep.txt", "u"), "--out", file("keep.txt")], /also an input/],
  [2, ["eval"], /missing required argument/],
  [2, ["train", file("a.txt", "thx")], /--out/],
  [2, ["train", file("a.txt"), "--out", file("a.txt")], /also an input/],
  [1, ["train", file("a.txt"), "--out", file("a.lh")], /too small|too few|too little/],
  [1, [file("absent.txt")], /absent\.txt: no such file/],
  [1, [file("empty.txt", "")], /empty\.txt is empty/],
  [1, [file("image.png", Buffer.of(0x89, 0x50, 0xff))], /image\.png, line 1: not utf-8 text/],
  [1, ["--model", file("a.txt")], /a\.txt: it is not a Longhand model/],
])("status %i and one line for %j", (status, args, message) => {
  const result = longhand(args, { input: "" });
  expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(/^longhand: [^\n]+\n$/) });
  expect(result.stderr).toMatch(message);
});
