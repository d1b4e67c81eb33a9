import { expect, test } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { Random } from "../../src/random.js";
import { ALPHABET } from "../../src/text/alphabet.js";
import { toBatch } from "../../src/text/batch.js";
import { isWordLike, TokenClass } from "../../src/text/token.js";
import { PASSAGE_TOKENS, passagesOf, tokenize } from "../../src/text/tokenizer.js";
import { corpusKernels } from "../../src/train/corpus/kernels.js";
import { randomText } from "../support/random-text.js";

/** Each text, and the words of it that may change. */
const CASES = [
  ["ok&nbsp;thx, i &amp; u", "ok thx i u"],
  ["&quot;thx&quot; &ldquo;pls&#8221; &amp;quot;u&amp;quot;", "thx pls u"],
  ["ok&hellip;thx&mdash;pls&#10;u&#x1F600;r", "ok thx pls u r"],
  ["&lt;b&gt;thx&lt;/b&gt; R&amp;D &#39;tis", "thx"],
  ["\ufeffthx\u200b \u200epls\u200f, \u2060u\u00ad r", "thx pls u r"],
  ["@\u200bthx a.com/\u200bpls", ""],
  [
    "a im-\nportant b tho\u2010\r\n  rough c pic\u00ad\nture d peo- \n> ple e ur-",
    "a portant b rough c ture d ple e",
  ],
  ["thx -\npls--\nu-\n\nr", "thx pls r"],
  ["(r)etry [y]es {n}o <q>uit (im)possible file(s) colo(u)r colo<u>r (re-)enter （r）etry", ""],
  ["didn´t doesn‘t isn`t it′s", ""],
  ["(thx) [pls](http://a.b) (1)u r<br>ok :)ty", "thx pls u r ok ty"],
  ["<b>thx</b> <i>pls</i>", "thx pls"],
  ["**pls call me tmrw, thx**", "pls call me tmrw thx"],
  ["_pls_ *u*, ~~r~~ (***thx***) __c u__ **_ty_** **ok *b4!***", "pls u r thx c u ty ok b4"],
  ["*ptr a*b __init__ _private *.txt ~user x**2 snake_case **kwargs ~u~", ""],
  ["*ptr\nu*", ""],
  ["**im**possible un*believ*able im~~poss~~ible impossi__ble__", ""],
  ["said 'thx' and ‘CYL HEAD’, ('pls try again') 'u r ok?'", "said thx and CYL HEAD pls try again u r ok"],
  ["get 'em ’til i'm goin' home", "get 'em ’til i'm goin' home"],
  ["f('msg') a['msg'] {'msg'} = 'msg' 'n' b.'s", "b"],
  ["[b]pls[/b] [I]thx u[/I], [quote=sam]c u[/quote]ok [url=http://a.b/u]r[/url]", "pls thx u c u ok r"],
  ['[quote name="u" id=2]thx\n[*]pls\nty[/b] [u] [see u]', "thx pls ty see u"],
  ["[u]ndo row[i] [b]im[/b]possible [code]a msg b[/code] [CODE]u r", ""],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the text under test
  ["a {{ msg | u }} b {% if msg %} c <%= msg %> d ${ f({ u }) + msg } e", "a b c d e"],
  ["({{ msg }}) {# u #} #{ u } <?php u ?> {{ n }}th u<% r %> a.b/{{ u r }} {{ msg\nthx", "thx"],
  ['na\\"ive r\\^ole caf\\\'es d\\`ej\\`a \\"uber se\\~nor na\\"{i}ve', ""],
  ["w/, (w/) w/@sam w/$5 w/. s/*", "w/ w/ w/ w/ w/"],
  ["don;t we;ll a;b;c ok;thanks", "don;t we;ll a ok"],
  ["u–turn u—r u – r well-recieved 10–20", "u–turn u r u r well-recieved"],
];

test.each(CASES)("%j", (text, words) => {
  const found = tokenize(text).filter(isWordLike);
  expect(found.map(({ start, end }) => text.slice(start, end)).join(" ")).toBe(words);
});

test.each([
  ...["didn&#39;t", "didn&#x27;t", "didn&apos;t", "didn&rsquo;t", "didn&#146;t", "didn&#39t", "goin&#39;"],
  ...["didn&amp;#39;t", "caf&eacute;", "&Eacute;cole", "caf&amp;amp;eacute;", "im&shy;port"],
  ...[..."\u00ad\u200b\u200c\u200d\u200e\u202a\u2060\ufeff"].map((mark) => `ur${mark}gent`),
])("%j is one token that cannot change", (text) => {
  expect(tokenize(text)).toMatchObject([{ start: 0, end: text.length, class: TokenClass.Code }]);
});

const random = new Random(1);
const texts = [
  ...CASES.map(([text]) => text),
  ...Array.from({ length: 4000 }, () => randomText(random, ["u", "thx", "é2"], random.below(20), 0.6)),
];

test("tokens cover all but the spaces, once", () => {
  for (const text of texts) {
    const tokens = tokenize(text);
    const covered = tokens.map(({ start, end }) => text.slice(start, end)).join("");
    expect(covered.replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    expect(tokens.every(({ start, end }, at) => start < end && start >= (tokens[at - 1]?.end ?? 0))).toBe(
      true,
    );
  }
});

test("the backends give the same tokens", () => {
  const [native, reference] = BACKENDS.map((backend) => {
    const census = corpusKernels(backend).census(ALPHABET, toBatch([]), toBatch([]), 1_000_000);
    // The census leaves out a text that has no word.
    const keys = texts.map((text) =>
      [...census.read(toBatch([`a ${text}`, text]), false)].map((id) => census.word(id)),
    );
    census.close();
    return keys;
  });
  expect(native).toEqual(reference);
});

test("markup does not stretch a passage", () => {
  const lengths = [...passagesOf("&nbsp; ".repeat(3 * PASSAGE_TOKENS))].map((passage) => passage.length);
  expect(lengths).toEqual([2 * PASSAGE_TOKENS, PASSAGE_TOKENS]);
});
