import { beforeAll, describe, expect, it } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { loadModel } from "../../src/node/load-model.js";
import { analyze, chatWorld, normalize } from "./small-worlds.js";

const { file, corpus, learn } = chatWorld();

describe.each(BACKENDS)("the paper's method on the %s backend", (backend) => {
  let model: string;
  beforeAll(async () => {
    model = await learn({ corpus, backend });
  });

  it("learns variants from raw text, and passes other words through", async () => {
    expect(await normalize(model, "Pls call Zed tmrw, it was gr8!", backend)).toBe(
      "Please call Zed tomorrow, it was great!",
    );
  });

  it("lets the language model choose between readings", async () => {
    expect(await normalize(model, "turn on that fn", backend)).toBe("turn on that fan");
    expect(await normalize(model, "they had fn", backend)).toBe("they had fun");
  });

  it("maps one word to many and many to one, at the right offsets", async () => {
    const { text, edits } = await analyze(model, "🙂 when ready  lmk, we leave to morrow at noon", backend);
    expect(text).toBe("🙂 when ready  let me know, we leave tomorrow at noon");
    expect(edits).toMatchObject([
      { start: 15, end: 18, original: "lmk", kind: "acronym" },
      { start: 29, end: 38, original: "to morrow", kind: "merge" },
    ]);
  });

  it("expands a rare acronym only to a phrase that it was given, and by its context", async () => {
    const phrases = file("phrases.txt", "Big red blanket\r\nBe right back!\r\n");
    expect(await normalize(model, "brb", backend)).toBe("brb");
    expect(await normalize(await learn({ corpus, phrases, backend }), "brb", backend)).toBe("be right back");
  });

  it("learns with the ranking network", async () => {
    const ranked = await learn({ corpus, backend, loss: "ranking", dim: 8, window: 2, epochs: 25 });
    expect(await normalize(ranked, "hurry up pls, come over tmrw", backend)).toBe(
      "hurry up please, come over tomorrow",
    );
  });

  it.each([
    { order: 0, knowsContext: false },
    { order: 1, knowsContext: false },
    { order: 2, knowsContext: true },
    { order: 4, knowsContext: true },
    { order: 5, knowsContext: true },
    { order: 3, smoothing: "additive" as const, knowsContext: true },
  ])("decodes with %o", async ({ knowsContext, ...options }) => {
    const trained = await learn({ corpus, backend, ...options });
    expect((await loadModel(trained)).tables.lm?.order ?? 0).toBe(options.order);
    expect(await normalize(trained, "turn on that fn\nthey had fn pls", backend)).toMatch(
      knowsContext ? "turn on that fan\nthey had fun please" : /^turn on that (fun|fan)\nthey had \1 please$/,
    );
  });
});

it("refuses a corpus with nothing to learn", async () => {
  const standard = file("standard.txt", "come over tomorrow at noon\n".repeat(300));
  await expect(learn({ corpus: standard })).rejects.toThrow("too small to learn from");
});
