import { defaultBackend } from "../../dist/backend.js";
import { loadModel } from "../../dist/node/load-model.js";
import { ENGLISH } from "../../dist/text/language.js";
import { domainTables } from "../../dist/train/domain/adapt.js";
import { General } from "../../dist/train/domain/general.js";
import { NOTHING } from "../../dist/train/draft.js";
import { draftOf } from "../../dist/train/from-base.js";

/** @import { TrainingSettings } from "../../dist/train/training.js" */

/**
 * What the adapter knows of a base model, the same if that had no context network, and the tables by which it reads
 * a domain's text.
 * @param {string} path
 */
export async function openBase(path) {
  const given = { language: ENGLISH, backend: defaultBackend(), threads: 1, segmentation: "sum", seed: 1 };
  const settings = /** @type {TrainingSettings} */ (given);
  const model = await loadModel(path);
  const draft = draftOf(model, settings);
  const [general, plain] = [draft, { ...draft, network: NOTHING }].map((each) => new General(each, settings));
  return { general, plain, tables: domainTables(model, draft) };
}
