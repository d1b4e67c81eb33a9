import { expect, test } from "vitest";
import { type ExplainOptions, explain, loadNormalizer } from "../../src/index.js";
import { toCost } from "../../src/model/cost.js";
import { Fact, WordFlag } from "../../src/model/facts.js";
import { encodeSections } from "../../src/model/model-file.js";
import { Setting } from "../../src/model/settings.js";
import { draftOf, entryOf, RARITY, sectionsOf, sigmoid } from "../decode/drafts.js";
import { longhand } from "../support/processes.js";
import { scratch } from "../support/scratch.js";

const file = scratch();
const draft = draftOf([
  ["u", "you", 3],
  ["wit", "with", -1],
  ["a", "at", -9],
  ["wtf", "what the fuck", 3, "acronym"],
  ["to morrow", "tomorrow", 3 - RARITY, "merge"],
  ["morrow", "marrow", 1],
]);
draft.settings.values[Setting.Close] = toCost(5);
entryOf(draft, "lol").facts[Fact.Flags] |= WordFlag.Spared;
const model = file("model.lh", Buffer.concat(encodeSections(sectionsOf(draft))));
const normalizer = await loadNormalizer({ model });

/** Each word as its outcome and then its candidates' verdicts. */
async function verdicts(text: string, options?: ExplainOptions): Promise<string[]> {
  const explanation = await explain(normalizer, text, options);
  expect(explanation).toMatchObject(normalizer.analyze(text, options));
  return explanation.tokens.map(({ outcome, candidates }) =>
    [outcome, ...candidates.map(({ verdict }) => verdict)].join(" "),
  );
}

test.each<[string, ExplainOptions, string[]]>([
  ["u wit a", {}, ["changed chosen", "alone unsure", "alone unlikely"]],
  ["to morrow", { minConfidence: 0.01 }, ["changed chosen", "changed displaced"]],
  ["lol iPhne plain", {}, ["spared", "name", "alone"]],
  ["wtf", { skip: ["acronym"] }, ["alone skipped"]],
  ["wtf", { swearing: false }, ["alone swearing"]],
  ["u plain", { keep: ["u", /^pl/] }, ["kept kept", "kept"]],
  ["u cx", { overrides: { u: "unit", cx: "customer" } }, ["overridden overridden", "overridden"]],
  ["to <b>morrow</b>", { format: "html" }, ["alone markup", "alone unsure"]],
])("%j with %j says what decided each word", async (text, options, expected) => {
  expect(await verdicts(text, options)).toEqual(expected);
});

test("a candidate's numbers lead to its confidence, and what is no word is listed", async () => {
  const { tokens, shielded, cutOff } = await explain(normalizer, "@u wit #u");
  const [{ prior, posterior, score, confidence }] = tokens[0].candidates;
  for (const odds of [prior, posterior, score]) expect(odds).toBeCloseTo(-1, 1);
  expect(confidence).toBeCloseTo(sigmoid(-1), 2);
  expect([cutOff, shielded]).toEqual([0.5, ["@u", "#u"]]);
});

test("the best sentences of a long text range over all its passages", async () => {
  const filler = " plain".repeat(5000);
  const { sentences } = await explain(normalizer, `wit${filler} u`, { best: 9 });
  expect(sentences.map(({ text, cost }) => [text.replace(filler, ""), Math.round(cost)])).toEqual([
    ["wit you", 0],
    ["with you", 1],
    ["wit u", 3],
    ["with u", 4],
  ]);
  await expect(explain(normalizer, "u ".repeat(100_001))).rejects.toMatchObject({ code: "LIMIT" });
});

test("the command takes lists from files, and prints a line for each word and candidate", () => {
  const keep = ["--keep", file("one.txt", "u\n"), "--keep", file("two.txt", "wtf\n")];
  const { stdout } = longhand(["explain", "--model", model, ...keep, "u wtf wit plain #tag"]);
  expect(stdout).toMatch(/^u: left alone, by a keep list.*\n +you .* kept\nwtf: left alone, by a keep list/m);
  expect(stdout).toMatch(/^wit: left alone.*\n +with +spelling +habit 11.0 +-1.0 .* 0.2\d\d +unsure$/m);
  expect(stdout).toContain("No candidates: plain\nNot read as words: #tag\n");
});
