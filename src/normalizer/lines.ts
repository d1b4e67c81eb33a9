import type { CallSettings } from "./call-options.js";
import type { Analysis } from "./edit.js";
import { RunOn, runsOnFrom } from "./run-on.js";
import type { Splice } from "./splice.js";

export interface Batches {
  normalizeBatch(texts: readonly string[]): Promise<string[]>;
  analyzeBatch(texts: readonly string[]): Promise<Analysis[]>;
  /** A short cut for whole lines with their ends, which may decline them. */
  normalizeBlock?(block: string): Promise<string> | undefined;
}

/** A line's analysis, less all that starts before `spared`. */
function sparing(line: string, spared: number, { edits: all, suggestions, ...rest }: Analysis): Analysis {
  const isFree = ({ start }: { start: number }): boolean => start >= spared;
  const edits = all.filter(isFree);
  const pieces = edits.map((edit, at) => line.slice(edits[at - 1]?.end ?? 0, edit.start) + edit.replacement);
  const text = pieces.join("") + line.slice(edits.at(-1)?.end ?? 0);
  return { ...rest, text, edits, ...(suggestions && { suggestions: suggestions.filter(isFree) }) };
}

/** Takes a file's lines a batch at a time, in order. No line waits for the next, so a pipe gets each answer. */
class Lines implements Batches {
  private readonly runOn = new RunOn(true);

  constructor(
    private readonly batches: Batches,
    private readonly splice?: Splice,
  ) {}

  normalizeBlock(block: string): Promise<string> | undefined {
    if (!this.splice || !this.runOn.isAtRest || runsOnFrom(block)) return undefined;
    return this.splice(block, (lines) => new Lines(this.batches).normalizeBatch(lines));
  }

  async normalizeBatch(lines: readonly string[]): Promise<string[]> {
    const cuts = this.cutsIn(lines);
    const [texts, analyses] = await Promise.all([
      this.batches.normalizeBatch(lines),
      this.batches.analyzeBatch(cuts.map(({ at }) => lines[at])),
    ]);
    cuts.forEach(({ at, spared }, index) => {
      texts[at] = sparing(lines[at], spared, analyses[index]).text;
    });
    return texts;
  }

  async analyzeBatch(lines: readonly string[]): Promise<Analysis[]> {
    const cuts = this.cutsIn(lines);
    const analyses = await this.batches.analyzeBatch(lines);
    for (const { at, spared } of cuts) analyses[at] = sparing(lines[at], spared, analyses[at]);
    return analyses;
  }

  private cutsIn(lines: readonly string[]): { at: number; spared: number }[] {
    const cuts = [];
    for (let at = 0; at < lines.length; at++) {
      const spared = this.runOn.sparedOf(lines[at]);
      if (spared > 0) cuts.push({ at, spared });
    }
    return cuts;
  }
}

/** The batches for one file or stream. A document of markup comes whole. */
export function batchesOfFile(batches: Batches, { format }: CallSettings, splice?: Splice): Batches {
  return format === "text" ? new Lines(batches, splice) : batches;
}
