import { Characters } from "../text/characters.js";
import { Pieces } from "../text/pieces.js";
import type { CallSettings } from "./call-options.js";
import type { Analysis } from "./edit.js";

export interface Batches {
  normalizeBatch(texts: readonly string[]): Promise<string[]>;
  analyzeBatch(texts: readonly string[]): Promise<Analysis[]>;
}

/** A quick test that every line which ends in a hyphen passes. */
const mayCutWord = (line: string): boolean => /[-\u00ad‐‑]/.test(line.trimEnd().slice(-1));

/** A line's analysis, less an edit to the second half of a word that the line before began. */
function sparingHalfWord(before: string, line: string, analysis: Analysis): Analysis {
  const [first] = analysis.edits;
  const pieces = new Pieces(new Characters(`${before}\n${line}`));
  if (!first || !pieces.continuesLine(before.length + 1 + first.start)) return analysis;
  const text = line.slice(0, first.end) + analysis.text.slice(first.start + first.replacement.length);
  return { ...analysis, text, edits: analysis.edits.slice(1) };
}

/** Takes a file's lines a batch at a time, in order. No line waits for the next, so a pipe gets each answer. */
class Lines implements Batches {
  private last = "";

  constructor(private readonly batches: Batches) {}

  async normalizeBatch(lines: readonly string[]): Promise<string[]> {
    const cuts = this.cutsIn(lines);
    const [texts, analyses] = await Promise.all([
      this.batches.normalizeBatch(lines),
      this.batches.analyzeBatch(cuts.map(({ at }) => lines[at])),
    ]);
    cuts.forEach(({ at, before }, index) => {
      texts[at] = sparingHalfWord(before, lines[at], analyses[index]).text;
    });
    return texts;
  }

  async analyzeBatch(lines: readonly string[]): Promise<Analysis[]> {
    const cuts = this.cutsIn(lines);
    const analyses = await this.batches.analyzeBatch(lines);
    for (const { at, before } of cuts) analyses[at] = sparingHalfWord(before, lines[at], analyses[at]);
    return analyses;
  }

  private cutsIn(lines: readonly string[]): { at: number; before: string }[] {
    const cuts = [];
    for (let at = 0; at < lines.length; at++) {
      if (mayCutWord(this.last)) cuts.push({ at, before: this.last });
      this.last = lines[at];
    }
    return cuts;
  }
}

/** The batches for one file or stream. A document of markup comes whole, and tokenizer 1 knows no half words. */
export function batchesOfFile(batches: Batches, { format, controls }: CallSettings): Batches {
  return format === "text" && controls.tokenizer > 1 ? new Lines(batches) : batches;
}
