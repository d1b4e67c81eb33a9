import { Model } from "../decode/model.js";
import { readModel } from "./read-model.js";

export async function loadModel(source: string | URL | Uint8Array): Promise<Model> {
  return Model.open(...(await readModel(source)));
}
