import { expect, test } from "vitest";
import { openDecoder } from "../../src/decode/open-decoder.js";
import { addLanguageModel, DEFAULTS, decodingOn, draftOf, modelOf } from "./drafts.js";

const newDraft = () =>
  draftOf([
    ["idk", "i don't know", 9],
    ["ty", "thank you", 9],
    ["u", "you", 9],
    ["u2", "you too", 9],
  ]);
const { output } = decodingOn("native");

test.each([
  ["idk know why", "i don't know why"],
  ["idk don't know why", "i don't know why"],
  ["I idk what", "I don't know what"],
  ["(i idk KNOW.)", "(i don't KNOW.)"],
  ["ty u, ty u2", "thank you, thank you too"],
  ["idk idk", "i don't know i don't know"],
  ["thank ty you", "thank ty you"],
  ["hi idk knows", "hi i don't know knows"],
  ["ty you're kind, ty, you", "thank you you're kind, thank you, you"],
  ["i\nidk\nknow", "i\ni don't know\nknow"],
])("%j", (text, expected) => expect(output(newDraft(), text)).toBe(expected));

test("makes no edit where the word starts a new sentence", () => {
  const draft = newDraft();
  const lines = ["thank you", "you are kind", "thank you for that"];
  addLanguageModel(draft, Array.from({ length: 20 }, () => lines).flat());
  expect(output(draft, "ty you for that")).toBe("thank you for that");
  expect(output(draft, "ty you are kind")).toBe("ty you are kind");
});

test("batches and readings are trimmed too", async () => {
  const decoder = openDecoder(modelOf(newDraft()), "native", 1);
  const [{ readings }] = await decoder.readAsync(["ty u"], DEFAULTS);
  const [rewrites] = await decoder.decodeAsync(["ty u"], DEFAULTS);
  for (const found of [readings, rewrites])
    expect(found.map(({ target }) => target)).toEqual(["thank", "you"]);
  decoder.close();
});
