import { copyFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { loadNormalizer, review, train } from "../../../src/index.js";
import { inEachBrowser, PATIENCE } from "../../support/browser.js";
import { workOrders } from "../../support/corpus.js";
import { Reviewer } from "./browser.js";

const NOTES = [
  "the zqa seal leaks",
  "check the zqb valve",
  "zqc was fitted",
  "order a new zqd",
  "the zqe is worn",
];

// Firefox gives each page a store of its own, so there the answers travel by file alone.
inEachBrowser(
  "review, download and train",
  Reviewer,
  (you) => {
    it("loses no answer in two rounds, and brings back none that was cleared", async () => {
      const corpus = you.file(
        "notes.txt",
        [...workOrders(300), ...NOTES.flatMap((note) => Array(6).fill(note))].join("\n"),
      );
      const overrides = you.file("overrides.tsv");
      const visit = async (model: string, round: number) => {
        const out = you.file(`round-${round}.html`);
        await review({ model, corpus, out });
        you.page = await you.page.browser().newPage();
        await you.page.goto(pathToFileURL(out).href);
        return you.page;
      };
      const turnTo = async (page: typeof you.page) => {
        you.page = page;
        await page.bringToFront();
      };
      const download = async () => {
        const answers = await you.download();
        copyFileSync(you.file("downloads/overrides.tsv"), overrides);
        return answers;
      };
      const retrain = async (base: string, round: number) => {
        const out = you.file(`round-${round}.lh`);
        await train({ base, corpus, overrides, out, threads: 1 });
        return out;
      };

      const first = await visit("small", 1);
      await you.type("/zqa\nerubber\n/zqb\neintake\n/zqe\nebelt | tire\n");
      await download();
      const taught = await retrain("small", 1);
      await you.type("/zqc\nebracket\n/zqd\nefilter\n");
      const all = await download();
      expect(Object.keys(all).sort()).toEqual(["zqa", "zqb", "zqc", "zqd", "zqe"]);
      const [shown, covered] = [await you.answers(), await you.text("#covered")];

      const second = await visit(taught, 2);
      expect([await you.answers(), await download()]).toEqual([shown, all]);
      await turnTo(first);
      expect([await you.text("#covered"), await download()]).toEqual([covered, all]);

      await turnTo(second);
      await you.type("/zqa\nx/zqe\nx/zqb\neexhaust\n");
      const last = { zqb: "exhaust", zqc: "bracket", zqd: "filter" };
      expect(await download()).toEqual(last);
      const retaught = await retrain(taught, 2);
      const withoutText = you.file("without-text.lh");
      await train({ base: taught, overrides, out: withoutText, threads: 1 });
      for (const model of [retaught, withoutText]) {
        const normalizer = await loadNormalizer({ model });
        expect(await normalizer.normalizeBatch(NOTES)).toEqual([
          NOTES[0],
          "check the exhaust valve",
          "bracket was fitted",
          "order a new filter",
          NOTES[4],
        ]);
        normalizer.close();
      }

      await visit(retaught, 3);
      expect([await you.answers(), await you.text("#unsaved")]).toEqual([last, ""]);
      await turnTo(first);
      await expect.poll(() => you.answers(), PATIENCE).toEqual(last);
    });
  },
  ["Chromium"],
);
