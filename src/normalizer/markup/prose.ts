/** What stands in the prose for code or a picture: the tokenizer reads it as code, and a word that touches it as whole. */
const OPAQUE = "``x``";

/** Writes a replacement so that the format reads it as text. */
export type Escape = (text: string) => string;

/** A start and an end in a document. */
export type Span = readonly [number, number];

/** The same characters as spans that are in order and apart. */
export function merged(spans: readonly Span[]): Span[] {
  const apart: [number, number][] = [];
  for (const [from, to] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = apart.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else apart.push([from, to]);
  }
  return apart;
}

/** What a reader sees of a document, and which stretches of that are the document's own characters. */
export class Prose {
  text = "";
  /** For each copied stretch: its start and end in the text, and its start in the document. */
  private readonly copies: number[] = [];
  private readonly escapes: Escape[] = [];
  private passed = 0;

  private readonly kept: Span[];
  private nextKept = 0;
  private opaqueEnd = -1;

  /** The `kept` spans are read as code. `restore` turns an offset in `document` into one in the caller's own. */
  constructor(
    readonly document: string,
    kept: readonly Span[] = [],
    private readonly restore = (offset: number): number => offset,
  ) {
    this.kept = merged(kept);
  }

  /** Adds a stretch of the document, which may be edited where it is not kept. Stretches come in order. */
  copy(from: number, to: number, escaped: Escape): void {
    let done = from;
    for (; done < to && this.kept[this.nextKept]?.[0] < to; this.nextKept++) {
      const [start, end] = this.kept[this.nextKept];
      if (end <= done) continue;
      this.copyWhole(done, start, escaped);
      this.showOpaque();
      if (end > to) return;
      done = end;
    }
    this.copyWhole(done, to, escaped);
  }

  private copyWhole(from: number, to: number, escaped: Escape): void {
    if (to <= from) return;
    const { copies, text } = this;
    const last = copies.length - 3;
    const continues =
      last >= 0 && copies[last + 1] === text.length && copies[last + 2] + text.length - copies[last] === from;
    if (continues) copies[last + 1] += to - from;
    else {
      copies.push(text.length, text.length + to - from, from);
      this.escapes.push(escaped);
    }
    this.text += this.document.slice(from, to);
  }

  /** Adds context that is never edited. */
  show(text: string): void {
    this.text += text;
  }

  showOpaque(): void {
    if (this.text.length !== this.opaqueEnd) this.show(OPAQUE);
    this.opaqueEnd = this.text.length;
  }

  /** Where a span of the text starts in the document, unless markup cuts it. Quick if each is near the last. */
  locate(start: number, end: number): number | undefined {
    const { copies } = this;
    while (this.passed < copies.length && copies[this.passed + 1] <= start) this.passed += 3;
    while (this.passed > 0 && copies[this.passed - 2] > start) this.passed -= 3;
    const at = this.passed;
    if (!(copies[at] <= start && end <= copies[at + 1])) return undefined;
    const from = copies[at + 2] + start - copies[at];
    const restored = this.restore(from);
    return this.restore(from + end - start) - restored === end - start ? restored : undefined;
  }

  /** A replacement as it must be written in the span last located. */
  escaped(replacement: string): string {
    return this.escapes[this.passed / 3](replacement);
  }
}
