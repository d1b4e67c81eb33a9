import { expect, test } from "vitest";
import { loadNormalizer, train } from "../../src/index.js";
import { loadModel } from "../../src/node/load-model.js";
import { Random } from "../../src/random.js";
import { Line } from "../../src/train/drills/line.js";
import { Lottery } from "../../src/train/drills/lottery.js";
import { scratch } from "../support/scratch.js";
import { linesOf, NAMES, plantedSentences, plantedTraining } from "./planted.js";

test("a line's labels follow its words as they move, and keep their case", () => {
  const line = new Line("Thank you, Ada, I dont know the password");
  line.miswrite(0, "thank you", "ty");
  line.replace(3, "imo");
  line.doubt(6);
  line.miswrite(9, "password", "pass word");
  expect(line.toLabelled((text) => text)).toEqual({
    text: "Ty, Imo, I dont know the pass word",
    labels: [
      { start: 0, end: 2, source: "ty", target: "thank you" },
      { start: 25, end: 34, source: "pass word", target: "password" },
    ],
    doubted: [11],
  });
});

test("a lottery draws by weight, and never what has none", () => {
  const lottery = new Lottery(Object.entries({ a: 1, b: 0, c: 3 }));
  const random = new Random(1);
  const drawn = Array.from({ length: 4000 }, () => lottery.draw(random));
  expect(drawn).not.toContain("b");
  expect(drawn.filter((item) => item === "c").length / drawn.length).toBeCloseTo(0.75, 1);
});

test("with much clean text and no labels, drills teach a ranker that mends new typos and keeps names", async () => {
  const file = scratch();
  const clean = file("clean.txt", linesOf(plantedSentences(5, 60_000), 1).join("\n"));
  const model = file("drilled.lh");
  await train({ ...plantedTraining(file, 6000), clean, epochs: 1, out: model });
  expect((await loadModel(model)).info.sizes.trees).toBeGreaterThan(0);
  const normalizer = await loadNormalizer({ model });
  expect(normalizer.normalize("can you meet the teachr at the gardne")).toBe(
    "can you meet the teacher at the garden",
  );
  const right = NAMES.map((name) => `please call the ${name} about the letter`);
  expect(await normalizer.normalizeBatch(right)).toEqual(right);
}, 300_000);
