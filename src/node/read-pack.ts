import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { invalidArgument } from "../errors.js";
import type { Pack } from "../layer/build/contents.js";
import { isText } from "../normalizer/check-options.js";
import { PACK_FILES, PACKAGED_DOMAINS, parsePack } from "../normalizer/layer-lists.js";
import { packageFile } from "./package-files.js";

/** A pack of the package by its name, or a team's own by its folder. */
export async function readPack(domain: unknown): Promise<{ pack: Pack; files: string[] }> {
  if (!isText(domain)) throw invalidArgument("domain", `${PACKAGED_DOMAINS.join(", ")} or a folder`, domain);
  if (!PACKAGED_DOMAINS.includes(domain))
    return (await import("./files/pack-folder.js")).readPackFolder(domain);
  const folder = packageFile(`domains/${domain}/`, "load a pack by its name");
  const files = PACK_FILES.map((name) => join(folder, name));
  return { pack: parsePack(folder, await Promise.all(files.map((file) => readFile(file, "utf8")))), files };
}
