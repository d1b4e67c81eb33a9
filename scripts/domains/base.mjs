import { defaultBackend } from "../../dist/backend.js";
import { loadModel } from "../../dist/node/load-model.js";
import { ENGLISH } from "../../dist/text/language.js";
import { domainTables } from "../../dist/train/adapt/adapt.js";
import { General } from "../../dist/train/adapt/general.js";
import { draftOf } from "../../dist/train/from-base.js";

/** What the adapter knows of a base model, and the tables by which it reads a domain's text. */
export async function openBase(path) {
  const settings = { language: ENGLISH, backend: defaultBackend(), threads: 1, segmentation: "sum", seed: 1 };
  const model = await loadModel(path);
  const draft = draftOf(model, settings);
  return { general: new General(draft, settings), tables: domainTables(model, draft) };
}
