import { Readable } from "node:stream";
import { text as readAll } from "node:stream/consumers";
import { expect, test } from "vitest";
import type { TextFormat } from "../../src/normalizer/call-options.js";
import { dictionaryNormalizer } from "../support/dictionary-normalizer.js";

const normalizer = await dictionaryNormalizer();

// In these documents, each "THX" marks a "thx" that is prose. No other word may change.
const HTML = [
  "<!doctype html><title>THX</title><p class=\"msg thx r\" title='a > thx b'>THX</p>",
  "<style>td, thx {\n color: red }</style><script>if (a < b) thx </p> u </script>THX",
  "<!-- thx \n <p> u -->THX<![CDATA[ thx ]]>",
  "<PRE> thx <pre> thx </pre> thx <b> u </b></pre>THX <code> thx </code> THX",
  "<a\n href='x'\n thx u\n>THX</a>",
  "<b>th</b>x <i>u</i>nder fo<!-- -->r u&#109; &eacute;u",
  "THX&nbsp;THX &amp; THX<br>THX<li>THX<li>THX",
  "<svg/>THX <svg><text> thx </text></svg> <textarea> thx </textarea>",
  "\uFEFF<p>😀 e\u0301 THX\r\nTHX inter-\nthx</p>",
  "THX <a href='never closed thx ",
];
const MARKDOWN = [
  "---\ntitle: thx u\n---\n# THX\n\nTHX\n===\n",
  "\uFEFF+++\r\nthx = 1\r\n+++\r\nTHX\r\n\r\n```thx\r\nthx\r\n\r\nthx\r\n```\r\nTHX\r\n",
  "THX\n\n    thx\n\n~~~\nthx\n~~~\n\n````\n```\nthx\n````\n\nTHX\n\n```\nthx",
  "> THX\n> ```\n> thx\n> ```\n\n- THX\n  - [x] THX\n\n1. THX\n\n       thx",
  "THX `a thx b` ``a ` thx\n b`` **THX** *a THX* ~~THX~~ **th**x",
  '[THX](thx "a thx b") ![a thx b](thx) [THX][thx] [thx] [thx][] <http://thx> www.a.com/?q= THX\n\n[thx]: thx "thx"',
  "| THX | b |\n| --- | --- |\n| THX | `thx` |",
  '<div class="a thx b">\nTHX\n</div>\n\n<pre>\n\nthx\n\n</pre>\n\nTHX <code> thx </code> <b title=" thx ">THX</b>',
  "<!--\n\nthx\n\n-->\n\nTHX <!-- thx --> THX  \nTHX",
  "THX\r\r    thx\r\rTHX",
];
const DOCUMENTS = [
  ...HTML.map((marked): [TextFormat, string] => ["html", marked]),
  ...MARKDOWN.map((marked): [TextFormat, string] => ["markdown", marked]),
];

test.each(DOCUMENTS)("%s: %j", async (format, marked) => {
  const input = marked.replaceAll("THX", "thx");
  const { text, edits } = normalizer.analyze(input, { format });
  expect(text).toBe(marked.replaceAll("THX", "thanks"));
  expect(edits.map(({ start }) => start)).toEqual([...marked.matchAll(/THX/g)].map(({ index }) => index));
  const bytes = Array.from(Buffer.from(input), (byte) => Buffer.of(byte));
  expect((await Readable.from(bytes).pipe(normalizer.stream({ format })).toArray()).join("")).toBe(text);
});

test.each<[TextFormat, string]>([
  ["html", '<p title="a thx b">THX &amp; <code> thx </code><!-- thx --></p>\n'],
  ["markdown", "THX `a thx b`\n\n```\nthx\n```\n\n<p title=' thx '>\nTHX</p>\n\n"],
])("a long document of %s is read like its parts", async (format, marked) => {
  const [text] = await normalizer.normalizeBatch([marked.replaceAll("THX", "thx").repeat(2000)], { format });
  expect(text).toBe(marked.replaceAll("THX", "thanks").repeat(2000));
});

test("a replacement stays text", () => {
  const overrides = { rd: "<R&D> *lab*" };
  expect(normalizer.normalize("<p>rd", { format: "html", overrides })).toBe("<p>&lt;R&amp;D&gt; *lab*");
  expect(normalizer.normalize("rd\n\n<p>rd", { format: "markdown", overrides })).toBe(
    "\\<R&D\\> \\*lab\\*\n\n<p>&lt;R&amp;D&gt; *lab*",
  );
});

test("no phrase takes markup or a line end away", () => {
  const input = "air <b>con</b> air\ncon air con";
  expect(normalizer.normalize(input, { format: "html", overrides: { "air con": "cooling" } })).toBe(
    "air <b>con</b> air\ncon cooling",
  );
});

test.each(["- ", "> ", "[a]("])("refuses Markdown of very many %j", (mark) => {
  expect(() => normalizer.normalize(`${mark.repeat(6000)}a`, { format: "markdown" })).toThrow(
    expect.objectContaining({ code: "LIMIT" }),
  );
});

test("a stream refuses a document past the limit before it ends", async () => {
  function* endless() {
    for (;;) yield "<p>a</p>\n".repeat(100_000);
  }
  const output = Readable.from(endless()).pipe(normalizer.stream({ format: "html" }));
  await expect(readAll(output)).rejects.toMatchObject({ code: "LIMIT" });
});
