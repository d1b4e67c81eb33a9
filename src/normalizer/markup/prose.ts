/** What stands in the prose for code or a picture: the tokenizer reads it as code, and a word that touches it as whole. */
const OPAQUE = "``x``";

/** Writes a replacement so that the format reads it as text. */
export type Escape = (text: string) => string;

/** What a reader sees of a document, and which stretches of that are the document's own characters. */
export class Prose {
  text = "";
  /** For each copied stretch: its start and end in the text, and its start in the document. */
  private readonly copies: number[] = [];
  private readonly escapes: Escape[] = [];
  private passed = 0;

  constructor(readonly document: string) {}

  /** Adds a stretch of the document, which may be edited. */
  copy(from: number, to: number, escaped: Escape): void {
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
    this.show(OPAQUE);
  }

  /** Where a span of the text starts in the document, unless markup cuts it. Quick if each is near the last. */
  locate(start: number, end: number): number | undefined {
    const { copies } = this;
    while (this.passed < copies.length && copies[this.passed + 1] <= start) this.passed += 3;
    while (this.passed > 0 && copies[this.passed - 2] > start) this.passed -= 3;
    const at = this.passed;
    return copies[at] <= start && end <= copies[at + 1] ? copies[at + 2] + start - copies[at] : undefined;
  }

  /** A replacement as it must be written in the span last located. */
  escaped(replacement: string): string {
    return this.escapes[this.passed / 3](replacement);
  }
}
