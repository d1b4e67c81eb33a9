import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { MENU } from "./menu.mjs";

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The models' terms ask that their credits go with them. Browsers show a .txt file, and save the others. */
const COPIED = {
  "index.html": "index.html",
  "style.css": "style.css",
  "icon.svg": "icon.svg",
  "LICENSE.txt": "../LICENSE",
  "model-card.txt": "../docs/model-card.md",
  "SCOWL-NOTICE.txt": "../models/SCOWL-NOTICE.txt",
};

/** @satisfies {import("esbuild").BuildOptions} */
const BUNDLE = {
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2023",
  // The library asks for it only to find a packaged model, and here each model comes as bytes.
  define: { "import.meta.url": "undefined" },
};

/**
 * Gives the address of the copy, and the names of its files.
 * @param {string} domain
 * @param {string} folder
 */
function copyPack(domain, folder) {
  const [url, files] = [`${basename(domain)}/`, readdirSync(domain)];
  mkdirSync(join(folder, url), { recursive: true });
  for (const name of files) copyFileSync(join(domain, name), join(folder, url, name));
  return { url, files };
}

/**
 * Writes the page and its models to a folder, in which every address is relative. An entry whose model is
 * absent is left out.
 * @param {string} folder
 */
export async function buildPlayground(folder, menu = MENU) {
  const present = menu.filter(({ model }) => existsSync(model));
  if (present.length === 0) throw new Error(`there is no model at ${menu[0].model}`);
  mkdirSync(folder, { recursive: true });
  for (const [name, path] of Object.entries(COPIED)) copyFileSync(here(path), join(folder, name));
  const hosted = present.map(({ label, language, example, model, domain }) => {
    // Each language's folder has a model of the same name.
    const url = `${language}-${basename(model)}`;
    copyFileSync(model, join(folder, url));
    return {
      label,
      language,
      example,
      pack: domain && copyPack(domain, folder),
      url,
      bytes: statSync(model).size,
    };
  });
  const worker = await build({ ...BUNDLE, entryPoints: [here("worker.ts")], write: false });
  const define = {
    MENU: JSON.stringify(hosted),
    WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text),
  };
  await build({ ...BUNDLE, entryPoints: [here("main.ts")], outfile: join(folder, "main.js"), define });
}
