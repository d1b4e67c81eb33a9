import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { loadNormalizer, type Progress, type TrainOptions, train } from "../../src/index.js";
import { node } from "../support/processes.js";
import { scratch } from "../support/scratch.js";
import { plantedTraining } from "./planted.js";

const file = scratch();
const raw = plantedTraining(file, 1500);

/** Runs a training that must fail, checks that it left the earlier output alone, and returns the error. */
async function failure(options: Partial<TrainOptions>): Promise<unknown> {
  const out = file("out/model.lh", "earlier");
  const error = await train({ ...raw, out, ...options }).then(
    () => "it succeeded",
    (reason) => reason,
  );
  expect(readFileSync(out, "utf8")).toBe("earlier");
  expect(readdirSync(dirname(out))).toEqual(["model.lh"]);
  return error;
}

describe("an earlier output stays whole after", () => {
  test.each<[string, Partial<TrainOptions>, string, RegExp]>([
    ["a missing corpus", { corpus: file("absent.txt") }, "IO", /absent\.txt/],
    ["an empty corpus", { corpus: file("empty.txt", "") }, "DATA", /empty/],
    ["a tiny corpus", { corpus: file("tiny.txt", "see you tomorrow\n") }, "DATA", /too small.* 3 words/],
    ["a corpus of no words", { corpus: file("marks.txt", "?! 42\n".repeat(2000)) }, "DATA", /too small/],
    [
      "a corpus in another language",
      { corpus: file("foreign.txt", "dies ist gar kein englischer satz\n".repeat(500)) },
      "DATA",
      /language/,
    ],
    [
      "a corpus that is not UTF-8",
      { corpus: file("latin.txt", Buffer.from("ok\ncafé\n", "latin1")) },
      "FORMAT",
      /latin\.txt, line 2/,
    ],
    ["standard input as the corpus", { corpus: "-" }, "USAGE", /not standard input/],
    ["an empty word list", { words: file("no-words.txt", "") }, "DATA", /no-words\.txt/],
    ["gold that is not gold", { gold: raw.corpus }, "FORMAT", /corpus\.txt/],
    ["a base that is no model", { base: raw.words }, "MODEL", /words\.txt: it is not a Longhand model/],
    ["a wrong similarity", { similarity: () => 2 }, "USAGE", /from 0 to 1/],
  ])("%s", async (_, options, code, message) => {
    expect(await failure(options)).toMatchObject({
      name: "LonghandError",
      code,
      message: expect.stringMatching(message),
    });
  });

  test.each(["onProgress", "similarity"])("an error in %s, which reaches the caller", async (hook) => {
    const error = new Error("mine");
    const fail = (): never => {
      throw error;
    };
    expect(await failure({ [hook]: fail })).toBe(error);
  });

  test("a signal that has already fired", async () => {
    expect(await failure({ signal: AbortSignal.abort("why") })).toBe("why");
  });

  test.each([/read/, /embed/, /writ/])(
    "an abort in the stage %s, after which nothing is reported",
    async (name) => {
      const stop = new AbortController();
      let late = 0;
      const onProgress = ({ stage }: Progress): void => {
        late += Number(stop.signal.aborted);
        if (name.test(stage)) stop.abort();
      };
      expect(await failure({ signal: stop.signal, onProgress })).toMatchObject({ name: "AbortError" });
      expect(late).toBe(0);
    },
  );
});

test("an output that cannot be written, or is an input, is refused before any work", async () => {
  for (const out of [`${file("absent")}/model.lh`, dirname(raw.corpus), raw.corpus]) {
    const onProgress = (): never => expect.unreachable();
    await expect(train({ ...raw, out, onProgress })).rejects.toMatchObject({ name: "LonghandError" });
  }
});

test("each stage's share rises from 0, and the event loop turns meanwhile", async () => {
  const reports: (Progress & { turns: number })[] = [];
  let [turns, running] = [0, true];
  const onProgress = (progress: Progress) => reports.push({ ...progress, turns });
  const training = train({ ...raw, out: file("model.lh"), onProgress }).finally(() => {
    running = false;
  });
  for (; running; turns++) await setImmediate();
  await training;
  expect(new Set(reports.map(({ stage }) => stage)).size).toBeGreaterThan(3);
  reports.forEach(({ stage, share }, index) => {
    const before = reports[index - 1];
    if (before?.stage === stage) expect(share >= before.share && share <= 1).toBe(true);
    else expect(share).toBe(0);
  });
  expect(reports.at(-1)?.turns).toBeGreaterThan(0);
});

test("an abort ends a run that would last for hours, and lets the process exit", () => {
  const program = `
    import { train } from ${JSON.stringify(new URL("../../dist/index.js", import.meta.url).href)};
    const stop = new AbortController();
    await train({
      ...${JSON.stringify({ ...raw, epochs: 100_000, dim: 1000, threads: 2, out: file("endless.lh") })},
      signal: stop.signal,
      onProgress: ({ stage }) => /embed/.test(stage) && setTimeout(() => stop.abort(), 100),
    }).catch(({ name }) => console.log(name));`;
  expect(node([file("abort.mjs", program)])).toMatchObject({ status: 0, stdout: "AbortError\n", stderr: "" });
});

test.each<[string, Partial<TrainOptions>]>([
  ["one line many times", { corpus: file("same.txt", "please call the office\n".repeat(500)) }],
  [
    "one very long line",
    { corpus: file("long.txt", readFileSync(raw.corpus, "utf8").replaceAll("\n", " ")) },
  ],
  [
    "words that never repeat",
    { corpus: file("unique.txt", Array.from({ length: 2000 }, (_, at) => `w${at}`).join("\n")) },
  ],
  ["no word often enough", { minCount: 1e6 }],
  ["one dimension and no language model", { dim: 1, order: 0 }],
  ["one labelled word", { corpus: [], gold: file("one.norm", "u\tyou\n") }],
  ["labels that change nothing", { corpus: [], gold: file("same.norm", "the\tthe\n\n".repeat(20)) }],
  [
    "one word with a thousand readings",
    { corpus: [], pairs: file("many.tsv", Array.from({ length: 1000 }, (_, at) => `u\tw${at}\n`).join("")) },
  ],
])("%s gives a model that loads, or says that it is too little", async (_, options) => {
  const out = file("odd.lh");
  const error = await train({ ...raw, ...options, out }).then(
    () => undefined,
    (reason) => reason,
  );
  if (error) expect(error).toMatchObject({ name: "LonghandError", code: "DATA" });
  else expect((await loadNormalizer({ model: out })).normalize("call the office")).toBe("call the office");
});
