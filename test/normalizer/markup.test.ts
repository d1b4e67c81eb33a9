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
  "<svg><title/><style/><text> thx </text></svg>THX <math><mi> thx </mi></math> THX",
  "<table><tr><td><code> thx </td><td>THX</table><ul><li><kbd> thx </li><li>THX</ul>THX",
  "<select><option>thx<option value=1>THX<option> thx </option></select>THX",
  "<p>THX</p  >THX&semi; THX</br>THX",
  '<?xml version="1.0"?><script src="a"/><p>THX</p>',
  "THX {% highlight js %} a <pre> thx {% endhighlight %} THX <?php if ($a > 1) thx ?> THX <% a > thx %> THX",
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
  "Set the <title> first. THX\n\nTHX <code> thx </code> THX\n\nA <script> or <code> tag, THX\n\nTHX <kbd> thx </kbd>",
  "<title> THX\n\nTHX <code> thx </code>\n\n<div><textarea>\n\nTHX <code>a thx <code>\n\nTHX",
  "<div>\n<!--\n\na\n\n-->\n\nTHX <code> thx </code> and <pre>\n\nthx\n\n</pre> THX",
  "<details><pre>\n\nthx\n\n</pre></details>\n\nTHX <option>thx</option> <option value=a>THX</option>",
  "| a | b |\r\n| - | - |\r\n| THX ` | `a thx b` |\r\n| THX | `a | thx b` |\r\n",
  "| a | b |\n| - | - |  \n| THX ` | `a thx b` |\n",
  "\n+++\nthx = ' u '\n\n[a]\n+++\nTHX",
  "THX $a + thx + b$ THX $ thx $ for $5 THX or $6 `$` THX `$`\n\n$$\nthx\n\n- thx\n$$\n\nTHX \\( thx \\) THX",
  "import thx from 'a'\nimport { u } from 'b'\n\nexport function a() {\n  thx\n\n  u\n}\n\nimport duty THX",
  "THX <Chart data={[ thx , 2]} a=' thx ' /> { thx } <Code> thx </Code> THX\n\n<Tabs.Item\n  on={() => thx }\n  thx\n>\n\nTHX\n\n</Tabs.Item>",
  "`{% highlight %}` THX\n\n{% highlight js %}\nthx\n\n    u\n    {% endhighlight %}\n\nTHX {{< highlight go >}} thx {{< /highlight >}}\n\n::: thx\nTHX\n:::",
  "[THX](#thx-all) [a](#caf%C3%A9-thx-1) <a href='#thx-b'>a</a> [c]\n\n# thx, *all*!\n\nCafé thx\n---\n\n<h2>thx b</h2>\n\n## thx [c](d)\n\n## THX too\n\n[c]: #thx-c",
  "THX[^thx]\n\n[^thx]: THX\n[^2]: a THX\n\n    THX\n\n        thx\n\nTHX\n\n    thx",
  `${"> ".repeat(100)}THX\n\n${"- ".repeat(100)}THX`,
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

test.each<[TextFormat, string]>([
  ["markdown", `${"> ".repeat(101)}a`],
  ["markdown", `${"- ".repeat(101)}a`],
  ["markdown", `${"[^a]: ".repeat(101)}a`],
  ["html", "<b>".repeat(5001)],
])("refuses %s one level past the limit", (format, text) => {
  expect(() => normalizer.normalize(text, { format })).toThrow(/nested deeper/);
});

test("Markdown gives the same edits whatever its line ends", () => {
  const table = `| a | b |\n| - | - |\n${"| *thx* | **b** |\n".repeat(1500)}`;
  for (const document of [table, ...MARKDOWN.filter((marked) => !marked.includes("\r"))]) {
    const normalized = (end: string) =>
      normalizer.normalize(document.replaceAll("\n", end), { format: "markdown" });
    expect(normalized("\r\n")).toBe(normalized("\n").replaceAll("\n", "\r\n"));
  }
});

test("a stream refuses a document past the limit before it ends", async () => {
  function* endless() {
    for (;;) yield "<p>a</p>\n".repeat(100_000);
  }
  const output = Readable.from(endless()).pipe(normalizer.stream({ format: "html" }));
  await expect(readAll(output)).rejects.toMatchObject({ code: "LIMIT" });
});

test.each([
  ["html", "<p>thx {{ '<br>' | u }} {%\n if u %} thx</p> {{ u\n<p>thx</p>"],
  ["markdown", "| thx | {{ a | u }} |\n| - | - | - |\n\nthx <%=\n u %> {{ *u* }} thx"],
] as const)("template code stays in %s, whatever markup or line ends it holds", async (format, text) => {
  const templated = await dictionaryNormalizer({ format });
  expect(templated.normalize(text)).toBe(text.replaceAll("thx", "thanks"));
});
