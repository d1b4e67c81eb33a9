// Makes JavaScript tell libFuzzer which way each of its branches goes.
import { readFileSync, writeFileSync } from "node:fs";
import { parseAst } from "vite";

/** @typedef {{ type?: string, start: number, end: number, test?: Syntax, left?: Syntax }} Syntax */

/**
 * The expressions that decide a branch, a loop, or whether an operand is evaluated.
 * @param {Syntax} node
 * @returns {Syntax[]}
 */
function conditionsIn(node) {
  const own = node.type === "LogicalExpression" ? node.left : node.test;
  const children = Object.values(/** @type {object} */ (node)).filter((value) => value instanceof Object);
  return [...(own?.type && node.type !== "SwitchCase" ? [own] : []), ...children.flatMap(conditionsIn)];
}

/**
 * Rewrites modules in place, so that each condition passes through the global `countBranch(number, value)`.
 * @param {string[]} paths
 */
export function instrument(paths) {
  let branches = 0;
  for (const path of paths) {
    let code = readFileSync(path, "utf8");
    const insertions = conditionsIn(parseAst(code)).flatMap(({ start, end }) => [
      { at: start, text: `countBranch(${branches++}, ` },
      { at: end, text: ")" },
    ]);
    // Nested conditions may start together, and the outer one must come first.
    for (const { at, text } of insertions.sort((a, b) => a.at - b.at).reverse())
      code = code.slice(0, at) + text + code.slice(at);
    writeFileSync(path, code);
  }
}
