import type { Tokenizer } from "htmlparser2";
import { host } from "../../host.js";
import { STEP_LENGTH, type Steps } from "../steps.js";
import { Prose } from "./prose.js";

const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** Elements that hold no prose. */
const VERBATIM = names(`code iframe kbd listing math noembed noframes plaintext pre samp script style svg
  textarea tt var xmp`);
/** Of those, the ones that "/>" closes. */
const FOREIGN = names("math svg");
const OBJECTS = names("audio canvas embed img input object video");
/** Elements that break the line. A browser lays out all others, unknown ones too, within it. */
const BREAKING =
  names(`address article aside blockquote body br button caption center dd details dialog div dl
  dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li main menu nav
  noscript ol optgroup option p pre rp rt search section select summary table tbody td template tfoot th thead
  title tr ul`);

const ignore = (): void => {};

const escapeHtml = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Adds the text of a document's HTML to its prose. Markdown feeds it many stretches, and elements span them. */
export class HtmlReader {
  private readonly tokenizer: Tokenizer;
  /** The outermost open element that holds no prose, and how many of that name are open. */
  private verbatim = "";
  private depth = 0;
  private tag = "";
  private fed = 0;
  /** Where the stretch being read starts, and what turns the tokenizer's offsets into the document's. */
  private from = 0;
  private ahead = 0;

  constructor(private readonly prose: Prose) {
    this.tokenizer = new (host().library("htmlparser2").Tokenizer)(
      {},
      {
        ontext: (start, end) => this.text(Math.max(this.from, start + this.ahead), end + this.ahead),
        ontextentity: (codePoint) => this.inProse && prose.show(String.fromCodePoint(codePoint)),
        onopentagname: (start, end) => this.open(this.nameAt(start, end)),
        onclosetag: (start, end) => this.close(this.nameAt(start, end)),
        onselfclosingtag: () => FOREIGN.has(this.tag) && this.close(this.tag),
        onattribdata: ignore,
        onattribend: ignore,
        onattribentity: ignore,
        onattribname: ignore,
        oncdata: ignore,
        oncomment: ignore,
        ondeclaration: ignore,
        onend: ignore,
        onopentagend: ignore,
        onprocessinginstruction: ignore,
      },
    );
  }

  get inProse(): boolean {
    return this.depth === 0;
  }

  *read(from: number, to: number): Steps<void> {
    this.from = from;
    this.ahead = from - this.fed;
    this.fed += to - from;
    for (let start = from; start < to; start += STEP_LENGTH) {
      if (start > from) yield;
      this.tokenizer.write(this.prose.document.slice(start, Math.min(to, start + STEP_LENGTH)));
    }
  }

  end(): void {
    this.tokenizer.end();
  }

  private nameAt(start: number, end: number): string {
    return this.prose.document.slice(start + this.ahead, end + this.ahead).toLowerCase();
  }

  /** A line end in HTML is a space between words, and no edit may take it away. A hyphen before it cuts a word. */
  private text(from: number, to: number): void {
    if (!this.inProse) return;
    let copied = from;
    for (const { index } of this.prose.document.slice(from, to).matchAll(/[\r\n]/g)) {
      this.prose.copy(copied, from + index, escapeHtml);
      this.prose.show(this.prose.document[from + index - 1] === "-" ? "\n" : " ");
      copied = from + index + 1;
    }
    this.prose.copy(copied, to, escapeHtml);
  }

  private open(name: string): void {
    this.tag = name;
    if (this.inProse) {
      if (BREAKING.has(name)) this.prose.show("\n");
      else if (VERBATIM.has(name) || OBJECTS.has(name)) this.prose.showOpaque();
      this.verbatim = VERBATIM.has(name) ? name : "";
    }
    if (name === this.verbatim) this.depth++;
  }

  private close(name: string): void {
    if (!this.inProse && name === this.verbatim) this.depth--;
    if (this.inProse && BREAKING.has(name)) this.prose.show("\n");
  }
}

export function* readHtml(document: string): Steps<Prose> {
  const prose = new Prose(document);
  const reader = new HtmlReader(prose);
  yield* reader.read(0, document.length);
  reader.end();
  return prose;
}
