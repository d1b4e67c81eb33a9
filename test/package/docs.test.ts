import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { workOrders } from "../support/corpus.js";
import { BUILT_IN_MODEL, CHECKOUT, node } from "../support/processes.js";
import { scratch } from "../support/scratch.js";

const file = scratch();

// The files that the examples speak of.
symlinkSync(CHECKOUT, file("node_modules/longhand"));
file("notes.csv", `note\n${workOrders(2000).join("\n")}\n`);
file("messages.txt", "c u tmrw\n");
file("gold.norm", "thx\tthanks\n");
file("overrides.tsv", "cx\tcustomer\n");
file("care.lh", readFileSync(BUILT_IN_MODEL));

const pages = [...readdirSync(CHECKOUT), ...readdirSync(`${CHECKOUT}docs`).map((name) => `docs/${name}`)];
const examples = pages
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) =>
    Array.from(readFileSync(CHECKOUT + page, "utf8").matchAll(/^```js\n(.*?)^```/gms), ([, code], index) => ({
      name: `${page}, example ${index + 1}`,
      code,
    })),
  );

/** A line such as `expression; // "value"` claims that value, where the comment is a whole literal. */
function withAssertions(code: string): string {
  const claim = /^(?!const |let |import )(\S.*); +\/\/ ((?!.*\.\.\.)["[{].*["\]}]|[\d.]+)$/gm;
  return `import { deepStrictEqual } from "node:assert";\n${code.replace(claim, "deepStrictEqual($1, $2);")}`;
}

test.each(examples)("$name runs, and gives what it says", ({ code }) => {
  const { status, stderr } = node([file("example.mjs", withAssertions(code))], { cwd: file(".") });
  expect(status, stderr).toBe(0);
});
