import { afterAll, describe, expect, test } from "vitest";
import { loadNormalizer } from "../../src/index.js";
import { DECODERS } from "../support/backends.js";

const CASES = [
  ["shorthand", "c u tmrw, idk when", "see you tomorrow, i don't know when"],
  ["case", "Pls ring Oslo, i dont mind", "Please ring Oslo, i don't mind"],
  ["case", "PLS HURRY", "PLEASE HURRY"],
  ["case", "U ready?", "You ready?"],
  ["punctuation", "wait, r u sure?! idk.", "wait, are you sure?! i don't know."],
  ["spacing", 'thx  ("really")\tsee u ', 'thanks  ("really")\tsee you '],
  [
    "numbers",
    "pls send 2 boxes by the 14th, gate 007, $1,000.50",
    "please send 2 boxes by the 14th, gate 007, $1,000.50",
  ],
  ["numbers", "i want 2 go home", "i want to go home"],
  ["codes", "ref kb204 and ZQ-4U-0091 look gr8", "ref kb204 and ZQ-4U-0091 look great"],
  ["names", "thx Zorvik, the Plumo app works", "thanks Zorvik, the Plumo app works"],
  ["abbreviations", "r u in the U.K. or at the U-turn", "are you in the U.K. or at the U-turn"],
  ["right words", "the cats were ill and its cause is unknown", "the cats were ill and its cause is unknown"],
  ["context", "ur going to miss ur train", "you're going to miss your train"],
  ["apostrophes", "we’d go but u can’t", "we’d go but you can’t"],
  ["scripts", "thx👩🏽‍🔧🇳🇿 café नमस्ते", "thanks👩🏽‍🔧🇳🇿 café नमस्ते"],
  [
    "links",
    "pls open https://example.com/u/thx?r=2, or mail u@example.org",
    "please open https://example.com/u/thx?r=2, or mail u@example.org",
  ],
  ["links", "@thx #tmrw see u", "@thx #tmrw see you"],
  ["offsets", "😀🎉 see u l8r", "😀🎉 see you later"],
  ["offsets", "İzmir was gr8", "İzmir was great"],
  ["nothing to do", "", ""],
  ["nothing to do", " ", " "],
  ["nothing to do", "?!", "?!"],
  ["long token", `thx ${"qzk".repeat(3000)}`, `thanks ${"qzk".repeat(3000)}`],
  ["object keys", "the constructor called u", "the constructor called you"],
  ["repeats", "that was sooooo goooood", "that was so good"],
  ["variants", "see u 2moro", "see you tomorrow"],
  ["variants", "lmk if u need it, im omw", "let me know if you need it, i'm on my way"],
  ["case", "IDK why, but thank U", "I don't know why, but thank you"],
  ["code", "pls run `ls -r u` in docs/u/r.txt", "please run `ls -r u` in docs/u/r.txt"],
];

describe.each(DECODERS)("the built-in model on the %s backend", async (backend) => {
  const normalizer = await loadNormalizer({ backend });
  afterAll(() => normalizer.close());

  test.each(CASES)("case %#: %s", (_about, input, expected) => {
    expect(normalizer.normalize(input)).toBe(expected);
  });
});
