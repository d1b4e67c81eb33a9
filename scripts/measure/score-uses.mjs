// Scores a model's edits on the words of a text whose answers are known.
import { plain } from "../build/readings/domains.mjs";

/** @import { Analysis } from "../../dist/index.js" */
/** @import { Labelled } from "../../dist/train/labels.js" */
/** @typedef {{ text: string, uses: { start: number, end: number, form: string, right: string[] }[] }} Row Any of `right` will do. */

const SURE = 0.95;

/** @param {Labelled} row @returns {Row} */
export const withOneAnswer = ({ text, labels }) => ({
  text,
  uses: labels.map(({ start, end, source, target }) => ({
    start,
    end,
    form: source,
    right: [plain(target)],
  })),
});

/** An edit may take in two words, as in "W/SALT". @param {readonly Row[]} rows @param {readonly Analysis[]} analyses */
export function scoreUses(rows, analyses) {
  const tally = { needed: 0, mended: 0, changed: 0, right: 0, harmed: 0, sure: 0, sureRight: 0 };
  rows.forEach(({ uses }, index) => {
    for (const { start, end, form, right } of uses) {
      const mayStay = right.includes(plain(form));
      if (!mayStay) tally.needed++;
      const edit = analyses[index].edits.find((each) => each.start < end && start < each.end);
      if (!edit) continue;
      const words = plain(edit.replacement).split(" ");
      const made = words.slice(edit.start < start ? -1 : 0, edit.end > end ? 1 : undefined).join(" ");
      if (made === plain(form)) continue;
      const isRight = right.includes(made);
      tally.changed++;
      tally.right += Number(isRight);
      tally.mended += Number(isRight && !mayStay);
      tally.harmed += Number(!isRight && mayStay);
      tally.sure += Number(edit.confidence >= SURE);
      tally.sureRight += Number(edit.confidence >= SURE && isRight);
    }
  });
  const { needed, mended, changed, right, harmed, sure, sureRight } = tally;
  return {
    precision: (100 * right) / changed,
    recall: (100 * mended) / needed,
    err: (100 * (mended - harmed)) / needed,
    surePrecision: (100 * sureRight) / sure,
    sure,
  };
}
