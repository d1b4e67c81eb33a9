import { describe, expect, it } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { foreignWorld, normalize } from "./small-worlds.js";

const { file, corpus, clean, learn } = foreignWorld();
const language = {
  vowels: "аеёиоуыэюя",
  letterWords: "",
  readings: { 7: ["ша"] },
  signs: {},
  sounds: [],
  inflections: [],
  prefixes: [],
};

describe.each(BACKENDS)("a made-up language on the %s backend", (backend) => {
  it("is mined by its own vowels and digit readings", async () => {
    const text = "Ка7 мрн зюзя";
    expect(await normalize(await learn({ corpus, language, backend }), text, backend)).toBe(
      "Каша мырыны зюзя",
    );
    expect(await normalize(await learn({ corpus, backend }), text, backend)).toMatch(/^Ка7 /);
  });

  it("is mined by the caller's measure", async () => {
    const similarity = (noisy: string, canonical: string) =>
      Number(noisy === "зюзя" && canonical === "долото");
    const model = await learn({ corpus, language, similarity, backend });
    expect(await normalize(model, "ка7 мрн зюзя", backend)).toBe("ка7 мрн долото");
  });

  it("gives the channel its digit readings", async () => {
    const pairs = file("pairs.tsv", "мрыны\tмырыны\n");
    const model = await learn({ method: "channel", pairs, clean, language, backend });
    expect(await normalize(model, "нок вем ка7 зун тал", backend)).toBe("нок вем каша зун тал");
  });
});

it("refuses a measure outside 0 to 1, and passes on what it throws", async () => {
  await expect(learn({ corpus, similarity: () => 2 })).rejects.toThrow("from 0 to 1");
  const similarity = (): number => {
    throw new RangeError("mine");
  };
  await expect(learn({ corpus, similarity })).rejects.toThrow(RangeError);
});
