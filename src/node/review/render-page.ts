import { createHash } from "node:crypto";
import { requireHere } from "../package-files.js";
import { pageScript, readPackageSource, readSource } from "./page-script.js";
import type { ReviewList } from "./review-rows.js";

/** All that the page's script is given. */
export interface PageData extends ReviewList {
  /** The names of the files under review. */
  title: string;
  /** Names the text, and so the browser's store of answers, which every page of the same text shares. */
  textId: string;
  /** The answers in the model's overrides file. A download repeats them, so that it is the only file to keep. */
  answers: [string, readonly string[]][];
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("base64");
}

const readAsset = (name: string): string => readPackageSource(`assets/review/${name}`);

/**
 * One file that loads nothing and sends nothing. The user's text is only ever JSON in it, and the policy
 * lets no script run but ours.
 */
export function renderPage(data: PageData): string {
  const style = ["page.css", "rows.css"].map(readAsset).join("\n");
  const scripts = [readSource(requireHere().resolve("papaparse/papaparse.min.js")), pageScript()];
  const allow = (source: string): string => `'sha256-${digestOf(source)}'`;
  const policy = `default-src 'none'; style-src ${allow(style)}; script-src ${scripts.map(allow).join(" ")}`;
  const fileId = digestOf(JSON.stringify(data.answers));
  const json = JSON.stringify({ ...data, fileId }).replaceAll("<", "\\u003c");
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy}"><style>${style}</style>`;
  const tail = [
    `<script id="data" type="application/json">${json}</script>`,
    `<script>${scripts[0]}</script>`,
    `<script type="module">${scripts[1]}</script>`,
  ].join("");
  return readAsset("page.html").replace(
    /<\/(head|body)>/g,
    (end, name) => (name === "head" ? head : tail) + end,
  );
}
