// English at large, as mining surveys it, with the glossary for its answers.
import { fileURLToPath } from "node:url";
import { Gloss } from "../../../dist/model/facts.js";
import { checkpoints } from "../../../dist/node/train/checkpoints.js";
import { readInputs } from "../../../dist/node/train/inputs.js";
import { trainSettings } from "../../../dist/node/train/options.js";
import { readGlossary } from "../../../dist/node/train/read-glossary.js";
import { lexicalSimilarity } from "../../../dist/text/similarity.js";
import { openStudy } from "../../../dist/train/context/vectors.js";
import { surveyCorpus } from "../../../dist/train/readings/mine-variants.js";
import { plain } from "./domains.mjs";

/** @import { Training } from "../../../dist/train/training.js" */
/** @import { Survey } from "../../../dist/train/readings/read-forms.js" */
/** @import { Answer } from "./domains.mjs" */

const COMMON = 100;
const RARE_ONE_IN = 5;

/** @param {string} path */
const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** It takes up the recipe's vectors, if they are kept. */
export async function surveyEnglish(recipe = fromRoot("recipes/unlabelled.json")) {
  const settings = trainSettings({ recipe });
  const reporting = { stage: () => () => {}, warn: console.error };
  const similarity = lexicalSimilarity(settings.language);
  /** @type {Training} */
  const training = {
    ...reporting,
    settings,
    keep: checkpoints(settings, reporting),
    measure: (pairs) => pairs.map((pair) => similarity(...pair)),
  };
  const inputs = await readInputs(settings);
  const study = await openStudy(training, inputs);
  try {
    return await surveyCorpus(study, training, inputs);
  } finally {
    study.corpus.close();
  }
}

/**
 * The glossary's answers for the common forms and for some of the rare ones, which would otherwise outweigh all the
 * domains. A common listed word that the glossary lacks is right as it stands.
 * @param {Survey} survey @returns {Promise<Map<string, Answer>>}
 */
export async function englishAnswers({ forms, general }, glossary = fromRoot("languages/en/glossary.tsv")) {
  const rows = new Map(await readGlossary(glossary));
  const answers = new Map();
  for (const [index, { key, uses }] of forms.entries()) {
    const kept = uses >= COMMON && general.has(key) ? [{ text: key, share: 1 }] : undefined;
    const { gloss = Gloss.Word, senses = kept } = rows.get(key) ?? {};
    if (!senses || gloss === Gloss.Unclear || gloss === Gloss.Slur) continue;
    if (uses >= COMMON || index % RARE_ONE_IN === 0)
      answers.set(key, {
        shares: new Map(senses.map(({ text, share }) => [plain(text), share])),
        isAny: false,
      });
  }
  return answers;
}
