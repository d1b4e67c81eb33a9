// Turns a domain's text and answers into what the scorer is fitted to.
import { loadModel } from "../../../dist/node/load-model.js";
import { trainSettings } from "../../../dist/node/train/options.js";
import { domainTables } from "../../../dist/train/domain/adapt.js";
import { evenSample } from "../../../dist/train/domain/contexts.js";
import { DomainText } from "../../../dist/train/domain/domain-text.js";
import { signsOf, surveyDomain } from "../../../dist/train/domain/learn-shorthand.js";
import { draftOf } from "../../../dist/train/from-base.js";
import { General } from "../../../dist/train/readings/general.js";
import { ROUNDS, readForms } from "../../../dist/train/readings/read-forms.js";
import { plain } from "./domains.mjs";
import { readShortForms, terser } from "./terser.mjs";

/** @import { Survey } from "../../../dist/train/readings/read-forms.js" */
/** @import { Answer, Domain } from "./domains.mjs" */
/** @import { Example } from "./trees.mjs" */
/** @typedef {{ survey: Survey, answers: Map<string, Answer> }} Answered */

/** Users' exports come in all sizes, so a domain is also read in part: so many words of it, with or without clean text. */
const SAMPLES = [
  { words: 200_000, hasClean: false, isTerser: false },
  { words: 12_000, hasClean: false, isTerser: false },
  { words: 40_000, hasClean: false, isTerser: true },
  { words: 25_000, hasClean: true, isTerser: false },
];
const CLEAN_ONE_IN = 4;
/** What an example of the first round counts for, when no shorthand is understood yet. */
const FIRST_ROUND = 0.5;

/** Returns how to survey a domain as adapting this base would. @param {string} path */
export async function openBase(path) {
  const settings = trainSettings({ base: path, corpus: ".", out: "unwritten.lh", threads: 1 });
  const model = await loadModel(path);
  const draft = draftOf(model);
  const [general, tables] = [new General(draft, settings), domainTables(model, draft)];
  const shortForms = await readShortForms();
  /** @param {Domain} domain @returns {Answered[]} */
  return (domain) =>
    SAMPLES.filter(({ hasClean }) => !hasClean || domain.spelt.length > 0).map(
      ({ words, hasClean, isTerser }) => {
        const rows = Math.ceil((words * domain.texts.length) / domain.texts.join(" ").split(/[ ,]+/).length);
        const part = { ...domain, texts: [...evenSample(domain.texts, rows)] };
        const { texts, answers } = isTerser ? terser(part, shortForms) : part;
        const clean = domain.spelt.filter((_, row) => hasClean && row % CLEAN_ONE_IN === 1);
        const text = new DomainText(texts, clean, tables, settings.minRows);
        return { survey: surveyDomain(text, general, signsOf(general)), answers };
      },
    );
}

/**
 * The answered forms of a survey, as they look while `scorer` reads it. A form whose right reading was not proposed is to be kept.
 * @param {Answered} answered @param {{ score(row: Float32Array): number }} scorer
 */
export function examplesOf({ survey, answers }, scorer) {
  /** @type {(Example & { form: string, uses: number, targets: string[], isFinal: boolean })[]} */
  const examples = [];
  // A rare form with no answer changes nothing for the others.
  const forms = survey.forms.filter(
    ({ key, uses }) => answers.has(key) || uses > Math.max(1, survey.usage.size / 200_000),
  );
  readForms({ ...survey, forms }, scorer, ({ key: form, uses }, evidence, round) => {
    const answer = answers.get(form);
    if (!answer || evidence.length === 0 || (round > 1 && round < ROUNDS)) return;
    const targets = evidence.map(({ target }) => plain(target));
    const shares = targets.map((target) => answer.shares.get(target) ?? 0);
    const rest = [...answer.shares].filter(([text]) => !targets.includes(text));
    const kept = rest.filter(([text]) => text === form || !answer.isAny || !shares.some(Boolean));
    shares.push(kept.reduce((total, [, share]) => total + share, 0));
    const isFinal = round === ROUNDS;
    const weight =
      ((isFinal ? 1 : FIRST_ROUND) * (1 + Math.log(uses * Math.min(1, 100_000 / survey.usage.size) + 1))) / 2;
    examples.push({
      rows: evidence.map(({ features }) => features),
      shares,
      isAny: answer.isAny,
      weight,
      form,
      uses,
      targets,
      isFinal,
    });
  });
  return examples;
}
