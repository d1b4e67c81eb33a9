import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { loadModel } from "../../src/node/load-model.js";
import { longhand } from "../support/processes.js";
import { chatWorld, normalize } from "./small-worlds.js";

const { file, clean, words, learn } = chatWorld();

// Nothing here has "fne", "fine", "phone" or "today": the channel must generalise.
const PAIRS = `foto photo 9|grafic graphic 4|elefant elephant 3|dolfin dolphin 2|hme home 7|nte note 5|stne stone 3
|tme time 8|lke like 9|nce nice 4|2night tonight 9|2gether together 5|2ward toward 2|thx thank_you 9|ta thank_you 3
|sea see 20`;
const pairs = file(
  "pairs.tsv",
  PAIRS.replaceAll("\n", "").replaceAll(" ", "\t").replaceAll("_", " ").replaceAll("|", "\n"),
);
const lists = [words, file("more-words.txt", "sea\nfone's\nfinn\n")];
const learnChannel = (options: object) => learn({ method: "channel", pairs, words: lists, ...options });

describe.each(BACKENDS)("the noisy channel on the %s backend", (backend) => {
  it.each(["sum", "max"])("lets context choose, with the %s of segmentations", async (segmentation) => {
    const model = await learnChannel({ clean, segmentation, backend });
    expect(await normalize(model, "she lost my fne again 2day", backend)).toBe(
      "she lost my phone again today",
    );
    expect(await normalize(model, "i am fne thx", backend)).toBe("i am fine thank you");
    expect(await normalize(model, "sea them tomorow at noon", backend)).toBe("see them tomorrow at noon");
    expect(await normalize(model, "we leave Xiaoming qwxz", backend)).toBe("we leave Xiaoming qwxz");
  });

  it("with no text, applies its pairs, mends clear slips and leaves listed words", async () => {
    const model = await learnChannel({ backend });
    expect(await normalize(model, "thx, ta, 2day or tomorow by sea qwxz", backend)).toBe(
      "thank you, thank you, today or tomorrow by sea qwxz",
    );
  });
});

it("learns different rules from the sum and from the max", async () => {
  const [sum, max] = await Promise.all(
    ["sum", "max"].map(async (segmentation) => loadModel(await learnChannel({ segmentation }))),
  );
  expect(sum.packed.channel).not.toEqual(max.packed.channel);
});

it("adds up a pair's repeated rows", async () => {
  const [once, twice] = await Promise.all(
    ["hme\thome\t2", "hme\thome\nhme\thome"].map((rows, index) =>
      learnChannel({ pairs: file(`${index}/pairs.tsv`, rows) }),
    ),
  );
  expect(readFileSync(twice).equals(readFileSync(once))).toBe(true);
});

it("trains from the command line, and explains both candidates", () => {
  const out = file("channel.lh");
  const flags = ["--method", "channel", "--pairs", pairs, "--clean", clean, "--words", words];
  expect(longhand(["train", ...flags, "--out", out]).status).toBe(0);
  const { stdout } = longhand(["explain", "--model", out, "i am fne"]);
  expect(stdout).toMatch(/^-> +fine /m);
  expect(stdout).toMatch(/^ +phone /m);
});

it("refuses pairs that change nothing", async () => {
  await expect(learnChannel({ pairs: file("same.tsv", "home\thome\n") })).rejects.toThrow("no pair");
});
