import { addTo, type DomainText, type Term, usesOf } from "./domain-text.js";
import type { General } from "./general.js";
import { hasDigit, isPlainWord } from "./word-forms.js";

/** An unlisted word is fit to be written out only if it is this long, and the corpus has it this often. */
const JARGON = { length: 6, uses: 3 };
/** Shorthand may stand for shorthand, and that for more, but a circle of them must end. */
const LONGEST_CHAIN = 4;

/** The domain's text as far as its shorthand is understood. */
export class Understanding {
  /** For each meaning, the words and phrases that have it. */
  readonly spellings = new Map<string, Term[]>();
  private readonly written = new Map<string, string>();

  constructor(
    readonly domain: DomainText,
    readonly general: General,
    /** What forms stand for. One that is its own meaning is known to be a word. */
    readonly meanings: ReadonlyMap<string, string>,
    /** The round since which each form has had its meaning, unless that was given. */
    private readonly since: ReadonlyMap<string, number> = new Map(),
  ) {
    for (const terms of [domain.words, domain.phrases]) {
      for (const term of terms.values())
        if (usesOf(term) > 0 && !hasDigit(term.key)) addTo(this.spellings, this.meaningOf(term.key), term);
    }
  }

  /** A word or phrase with its shorthand written out. Words that the domain mostly writes as one are closed up. */
  meaningOf(spelling: string): string {
    let meaning = this.written.get(spelling);
    if (meaning === undefined) {
      meaning = this.writeOut(spelling);
      this.written.set(spelling, meaning);
    }
    return meaning;
  }

  private writeOut(spelling: string): string {
    const { domain, general, meanings } = this;
    let meaning = spelling;
    for (let step = 0, last = ""; step < LONGEST_CHAIN && meaning !== last; step++) {
      last = meaning;
      meaning = meanings.get(meaning) ?? meaning.replace(/\S+/g, (word) => meanings.get(word) ?? word);
    }
    const closed = meaning.replaceAll(" ", "");
    return closed !== meaning && domain.uses(closed) > domain.uses(spelling) && general.has(closed)
      ? closed
      : meaning;
  }

  /** Whether every word of a target is fit to be written out, and none is shorthand itself. */
  isSpeltOut(target: string): boolean {
    const { domain, general, meanings } = this;
    return target.split(" ").every((word) => {
      if (meanings.has(word)) return meanings.get(word) === word;
      if (general.has(word)) return true;
      const term = domain.words.get(word);
      if (!term || !isPlainWord(word)) return false;
      return (
        term.cleanPlaces.length > 0 || (word.length >= JARGON.length && term.places.length >= JARGON.uses)
      );
    });
  }

  /** Whether a term's meaning cannot rest on the form's: two wrong guesses must not vouch for each other. */
  isIndependent(term: string, form: string): boolean {
    const round = this.since.get(form) ?? Number.POSITIVE_INFINITY;
    return term.split(" ").every((word) => word !== form && (this.since.get(word) ?? 0) <= round);
  }

  /** The terms that mean `target`, and are evidence that `form` does. */
  witnesses(target: string, form: string): Term[] {
    const terms = this.spellings.get(target) ?? [];
    return terms.filter(({ key }) => this.isIndependent(key, form));
  }
}
