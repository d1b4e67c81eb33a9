import { Model } from "../decode/model.js";
import { invalidArgument, LonghandError } from "../errors.js";
import { downloadModel, urlName } from "../model/download.js";
import { FROM_BYTES, PACKAGED_MODELS, packageOf } from "../model/model-source.js";

function urlOf(model: string): URL {
  const { document, location } = globalThis as {
    document?: { baseURI: string };
    location?: { href: string };
  };
  try {
    return new URL(model, document?.baseURI ?? location?.href);
  } catch {
    throw invalidArgument("model", "a URL", model);
  }
}

const fromUrl = async (url: URL): Promise<Model> => Model.open(urlName(url), await downloadModel(url));

/** This finds the file where the package is served as it is. A bundler is not made to copy every model. */
async function fromPackage(file: string): Promise<Model> {
  const here: string | undefined = import.meta.url;
  if (/\/browser\/load-model\.js(\?|$)/.test(here ?? "")) return fromUrl(new URL(`../../${file}`, here));
  const remedy = `serve longhand/${file} with the page, and pass its URL or its bytes as "model"`;
  throw new LonghandError("IO", `a bundle holds no model: ${remedy}`);
}

export async function loadModel(source: string | URL | Uint8Array): Promise<Model> {
  if (source instanceof Uint8Array) return Model.open(FROM_BYTES, source);
  const name = packageOf(source);
  if (name)
    throw new LonghandError(
      "IO",
      `run "npm install ${name}", serve ${name}/model.lh with the page, and pass its URL as "language"`,
    );
  const file = PACKAGED_MODELS.get(source);
  if (file !== undefined) return fromPackage(file);
  return fromUrl(typeof source === "string" ? urlOf(source) : source);
}
