import { copyFileSync, existsSync, mkdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The first that exists is the page's default. */
const MODELS = [
  { label: "Small", path: here("../models/english-small.lh") },
  { label: "Full", path: here("../models/english.lh") },
];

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
 * Writes the page and its models to a folder, in which every address is relative.
 * @param {string} folder
 */
export async function buildPlayground(folder, models = MODELS) {
  const present = models.filter(({ path }) => existsSync(path));
  if (present.length === 0) throw new Error(`there is no model at ${models.at(-1)?.path}`);
  mkdirSync(folder, { recursive: true });
  for (const [name, path] of Object.entries(COPIED)) copyFileSync(here(path), join(folder, name));
  const hosted = present.map(({ label, path }) => {
    copyFileSync(path, join(folder, basename(path)));
    return { label, url: basename(path), bytes: statSync(path).size };
  });
  const worker = await build({ ...BUNDLE, entryPoints: [here("worker.ts")], write: false });
  const define = {
    HOSTED_MODELS: JSON.stringify(hosted),
    WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text),
  };
  await build({ ...BUNDLE, entryPoints: [here("main.ts")], outfile: join(folder, "main.js"), define });
}
