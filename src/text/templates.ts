import { CharKind } from "./alphabet.js";
import type { Characters } from "./characters.js";

/** Code between these is shielded as template code is. */
const BBCODE = ["[code]", "[/code]"] as const;

function opensBraces(text: Characters, at: number): boolean {
  return text.has(at, "{") ? text.has(at + 1, "{%#") : text.has(at, "$#%") && text.has(at + 1, "{");
}

/** Whether template code starts here: "{{", "{%", "{#", "${", "#{", "%{", "<%", "<?=", "<?php" or "[code]". */
export function opensTemplate(text: Characters, at: number): boolean {
  if (text.has(at, "<")) return text.spells(at, "<%") || text.spells(at, "<?=") || text.spells(at, "<?php");
  return opensBraces(text, at) || text.spells(at, BBCODE[0]);
}

/** The end of the code that opens at `start`, which is the end of the line if nothing closes it before. */
export function templateEnd(text: Characters, start: number): number {
  const closer = text.has(start, "[") ? BBCODE[1] : text.has(start + 1, "%") ? "%>" : "?>";
  const hasBraces = opensBraces(text, start);
  let end = start;
  for (let depth = 0; end < text.text.length && text.kindAt(end) !== CharKind.LineBreak; end++) {
    if (!hasBraces) {
      if (text.spells(end, closer)) return end + closer.length;
    } else if (text.has(end, "{")) depth++;
    else if (text.has(end, "}") && --depth === 0) return end + 1;
  }
  return end;
}
