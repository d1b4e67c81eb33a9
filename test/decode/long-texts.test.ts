import { setImmediate } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { openDecoder } from "../../src/decode/open-decoder.js";
import { LanguageModel } from "../../src/lm/language-model.js";
import { Fact } from "../../src/model/facts.js";
import { Random } from "../../src/random.js";
import { TokenClass } from "../../src/text/token.js";
import { PASSAGE_TOKENS, passagesOf, tokenize } from "../../src/text/tokenizer.js";
import { DECODERS } from "../support/backends.js";
import { randomText } from "../support/random-text.js";
import { addLanguageModel, DEFAULTS, decode, draftOf, modelOf } from "./drafts.js";

const draft = draftOf([
  ["u", "you", 6],
  ["u", "up", 1],
  ["to morrow", "tomorrow", 6, "merge"],
]);
addLanguageModel(draft, ["see you tomorrow", "you you", "up"]);
// Rarer words would be better explained by their letters, and a long run of them taken for another language.
for (const { facts } of draft.entries.values()) facts[Fact.Rarity] = 1;
const model = modelOf(draft);

test("passages hold the same tokens as the whole text, and end at a stop where there is one", () => {
  const text = randomText(new Random(1), ["u", "see", "it's", "no."], 20_000, 0.05).replaceAll("`", "");
  const passages = [...passagesOf(text)];
  expect(passages.flat()).toEqual(tokenize(text));
  expect(passages.length).toBeGreaterThan(5);
  for (const passage of passages.slice(0, -1)) expect(passage.at(-1)?.class).toBe(TokenClass.Stop);
  const lengths = [...passagesOf("u ".repeat(3 * PASSAGE_TOKENS))].map((passage) => passage.length);
  expect(lengths).toEqual([2 * PASSAGE_TOKENS, PASSAGE_TOKENS]);
});

// Quadratic work on any of these would take hours.
describe.each(DECODERS)("the %s decoder reads to the end of", (backend) => {
  test.each([
    ["a token of 1 MB", "u".repeat(1e6)],
    ...["@", "a.", "`", "'", "\u0301", "a/"].map((unit) => [
      `a million ${JSON.stringify(unit)}`,
      unit.repeat(1e6),
    ]),
    ["unclosed code", "``` ".concat("`` a\n".repeat(1e5))],
  ])("%s", (_, text) => {
    const [rewrites] = decode(model, backend, [`${text}\nsee u`]);
    expect(rewrites).toMatchObject([{ start: text.length + 5, target: "you" }]);
  });

  test("100,000 ambiguous words", () => {
    const [rewrites] = decode(model, backend, ["u ".repeat(1e5)], { minConfidence: 0 });
    expect(rewrites.length).toBe(1e5);
    expect(rewrites.every(({ start }, index) => start === 2 * index)).toBe(true);
  });

  test("many sentences, and cuts no merge", () => {
    expect(decode(model, backend, ["so to morrow. ".repeat(3001)])[0].length).toBe(3001);
  });
});

test("the language model is asked twice as much of a doubtful sentence that is twice as long", () => {
  const cost = vi.spyOn(LanguageModel.prototype, "cost");
  const [short, long] = [PASSAGE_TOKENS / 2, PASSAGE_TOKENS].map((length) => {
    cost.mockClear();
    decode(model, "reference", ["u ".repeat(length)]);
    return cost.mock.calls.length;
  });
  cost.mockRestore();
  expect(long / short).toBeCloseTo(2, 1);
});

test.each(DECODERS.slice(1))(
  "the %s backend gives the event loop turns within one long text",
  async (backend) => {
    const decoder = openDecoder(model, backend, 1);
    let done = false;
    void decoder.decodeAsync(["u ".repeat(50 * PASSAGE_TOKENS)], DEFAULTS).then(() => {
      done = true;
    });
    let turns = 0;
    for (; !done; turns++) await setImmediate();
    expect(turns).toBeGreaterThanOrEqual(10);
  },
);
