// Writes each shared.h of native/ from the reference's exports. With --check, fails if one is stale.
import { readFileSync, writeFileSync } from "node:fs";

/** The modules whose enums, integers, lists of integers and strings are written. */
const MODULES = `model/cost model/word-ids model/facts model/settings model/lexicon model/hearsay
    lm/spelling-model channel/drops channel/drop-search candidates/passage candidates/reading candidates/proposer
    candidates/sources candidates/sentence rank/features rank/likeness rank/describe rank/margin rank/trees
    rank/tree-ranker decode/noise decode/priors decode/lattice decode/posteriors decode/second-opinion
    decode/batch-decoder`;
/** These have a header of their own, which little C++ includes. */
const LAYER_MODULES = `layer/table layer/places layer/neighbours layer/genre layer/chain layer/claim layer/mender
    layer/layer`;
/** Nearly all C++ includes these, so they stay where tuning does not rebuild it, and are only checked. */
const CHECKED = ["COST_PER_NAT", "UNKNOWN", "SENTENCE_START", "SENTENCE_END", "MAX_VOCABULARY"];

/** @param {string} module */
const load = (module) => import(`../dist/${module}.js`);
/** @param {string} name */
const toPascal = (name) => name.toLowerCase().replace(/(?:^|_)(.)/g, (_, first) => first.toUpperCase());
/** @param {string} unit */
const toEscape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
/**
 * @param {string[]} names
 * @returns {[string, number][]}
 */
const numbered = (names) => names.map((name, index) => [toPascal(name), index]);

/**
 * @param {string} name
 * @param {[string, number][]} members
 */
function declareEnum(name, members) {
  return [`namespace ${name} {`, ...members.map(([key, value]) => `constexpr int ${key} = ${value};`), "}"];
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function declare(name, value) {
  const constant = `k${toPascal(name)}`;
  if (CHECKED.includes(name)) return [`static_assert(${constant} == ${value});`];
  if (typeof value === "number" && Number.isInteger(value))
    return [`constexpr ${value === (value | 0) ? "int32_t" : "int64_t"} ${constant} = ${value};`];
  if (typeof value === "string") {
    const literal = JSON.stringify(value).replace(/[^ -~]/g, toEscape);
    return [`constexpr std::u16string_view ${constant} = u${literal};`];
  }
  if (Array.isArray(value) && value.every(Number.isInteger))
    return [`constexpr std::array<int32_t, ${value.length}> ${constant} = {${value.join(", ")}};`];
  if (typeof value !== "object" || value === null || !/[a-z]/.test(name)) return [];
  return declareEnum(
    name,
    Object.entries(value).filter(([, member]) => Number.isInteger(member)),
  );
}

/**
 * @param {string} path
 * @param {string[]} opening
 * @param {string} modules
 */
async function write(path, opening, modules) {
  const lines = [
    "// Written by scripts/shared-header.mjs from the TypeScript, which describes each name. Do not edit.",
    "// clang-format off",
    "#pragma once\n",
    ...opening,
  ];
  for (const module of modules.split(/\s+/)) {
    const declared = Object.entries(await load(module)).flatMap(([name, value]) => declare(name, value));
    if (declared.length > 0) lines.push(`\n// src/${module}.ts`, ...declared);
  }
  const text = `${lines.join("\n")}\n\n}\n`;
  const header = new URL(`../${path}`, import.meta.url);
  if (readFileSync(header, "utf8").replaceAll("\r\n", "\n") === text) return;
  if (process.argv.includes("--check")) {
    console.error(`${path} is stale: run \`npx tsc && node scripts/shared-header.mjs\``);
    process.exitCode = 1;
  } else writeFileSync(header, text);
}

const { EDIT_KINDS } = await load("model/edit-kind");
const { TABLE_NAMES } = await load("candidates/tables");
const opening = [
  "#include <array>\n#include <cstdint>\n#include <string_view>\n",
  '#include "model/cost.h"\n#include "model/word-ids.h"\n',
  "namespace longhand {",
  ...declareEnum("EditKind", numbered(EDIT_KINDS)),
  ...declare("EDIT_KINDS", EDIT_KINDS.length),
  ...declareEnum("Table", numbered(TABLE_NAMES)),
  `constexpr std::array<const char*, ${TABLE_NAMES.length}> kTableNames = {"${TABLE_NAMES.join('", "')}"};`,
];
await write("native/model/shared.h", opening, MODULES);
await write(
  "native/layer/shared.h",
  ['#include "model/shared.h"\n', "namespace longhand::layer {"],
  LAYER_MODULES,
);
