import type { Parser } from "htmlparser2";
import { LonghandError } from "../../errors.js";
import { host } from "../../host.js";
import { STEP_LENGTH, type Steps } from "../steps.js";
import { fencedSpans, TEMPLATE_FENCES } from "./embedded-code.js";
import { merged, Prose } from "./prose.js";

const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** Elements that hold no prose. */
const VERBATIM = names(`code iframe kbd listing math noembed noframes plaintext pre samp script style svg
  textarea tt var xmp`);
const FOREIGN = names("math svg");
const OBJECTS = names("audio canvas embed img input object video");
/** Elements that break the line. A browser lays out all others, unknown ones too, within it. */
const BREAKING =
  names(`address article aside blockquote body br button caption center dd details dialog div dl
  dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li main menu nav
  noscript ol optgroup option p pre rp rt search section select summary table tbody td template tfoot th thead
  title tr ul`);

/** The parser's time for a tag grows with the number of open elements. */
const MAX_DEPTH = 5000;

/** A form sends the text of an option that has no value. */
export const holdsProse = (name: string, hasValue: boolean): boolean =>
  !VERBATIM.has(name) && (name !== "option" || hasValue);

const escapeHtml = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Adds the text of a document's HTML to its prose. The HTML may come in stretches, with gaps between them. */
export class HtmlReader {
  private readonly parser: Parser;
  /** How many elements are open, and how many of those lie around the outermost one that holds no prose. */
  private depth = 0;
  private proseDepth = Infinity;
  private inForeign = false;
  private fed = 0;
  /** Where the stretch being read starts, and what turns the parser's offsets into the document's. */
  private from = 0;
  private ahead = 0;

  constructor(private readonly prose: Prose) {
    const parser = new (host().library("htmlparser2").Parser)(
      {
        onopentag: (name, attributes) => this.open(name, "value" in attributes),
        onclosetag: (name) => this.close(name),
      },
      // In XHTML, "/>" closes any element.
      { recognizeSelfClosing: /^\uFEFF?<\?xml\s/.test(prose.document) },
    );
    // A handler is given text and entities alike, and no sure offsets. These two get them from the tokenizer.
    const [ontext, ontextentity] = [parser.ontext.bind(parser), parser.ontextentity.bind(parser)];
    parser.ontext = (start, end) => {
      this.text(Math.max(this.from, start + this.ahead), end + this.ahead);
      ontext(start, end);
    };
    parser.ontextentity = (codePoint, end) => {
      if (this.inProse) prose.show(String.fromCodePoint(codePoint));
      ontextentity(codePoint, end);
    };
    // By itself the parser leaves a picture's <title/> open, and reads the shapes after it as nested HTML.
    const isInForeignContext = parser.isInForeignContext.bind(parser);
    parser.isInForeignContext = () => (!this.inProse && this.inForeign) || isInForeignContext();
    this.parser = parser;
  }

  get inProse(): boolean {
    return this.depth <= this.proseDepth;
  }

  *read(from: number, to: number): Steps<void> {
    this.from = from;
    this.ahead = from - this.fed;
    this.fed += to - from;
    for (let start = from; start < to; start += STEP_LENGTH) {
      if (start > from) yield;
      this.parser.write(this.prose.document.slice(start, Math.min(to, start + STEP_LENGTH)));
    }
  }

  /** Closes all that is open. What is read next is a document of its own. */
  end(): void {
    this.parser.end();
    this.parser.reset();
    [this.depth, this.proseDepth, this.fed] = [0, Infinity, 0];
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

  private open(name: string, hasValue: boolean): void {
    if (this.inProse) {
      const isProse = holdsProse(name, hasValue);
      if (BREAKING.has(name)) this.prose.show("\n");
      else if (!isProse || OBJECTS.has(name)) this.prose.showOpaque();
      if (!isProse) this.proseDepth = this.depth;
      this.inForeign = FOREIGN.has(name);
    }
    if (++this.depth > MAX_DEPTH)
      throw new LonghandError("LIMIT", `the HTML is nested deeper than the limit of ${MAX_DEPTH}`);
  }

  private close(name: string): void {
    if (--this.depth <= this.proseDepth) this.proseDepth = Infinity;
    if (this.inProse && BREAKING.has(name)) this.prose.show("\n");
  }
}

export function* readHtml(document: string): Steps<Prose> {
  const prose = new Prose(document);
  const reader = new HtmlReader(prose);
  let done = 0;
  // A server takes these out before a browser sees the page, so the parser is not shown them either.
  for (const [from, to] of merged([...fencedSpans(TEMPLATE_FENCES, document)])) {
    yield* reader.read(done, from);
    if (reader.inProse) prose.showOpaque();
    done = to;
  }
  yield* reader.read(done, document.length);
  reader.end();
  return prose;
}
