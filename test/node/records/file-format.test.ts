import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { loadNormalizer, normalizeFiles } from "../../../src/index.js";
import { declaringUtf8 } from "../../../src/node/records/html-charset.js";
import { dictionaryNormalizer } from "../../support/dictionary-normalizer.js";
import { CHECKOUT, longhand, node } from "../../support/processes.js";
import { scratch } from "../../support/scratch.js";

const file = scratch();
const normalizer = await dictionaryNormalizer();

async function inPlace(path: string, options = {}): Promise<Buffer> {
  await normalizeFiles(normalizer, { input: path, out: path, ...options });
  return readFileSync(path);
}

/** Only the word in capitals is prose. */
const PAGE = "<script>var thx = []</script>\n<p>THX</p>\n";
const README = "    thx\n\nTHX\n";
const typed = (text: string) => text.replaceAll("THX", "thx");
const mended = (text: string) => text.replaceAll("THX", "thanks");

describe("a file's name", () => {
  test.each([
    ["a.html", PAGE],
    ["A.HTM", PAGE],
    ["a.html.bak", PAGE],
    ["README.md", README],
    ["post.MDX", README],
    ["a.txt", "    THX\n\nTHX\n"],
    ["chat.log.1", "    THX\n\nTHX\n"],
    ["messages", "    THX\n\nTHX\n"],
  ])("chooses how %s is read, packed or not", async (name, text) => {
    expect(`${await inPlace(file(name, typed(text)))}`).toBe(mended(text));
    expect(`${gunzipSync(await inPlace(file(`${name}.GZ`, gzipSync(typed(text)))))}`).toBe(mended(text));
  });

  test("chooses for each file of a folder", async () => {
    file("site/a.html", typed(PAGE));
    file("site/docs/b.md", typed(README));
    await normalizeFiles(normalizer, { input: file("site"), out: file("site.txt") });
    expect(readFileSync(file("site.txt"), "utf8")).toBe(mended(PAGE + README));
  });

  test("yields to the format of the call or the loader", async () => {
    const text = "    thx\n";
    expect(`${await inPlace(file("call.md", text), { format: "text" })}`).toContain("thanks");
    const loaded = await loadNormalizer({ format: "text", overrides: { thx: "thanks" } });
    await normalizeFiles(loaded, { input: file("loader.md", text), out: file("loader.txt") });
    expect(readFileSync(file("loader.txt"), "utf8")).toContain("thanks");
  });

  test.each([
    "a.yml",
    "A.XML",
    "a.eml",
    "a.py",
    "a.js",
    "a.srt",
    "a.vtt",
    "a.ini",
    "a.tex",
    "a.svg",
    "Makefile",
    "CMakeLists.txt",
    "a.csv.bak",
  ])("keeps %s from being changed, unless it is called text", async (name) => {
    const path = file(name, "thx\n");
    await expect(inPlace(path)).rejects.toMatchObject({
      code: "USAGE",
      message: expect.stringContaining("--format text"),
    });
    expect(readFileSync(path, "utf8")).toBe("thx\n");
    expect(`${await inPlace(path, { format: "text" })}`).toBe("thanks\n");
  });

  test("stops a folder before anything is written, and standard input is text", () => {
    file("mixed/a.txt", "thx\n");
    file("mixed/b.yaml", "thx: 1\n");
    expect(longhand([file("mixed")])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("YAML"),
    });
    expect(longhand([], { input: "    thx" }).stdout).toBe("    thanks");
  });

  test("is looked up in a table that is up to date", () => {
    expect(node([`${CHECKOUT}scripts/file-types.mjs`, "--check"])).toMatchObject({ status: 0, stderr: "" });
  });
});

describe.each([
  ["PDF", Buffer.from("%PDF-1.4\n1 0 obj\n(thx)\nendobj\n")],
  ["PNG", readFileSync(`${CHECKOUT}docs/playground.png`)],
  ["binary file", Buffer.from(Array.from({ length: 1000 }, (_, at) => (at * 37 + 65) % 256))],
])("a %s", (kind, bytes) => {
  test.each([
    {},
    { encoding: "windows-1252" },
    { encoding: "latin1", format: "text" },
    { column: "a" },
    { field: "a" },
  ])("is named and refused with %j", async (options) => {
    const path = file("binary.dat", bytes);
    const error = await inPlace(path, options).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "FORMAT", message: expect.stringContaining(kind) });
    expect(error.message).not.toContain("--encoding");
    expect(readFileSync(path).equals(bytes)).toBe(true);
  });
});

test.each(["BMW thx\n", "MZ thx\n", "GIF thx\n", "ID3 thx\n"])(
  "%j is text, though it starts like a binary file",
  async (text) => {
    expect(`${await inPlace(file("start.txt", text))}`).toBe(text.replace("thx", "thanks"));
  },
);

describe("converting in place", () => {
  test.each([
    ["windows-1252", "latin1", "José thx\n"],
    ["windows-1252", "latin1", `${"thx\n".repeat(20_000)}José\n`],
    ["utf-16le", "utf16le", "Jose thx\n"],
  ] as const)("from %s a second time is refused", async (encoding, written, text) => {
    const path = file("twice.txt", Buffer.from(text, written));
    await inPlace(path, { encoding });
    await expect(inPlace(path, { encoding })).rejects.toThrow("is UTF-8 already");
    expect(readFileSync(path, "utf8")).toBe(text.replaceAll("thx", "thanks"));
  });

  test("makes a page declare UTF-8", async () => {
    const path = file("old.html", Buffer.from('<meta charset="windows-1252"><p>José thx', "latin1"));
    expect(`${await inPlace(path, { encoding: "windows-1252" })}`).toBe(
      '<meta charset="utf-8"><p>José thanks',
    );
  });

  test.each([
    ["<META CHARSET=latin1>é", "<META CHARSET=utf-8>é"],
    ["<meta charset='UTF-8'>é", "<meta charset='UTF-8'>é"],
    [
      '<meta content="text/html; charset=ISO-8859-1" http-equiv="Content-Type">é',
      '<meta content="text/html; charset=utf-8" http-equiv="Content-Type">é',
    ],
    ['<?xml version="1.0" encoding="latin1"?><p>é</p>', '<?xml version="1.0" encoding="utf-8"?><p>é</p>'],
    ["<!DOCTYPE html>é", '<!DOCTYPE html><meta charset="utf-8"/>é'],
    [
      '<html><head><!-- <meta charset=big5> --><meta name="a" content="charset=b">é',
      '<html><head><meta charset="utf-8"/><!-- <meta charset=big5> --><meta name="a" content="charset=b">é',
    ],
    ["<p>é</p>", "<p>é</p>"],
  ])("declares UTF-8 in %s", (page, expected) => {
    expect(declaringUtf8(page)).toBe(expected);
  });
});
