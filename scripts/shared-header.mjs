// Writes native/model/shared.h from the reference's exports. With --check, fails if the file is stale.
import { readFileSync, writeFileSync } from "node:fs";

const HEADER = new URL("../native/model/shared.h", import.meta.url);

/** The modules whose enums, integers, lists of integers and strings are written. */
const MODULES = `model/cost model/word-ids model/facts model/settings model/lexicon model/hearsay
    lm/spelling-model channel/drops channel/drop-search candidates/passage candidates/reading candidates/proposer
    candidates/sources candidates/sentence rank/features rank/likeness rank/describe rank/margin rank/trees
    rank/tree-ranker decode/noise decode/priors decode/lattice decode/posteriors decode/second-opinion
    decode/kernels`;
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

const { EDIT_KINDS } = await load("model/edit-kind");
const { TABLE_NAMES } = await load("candidates/tables");
const lines = [
  "// Written by scripts/shared-header.mjs from the TypeScript, which describes each name. Do not edit.",
  "// clang-format off",
  "#pragma once\n",
  "#include <array>\n#include <cstdint>\n#include <string_view>\n",
  '#include "model/cost.h"\n#include "model/word-ids.h"\n',
  "namespace longhand {",
  ...declareEnum("EditKind", numbered(EDIT_KINDS)),
  ...declare("EDIT_KINDS", EDIT_KINDS.length),
  ...declareEnum("Table", numbered(TABLE_NAMES)),
  `constexpr std::array<const char*, ${TABLE_NAMES.length}> kTableNames = {"${TABLE_NAMES.join('", "')}"};`,
];
for (const module of MODULES.split(/\s+/)) {
  const declared = Object.entries(await load(module)).flatMap(([name, value]) => declare(name, value));
  if (declared.length > 0) lines.push(`\n// src/${module}.ts`, ...declared);
}
lines.push("\n}");

const text = `${lines.join("\n")}\n`;
if (readFileSync(HEADER, "utf8").replaceAll("\r\n", "\n") !== text) {
  if (process.argv.includes("--check")) {
    console.error("native/model/shared.h is stale: run `npx tsc && node scripts/shared-header.mjs`");
    process.exitCode = 1;
  } else writeFileSync(HEADER, text);
}
