import { Model } from "../decode/model.js";
import { LonghandError } from "../errors.js";
import { downloadModel, urlName } from "../model/download.js";
import { FROM_BYTES, PACKAGED_MODELS, packageOf } from "../model/model-source.js";
import { packageUrl, urlOf } from "./locate.js";

const fromUrl = async (url: URL): Promise<Model> => Model.open(urlName(url), await downloadModel(url));

export async function loadModel(source: string | URL | Uint8Array): Promise<Model> {
  if (source instanceof Uint8Array) return Model.open(FROM_BYTES, source);
  const name = packageOf(source);
  if (name)
    throw new LonghandError(
      "IO",
      `run "npm install ${name}", serve ${name}/model.lh with the page, and pass its URL as "language"`,
    );
  const file = PACKAGED_MODELS.get(source);
  if (file !== undefined) return fromUrl(packageUrl(file, "model", 'pass its URL or its bytes as "model"'));
  return fromUrl(typeof source === "string" ? urlOf("model", source) : source);
}
