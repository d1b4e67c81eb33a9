// The real domains that the scorer of readings is fitted to and judged on: their text, and what their forms mean.
import { fileURLToPath } from "node:url";
import { readAnswers } from "../../../dist/node/files/lists.js";
import { readGold } from "../../../dist/node/read-gold.js";
import { sampleTexts } from "../../../dist/node/records/sample-texts.js";
import { alignGold } from "../../../dist/train/labels.js";
import { dataPath } from "../../data.mjs";
import { readFoods } from "./foods.mjs";

/** @import { Labelled } from "../../../dist/train/labels.js" */
/**
 * A form's readings, itself among them if it may stay, each with its share of the uses. With `isAny`, any of them is right.
 * @typedef {{ shares: Map<string, number>, isAny: boolean }} Answer
 * @typedef {{ texts: string[], spelt: string[], answers: Map<string, Answer> }} Domain `spelt` has each text written out, if that is known.
 */

/** The domains whose commonest doubtful forms, and a sample of the rare ones, are model-labelled in this folder. */
export const LABELLED = {
  aircraft: { corpus: "care/aircraft-logs.csv", column: ["PROBLEM", "ACTION"] },
  incidents: { corpus: "care/aviation-faa-incidents.txt.gz" },
  emergency: { corpus: "care/emergency-neiss.txt.gz" },
  health: { corpus: "care/health-questions.txt.gz" },
  customers: { corpus: "care/care-multidogo.txt.gz" },
  tweets: { corpus: "care/care-tweets.txt.gz" },
};
/** The tweets' terms allow only measuring. */
export const FITTED = ["orders", "foods", ...Object.keys(LABELLED).filter((name) => name !== "tweets")];

/** Hyphens are a matter of style. @param {string} text */
export const plain = (text) => text.toLowerCase().replaceAll("-", " ");

/** Where the scorer that never saw a domain is kept. @param {string} name */
export const scorerWithout = (name) =>
  fileURLToPath(new URL(`../../../build-models/readings/without-${name}.tsv`, import.meta.url));

/** @param {string} path @param {boolean} isAny @returns {Promise<Map<string, Answer>>} */
export async function answersIn(path, isAny) {
  const { overrides, choices } = await readAnswers(path);
  const single = [...overrides].map(([form, text]) => /** @type {const} */ ([form, [{ text, share: 1 }]]));
  return new Map(
    [...single, ...choices].map(([form, senses]) => [
      form.toLowerCase(),
      { shares: new Map(senses.map(({ text, share }) => [plain(text), share])), isAny },
    ]),
  );
}

/** Two words that labels keep apart are an answer too. @param {readonly Labelled[]} rows @returns {Map<string, Answer>} */
export function answersOf(rows) {
  /** @type {Map<string, Answer>} */
  const answers = new Map();
  for (const { labels } of rows) {
    const pairs = labels.slice(1).flatMap(({ start, source }, at) => {
      const pair = `${labels[at].source} ${source}`;
      return labels[at].end + 1 === start ? { source: pair, target: pair } : [];
    });
    for (const { source, target } of [...labels, ...pairs]) {
      const answer = answers.get(source) ?? { shares: new Map(), isAny: false };
      answer.shares.set(plain(target), (answer.shares.get(plain(target)) ?? 0) + 1);
      answers.set(source, answer);
    }
  }
  return answers;
}

/** @param {string} name @returns {Promise<Domain>} */
export async function readDomain(name) {
  if (name === "foods") {
    const rows = readFoods();
    return {
      texts: rows.map(({ text }) => text),
      spelt: rows.map(({ long }) => long),
      answers: answersOf(rows),
    };
  }
  if (name === "orders") {
    const gold = await readGold(dataPath("gold/maintnorm/train.norm"));
    const rows = gold.map(alignGold);
    const spelt = gold.map(({ output }) => output.join(" "));
    return { texts: rows.map(({ text }) => text), spelt, answers: answersOf(rows) };
  }
  const { corpus, ...records } = LABELLED[/** @type {keyof typeof LABELLED} */ (name)];
  const { texts } = await sampleTexts([dataPath(corpus)], records);
  return {
    texts,
    spelt: [],
    answers: await answersIn(fileURLToPath(new URL(`${name}.tsv`, import.meta.url)), true),
  };
}
