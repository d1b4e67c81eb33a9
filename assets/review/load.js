// Merging a file, such as a colleague's, into the page's answers.

import { ask } from "./dialog.js";
import { element, say } from "./dom.js";
import { isSame } from "./notation.js";
import { readOverridesFile } from "./overrides-file.js";
import { counted, describe, number } from "./wording.js";

const [AS_TICKED, ALL] = ["Load as ticked", "Take all from the file"];

/** The words of `conflicts` whose present answers are to stay, or undefined if the user cancels. */
async function settle(name, conflicts, answers, loaded) {
  const rows = conflicts.map((word, index) => {
    const option = (whose, answer, checked) =>
      element(
        "label",
        {},
        element("input", { type: "radio", name: `conflict-${index}`, checked }),
        `${whose}: ${describe(word, answer)}`,
      );
    const options = [option("Yours", answers.of(word), true), option("The file's", loaded.get(word), false)];
    return element("fieldset", {}, element("legend", {}, word), ...options);
  });
  const title = `${name} differs from you on ${counted(conflicts.length, "answer")}`;
  const choice = await ask(title, [element("div", { className: "conflicts" }, ...rows)], [AS_TICKED, ALL]);
  if (!choice) return undefined;
  return choice === ALL ? [] : conflicts.filter((_, index) => rows[index].querySelector("input").checked);
}

async function merge(file, answers, isCaseless) {
  const { loaded, warnings } = await readOverridesFile(file, isCaseless);
  const differing = [...loaded.keys()].filter((word) => !isSame(answers.of(word), loaded.get(word)));
  const conflicts = differing.filter((word) => answers.isNamed(word));
  const kept = conflicts.length > 0 ? await settle(file.name, conflicts, answers, loaded) : [];
  if (!kept) return `Nothing was loaded from ${file.name}.`;
  for (const word of kept) loaded.delete(word);
  answers.load(loaded);
  const replaced = conflicts.length - kept.length;
  return [
    `Loaded ${counted(loaded.size, "answer")} from ${file.name}.`,
    conflicts.length > 0 &&
      `Where you differed, ${number(kept.length)} of yours stayed and ${number(replaced)} changed.`,
    answers.unsaved > 0 && "No file holds the merged answers until you download them.",
    ...warnings.map((warning) => `Note: ${warning}.`),
  ]
    .filter(Boolean)
    .join(" ");
}

export async function loadFile(file, answers, isCaseless) {
  try {
    say(await merge(file, answers, isCaseless));
  } catch (error) {
    say(`Nothing was loaded from ${file.name}: ${error.message}.`);
  }
}
