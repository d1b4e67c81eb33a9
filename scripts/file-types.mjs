// Writes src/node/records/file-types.json from GitHub's Linguist and from mime-db. With --check, it only says whether
// that is stale. Importing Linguist reads 800 files, which is too slow for every run of the command.
import { readFileSync, writeFileSync } from "node:fs";
import * as linguist from "linguist-languages";
import mime from "mime-db";

const TABLE = new URL("../src/node/records/file-types.json", import.meta.url);

/** The languages that Longhand reads. Where several claim a name, the earlier one here has it. */
const FORMATS = {
  Markdown: "markdown",
  MDX: "markdown",
  RMarkdown: "markdown",
  Text: "text",
  "IRC log": "text",
};
const STRUCTURED_TYPE = /^(text\/(?!plain)|message\/)|[/+](xml|json|yaml|mbox)$/;
/** What neither table has, or has as plain text. */
const OTHERS = {
  subtitles: [".ass", ".ssa", ".sbv", ".lrc", ".smi"],
  configuration: [".conf"],
  "e-mail": [".emlx"],
};

/** @type {Map<string, string>} */
const kinds = new Map();
/** @param {string} kind @param {readonly string[]} names */
function claim(kind, names) {
  for (const name of names) if (!kinds.has(name.toLowerCase())) kinds.set(name.toLowerCase(), kind);
}

/** @type {({ name: string } & Partial<Record<"aliases" | "extensions" | "filenames", readonly string[]>>)[]} */
const languages = Object.values(linguist);
const namesOf = (/** @type {(typeof languages)[0]} */ { extensions = [], filenames = [] }) => [
  ...extensions,
  ...filenames,
];
for (const [name, format] of Object.entries(FORMATS))
  claim(format, languages.filter((each) => each.name === name).flatMap(namesOf));
claim(
  "html",
  [...(mime["text/html"].extensions ?? []), ...(mime["application/xhtml+xml"].extensions ?? [])].map(
    (each) => `.${each}`,
  ),
);
for (const [kind, extensions] of Object.entries(OTHERS)) claim(kind, extensions);
/** @type {Map<string, typeof languages>} */
const claimants = new Map();
for (const language of languages) {
  for (const name of new Set(namesOf(language).map((each) => each.toLowerCase())))
    claimants.set(name, [...(claimants.get(name) ?? []), language]);
}
// The kind is shown in a message, so it is a guess among languages only where one of them is called by that ending.
for (const [name, all] of claimants) {
  const called = all.find((each) =>
    [each.name, ...(each.aliases ?? [])].some((alias) => `.${alias.toLowerCase()}` === name),
  );
  const few = all.length <= 2 ? all.map((each) => each.name).join(" or ") : "source code or data";
  claim(called?.name ?? few, [name]);
}
for (const [type, { extensions = [] }] of Object.entries(mime)) {
  if (STRUCTURED_TYPE.test(type))
    claim(
      type,
      extensions.map((each) => `.${each}`),
    );
}

/** @type {Record<string, string>} */
const names = {};
for (const [name, kind] of kinds) names[kind] = names[kind] ? `${names[kind]}/${name}` : name;
const source = "scripts/file-types.mjs, from GitHub Linguist and mime-db, both under the MIT licence";
const text = `${JSON.stringify({ source, names }, null, 2)}\n`;
if (!process.argv.includes("--check")) writeFileSync(TABLE, text);
else if (readFileSync(TABLE, "utf8").replaceAll("\r\n", "\n") !== text) {
  console.error("src/node/records/file-types.json is stale: run `node scripts/file-types.mjs`");
  process.exitCode = 1;
}
