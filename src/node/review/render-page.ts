import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { ReviewList } from "./review-rows.js";

/** All that the page's script is given. */
export interface PageData extends ReviewList {
  /** The names of the files under review. */
  title: string;
  /** Names the browser's store of decisions, which every page made from the same files shares. */
  storeKey: string;
  /** The model's own overrides. A download repeats them, so that it is the only file to keep. */
  overrides: [string, string][];
}

function readAsset(name: string): Promise<string> {
  return readFile(new URL(`../../../assets/review/${name}`, import.meta.url), "utf8");
}

function hashOf(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}

/**
 * One file that loads nothing and sends nothing. The user's text is only ever JSON in it, and the policy
 * lets no script run but ours.
 */
export async function renderPage(data: PageData): Promise<string> {
  // A browser hashes the source after it has made all line ends alike.
  const [page, style, script] = (await Promise.all(["page.html", "page.css", "page.js"].map(readAsset))).map(
    (source) => source.replaceAll("\r\n", "\n"),
  );
  const policy = `default-src 'none'; style-src ${hashOf(style)}; script-src ${hashOf(script)}`;
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy}"><style>${style}</style>`;
  const tail = `<script id="data" type="application/json">${json}</script><script type="module">${script}</script>`;
  return page.replace(/<\/(head|body)>/g, (end, name) => (name === "head" ? head : tail) + end);
}
