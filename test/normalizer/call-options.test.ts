import { runInNewContext } from "node:vm";
import { expect, test, vi } from "vitest";
import { type CallOptions, loadNormalizer } from "../../src/index.js";
import { dictionaryNormalizer } from "../support/dictionary-normalizer.js";

const normalizer = await dictionaryNormalizer({ overrides: { cx: "customer" }, keep: ["pls"] });

test.each<[CallOptions, string, string]>([
  [{}, "pls u cx", "pls you customer"],
  [{ keep: ["u", /^c/] }, "pls u cx r", "pls u cx are"],
  [{ overrides: { cx: "client", pls: "kindly" } }, "pls u cx", "kindly you client"],
  [{ overrides: new Map([["u r", "you're"]]), keep: ["thx"] }, "thx u r cx", "thx you're customer"],
  [runInNewContext('({ overrides: { u: "unit" }, keep: ["r"] })'), "u r", "unit r"],
  [{ swearing: false }, "wtf u lmao clss asap", "wtf you lmao class as soon as possible"],
  [{ swearing: false, overrides: { wtf: "what the hell" } }, "wtf", "what the hell"],
  [{ format: "html" }, '<i title="a u b">u</i>', '<i title="a u b">you</i>'],
])("%o: %j -> %j, for that call alone", async (options, input, expected) => {
  const plain = normalizer.normalize(input);
  expect(normalizer.normalize(input, options)).toBe(expected);
  expect(normalizer.analyze(input, options).text).toBe(expected);
  const batches = [normalizer.normalizeBatch([input], options), normalizer.normalizeBatch([input])];
  expect(await Promise.all(batches)).toEqual([[expected], [plain]]);
  expect(await normalizer.analyzeBatch([input], options)).toEqual([normalizer.analyze(input, options)]);
});

test("the loader's options are the defaults", async () => {
  const polite = await dictionaryNormalizer({ swearing: false, format: "markdown" });
  expect(polite.normalize("wtf\n\n    u")).toBe("wtf\n\n    u");
  expect(polite.normalize("wtf\n\n    u", { swearing: true })).toBe("what the fuck\n\n    u");
  expect(polite.normalize("wtf\n\n    u", { format: "text" })).toBe("wtf\n\n    you");
});

test("skip and minConfidence do in a call what they do on loading", async () => {
  const text = "idk if u r gonna come tmrw, thx";
  const shared = await loadNormalizer({ skip: ["spelling"] });
  for (const options of [{ skip: ["acronym"] }, { skip: [], minConfidence: 1 }, { skip: [] }] as const) {
    expect(shared.analyze(text, options)).toEqual((await loadNormalizer(options)).analyze(text));
    expect(shared.normalize(text, options)).not.toBe(shared.normalize(text));
  }
});

test("a list that is changed between calls is read again", () => {
  const options = { overrides: { u: "unit" }, keep: ["r"] };
  expect(normalizer.normalize("u r", options)).toBe("unit r");
  options.overrides.u = "uranium";
  options.keep.pop();
  expect(normalizer.normalize("u r", options)).toBe("uranium are");
});

test.each([0, null, "html", ["keep"], new Date()])("a second argument of %o is ignored", (second) => {
  expect(normalizer.normalize("u", second as never)).toBe("you");
});

test.each([
  [{ minconfidence: 1 }, '"minconfidence"'],
  [{ model: "builtin" }, '"model"'],
  [{ format: "xml" }, "format"],
  [{ swearing: "no" }, "swearing"],
  [{ keep: "keep.txt" }, "keep"],
  [{ overrides: "overrides.tsv" }, "overrides"],
  [{ overrides: { "/u+/": "you" } }, "can never match"],
  [{ overrides: { "https://x.io/a": "the site" } }, "can never match"],
])("refuses %j", async (options, cause) => {
  const error = expect.objectContaining({ code: "USAGE", message: expect.stringContaining(cause) });
  expect(() => normalizer.normalize("u", options as never)).toThrow(error);
  await expect(normalizer.normalizeBatch([], options as never)).rejects.toEqual(error);
});

test("on loading, an override that can never match draws a warning, and the others apply", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const loaded = await loadNormalizer({ overrides: { "x.io/a": "the site", cx: "customer" } });
  expect(warn.mock.calls).toEqual([[expect.stringContaining('"x.io/a" can never match'), "LonghandWarning"]]);
  expect(loaded.normalize("cx x.io/a")).toBe("customer x.io/a");
  warn.mockRestore();
});
