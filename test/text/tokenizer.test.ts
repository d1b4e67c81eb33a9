import fc from "fast-check";
import { expect, test } from "vitest";
import { LetterCase, TokenClass } from "../../src/text/token.js";
import { tokenize } from "../../src/text/tokenizer.js";

const keys = (text) =>
  tokenize(text)
    .map((token) => token.key)
    .join(" ");

test.each([
  ["Wait, r U sure?!", "wait , r u sure ."],
  ["we’d go, goin' 'see u' now", "we'd go , goin' <sym> see u <sym> now"],
  ["c/o w/ U-turn U.K. a & b", "c/o w/ u-turn u.k . a & b"],
  ["2 by 14, $1,000.50 2:30 2% gr8", "2 by <num> , <sym> <num> <num> <code> <sym> gr8"],
  ["https://a.b/u?r=2, u@a.org docs/u/r.txt a.com?u=1", "<url> <url> <url> <url>"],
  ["@thx #tmrw (@u)", "<user> <tag> <sym> <user> <sym>"],
  ["run `ls -r u` or ` u", "run <code> or <sym> u"],
  ["```u `r```` u ```js u\n``` u", "<code> u <code> . <sym> u"],
  [
    "rm -rf --pls .env f(u) :p c++",
    "rm , <code> , <code> . <code> <code> <sym> <code> <sym> , <code> <code> <sym>",
  ],
  ["ok...u\r\nthx👩🏽‍🔧", "ok . u . thx <sym>"],
  [`a ${"z".repeat(65)}`, "a <code>"],
])("%j", (text, expected) => expect(keys(text)).toBe(expected));

test("tells case and class", () => {
  const { Lower, Title, Upper, Mixed } = LetterCase;
  expect(tokenize("so U Éa PLS iPad").map((token) => token.case)).toEqual([
    Lower,
    Title,
    Title,
    Upper,
    Mixed,
  ]);
  expect(tokenize("u u/s").map((token) => token.class)).toEqual([TokenClass.Word, TokenClass.Compound]);
});

test("tokens are in order and leave out only white space", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary", maxLength: 2 }),
    fc.constantFrom(..." u2'`@/.-\n\ud800"),
  );
  const property = fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
    const text = pieces.join("");
    let at = 0;
    for (const token of tokenize(text)) {
      expect(token.start).toBeGreaterThanOrEqual(at);
      expect(token.end).toBeGreaterThan(token.start);
      expect(text.slice(at, token.start).trim()).toBe("");
      at = token.end;
    }
    expect(text.slice(at).trim()).toBe("");
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
