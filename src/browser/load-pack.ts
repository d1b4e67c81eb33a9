import { invalidArgument, LonghandError } from "../errors.js";
import type { Pack } from "../layer/build/contents.js";
import { urlName } from "../model/download.js";
import { isText } from "../normalizer/check-options.js";
import { PACK_FILES, PACKAGED_DOMAINS, parsePack } from "../normalizer/layer-lists.js";
import { packageUrl, urlOf } from "./locate.js";

const PATIENCE_MS = 60_000;

async function download(url: URL, isNeeded: boolean): Promise<string> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.status === 404 && !isNeeded) return "";
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await response.text();
  } catch (cause) {
    throw new LonghandError("IO", `cannot download ${urlName(url)}: ${(cause as Error).message}`, { cause });
  }
}

/** A pack of the package by its name, or any by its folder's URL. */
export async function loadPack(domain: unknown): Promise<Pack> {
  if (!isText(domain)) throw invalidArgument("domain", `${PACKAGED_DOMAINS.join(", ")} or a URL`, domain);
  const folder = PACKAGED_DOMAINS.includes(domain)
    ? packageUrl(`domains/${domain}/`, "pack", 'pass its URL as "domain"')
    : urlOf("domain", domain.replace(/\/?$/, "/"));
  const texts = PACK_FILES.map((name, index) => download(new URL(name, folder), index === 0));
  return parsePack(urlName(folder), await Promise.all(texts));
}
