/** A stream cannot wait to see whether a fence is ever closed, so a stray one must not spare all that follows. */
export const LONGEST_FENCE = 200;

const FENCE = /`{3,}/g;
const CUT_WORD = /[\p{L}\p{N}]\p{M}*[-\u00ad‐‑]$/u;
const HYPHENS = "-\u00ad‐‑";
/** Up to the first letter of a word's second half, in a quoted mail too. */
const SECOND_HALF = /^[ \t\u00a0>*_~]*[\p{L}\p{N}]/u;
export const LINE = /([^\r\n]*)(?:\r\n?|\n|$)/g;
const MAY_RUN_ON = /[-\u00ad‐‑]\s|```/;

/**
 * The two things that run on from one line into the next: a word hyphenated at the line's end, and fenced code.
 * The decoder knows of neither. They only withhold edits, and so do the same in a whole text as in a stream.
 */
export class RunOn {
  private isCut = false;
  private fencedLines = 0;

  /** Markup has its own ways to mark code. */
  constructor(private readonly readsFences: boolean) {}

  /** Whether nothing runs on into the next line, which is then read as a text's first would be. */
  get isAtRest(): boolean {
    return !this.isCut && this.fencedLines === 0;
  }

  /** Takes each line in turn. No edit of it may start before the offset returned. */
  sparedOf(line: string): number {
    const half = this.isCut ? (SECOND_HALF.exec(line)?.[0].length ?? 0) : 0;
    const trimmed = line.trimEnd();
    this.isCut = HYPHENS.includes(trimmed[trimmed.length - 1]) && CUT_WORD.test(trimmed.slice(-8));
    return this.readsFences ? Math.max(half, this.fencedOf(trimmed)) : half;
  }

  private fencedOf(line: string): number {
    const wasFenced = this.fencedLines > 0;
    if (wasFenced) this.fencedLines--;
    if (!line.includes("```")) return wasFenced ? line.length : 0;
    const fences = [...line.matchAll(FENCE)];
    const closer = wasFenced ? fences.shift() : undefined;
    const opener = fences.length % 2 === 1 ? fences[fences.length - 1] : undefined;
    // Between two words, backticks with no partner on their line open nothing.
    const opens =
      opener && (line[opener.index + opener[0].length] !== " " || line.search(/\S/) === opener.index);
    this.fencedLines = opens ? LONGEST_FENCE : 0;
    return closer?.index ?? 0;
  }
}

/** Whether a block of lines has a fence, or may end in half a word. */
export function runsOnFrom(block: string): boolean {
  const end = block.trimEnd().slice(-1);
  return block.includes("```") || (end !== "" && HYPHENS.includes(end));
}

/** 1 for each offset of a whole text at which no edit may start. It may be shorter than the text. */
export function sparedIn(text: string, readsFences: boolean): ArrayLike<number> {
  if (!(text.includes("\n") || text.includes("\r")) || !MAY_RUN_ON.test(text)) return [];
  const spared = new Uint8Array(text.length);
  const runOn = new RunOn(readsFences);
  for (const { 1: line, index } of text.matchAll(LINE)) spared.fill(1, index, index + runOn.sparedOf(line));
  return spared;
}
