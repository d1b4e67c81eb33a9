import fc from "fast-check";
import { expect, it, test } from "vitest";
import { buildPlayground } from "../../playground/build.mjs";
import { MENU } from "../../playground/menu.mjs";
import { loadNormalizer } from "../../src/index.js";
import { inEachBrowser } from "../support/browser.js";
import { longhand } from "../support/processes.js";
import { scratch } from "../support/scratch.js";
import { Player } from "./player.js";
import { host } from "./site.js";

const file = scratch();
await buildPlayground(file("site"));
const site = await host(file("site"));

test.each(MENU)("the model of $label mends its example", async ({ model, domain, example, mended }) => {
  const normalizer = await loadNormalizer({ model, domain });
  expect(normalizer.normalize(example)).toBe(mended);
  normalizer.close();
});

test.fails.each([
  [undefined, "Idk if ur free tmrw", "I don't know if you're free tomorrow"],
  [
    "maintenance",
    "Insp eng mtg brkt for crks and chk the oil lvl.",
    "Inspect engine mounting bracket for cracks and check the oil level.",
  ],
])("the default model, with the pack %s, mends %j", async (domain, example, mended) => {
  const normalizer = await loadNormalizer({ model: MENU[0].model, domain });
  expect(normalizer.normalize(example)).toBe(mended);
});

/** Lines whose edits depend on their capitals, their apostrophes, the lines above, or a far part of themselves. */
function variedText(lines: number): string {
  const line = fc.constantFrom(
    ...MENU.flatMap(({ example }) => example.split("\n")),
    "THX, IDK IF U CAN COME",
    "idk what she’s doing tmrw 😀",
    "",
    "```",
    "  thx = pls(u)",
    "a word that is hyphen-",
    "u at the end, *pls* &amp; [b]thx[/b]",
    "> c u to morrow at https://example.com/u\t¿qué?",
  );
  const long = `it’s long. ${"idk if i dont see u to morrow and ".repeat(400)}`;
  const sample = fc.sample(line, { seed: 1, numRuns: lines });
  return [...sample.slice(0, 40), long, ...sample.slice(40)].join("\n");
}

inEachBrowser("the playground's own models", Player, (you) => {
  it("mend the example of each entry of the menu", async () => {
    await you.open(site.url);
    await you.page.focus("#model");
    for (const { label, mended } of MENU) {
      await you.sees("#model-status").toContain(`Running “${label}”`);
      expect(await you.result()).toBe(mended);
      await you.press("ArrowDown");
    }
  });

  it.each([400, 2100])("give the command's output for %i varied lines, shown and copied", async (lines) => {
    const text = variedText(lines);
    const { stdout } = longhand([file("varied.txt", text), "--model", MENU[0].model]);
    await you.open(site.url);
    await you.paste(text);
    await you.sees("#summary").toMatch(/changes$/);
    const isUsable = (id: string) => you.page.$eval(id, ({ ariaDisabled }) => ariaDisabled === "false");
    while (await isUsable("#previous")) await you.click("#previous");
    let shown = await you.result();
    while (await isUsable("#next")) {
      await you.click("#next");
      shown += await you.result();
    }
    expect(shown).toBe(stdout);
    await you.click("#copy");
    await you.sees("#copied").toBe("Copied.");
    expect(await you.clipboard()).toBe(stdout);
  });
});
