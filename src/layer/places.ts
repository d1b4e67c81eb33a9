import type { Passage } from "../candidates/passage.js";
import { Fact, Listing } from "../model/facts.js";
import type { Lexicon } from "../model/lexicon.js";
import { fold } from "../text/alphabet.js";
import { isWordLike, LetterCase, TokenClass } from "../text/token.js";
import { EntryFlag, type LayerTable, NO_ENTRY, NUMBER_MARK } from "./table.js";

/** A token, a form of several tokens, or a piece of one token. */
export interface Place {
  /** Its tokens. */
  first: number;
  end: number;
  /** Its offsets in the text. */
  from: number;
  to: number;
  /** The layer's entry for it, if it is to be read by that. */
  entry: number;
}

/** A longer number after letters makes a code of them: "pos2", but "pos2041". */
export const LONGEST_INDEX = 2;
/** A shorter piece beside a hyphen or an ampersand is a prefix or an initial: "re-seal", "at&t". */
export const SHORTEST_PIECE = 3;
/** These mark an address, a file's name or code, whose pieces are no words. */
export const CODE_JOINERS = "._\\=+*@:~^|";

const isDigit = (unit: string): boolean => unit >= "0" && unit <= "9";

/** Finds a layer's forms in a passage: whole, over several tokens, or within joined ones. */
export class Places {
  private places: Place[] = [];
  /** The token that is being cut, and its text in lower case. */
  private index = 0;
  private start = 0;
  private key = "";

  constructor(
    private readonly table: LayerTable,
    private readonly lexicon: Lexicon,
  ) {}

  /** They are in order, and cover every word. */
  of(passage: Passage): Place[] {
    this.places = [];
    for (let first = 0; first < passage.tokens.length; ) {
      const whole = this.longestAt(passage, first);
      if (this.isListed(whole.entry) || !this.cut(passage, first)) this.places.push(whole);
      first = whole.end;
    }
    return passage.tokens[0]?.case === LetterCase.Title ? this.withDots(passage) : this.places;
  }

  /** Where two or more, and most, of a line's forms have a dot, one that ends no sentence belongs to its form: "Cust. adv. of fee." */
  private withDots({ tokens, text }: Passage): Place[] {
    const forms = this.places.filter(
      ({ from, to, entry }) => this.table.isForm(entry) && !this.isOrdinary(fold(text.slice(from, to))),
    );
    const dotted = forms.filter(({ to, end }) => text[to] === "." && tokens[end]?.end === to + 1);
    if (dotted.length < 2 || 2 * dotted.length <= forms.length) return this.places;
    const dots = new Set<number>();
    for (const place of dotted) {
      const next = tokens[place.end + 1];
      if (!next || (isWordLike(next) && next.case === LetterCase.Title) || next.class === TokenClass.Stop)
        continue;
      dots.add(place.end++);
      place.to++;
    }
    return this.places.filter(({ first }) => !dots.has(first));
  }

  private isListed(entry: number): boolean {
    return this.table.isForm(entry) || this.table.has(entry, EntryFlag.Right);
  }

  private longestAt({ tokens, text, isPart }: Passage, first: number): Place {
    const { table } = this;
    const { start: from, end: to, key } = tokens[first];
    if (!isWordLike(tokens[first])) return { first, end: first + 1, from, to, entry: NO_ENTRY };
    let entry = table.texts.find(key);
    const isHyphenated = isPart[first] && text[from - 1] !== "/" && text[to] !== "/";
    const isRead = !isHyphenated || this.standsByHyphen(key, entry);
    let longest = { first, end: first + 1, from, to, entry: isRead ? entry : NO_ENTRY };
    for (let last = first + 1; last < tokens.length && table.has(entry, EntryFlag.Opens); last++) {
      entry = table.texts.find(fold(text.slice(from, tokens[last].end)));
      if (this.isListed(entry)) longest = { first, end: last + 1, from, to: tokens[last].end, entry };
    }
    return longest;
  }

  private isOrdinary(word: string): boolean {
    return this.lexicon.fact(this.lexicon.find(word), Fact.Listing) === Listing.Word;
  }

  /** Whether an entry holds for a word beside a hyphen, where "sub" and "re" are prefixes. */
  private standsByHyphen(word: string, entry: number): boolean {
    if (!this.table.isForm(entry)) return true;
    return word.length >= SHORTEST_PIECE && !this.isOrdinary(word);
  }

  /** Adds the pieces of a token, if any of them is a form. */
  private cut({ tokens, text, ids }: Passage, index: number): boolean {
    const { start, end, class: type, case: letterCase } = tokens[index];
    const isSigned = type === TokenClass.Code && text[end] === "#";
    if (!isWordLike(tokens[index]) && type !== TokenClass.Hashtag && !isSigned) return false;
    if (this.lexicon.fact(ids[index], Fact.Listing) !== Listing.None && isWordLike(tokens[index]))
      return false;
    // The sign of "acct#" is a token too, or opens one.
    if (this.places.length > 0 && this.places[this.places.length - 1].to > start) return false;
    const key = fold(text.slice(start, isSigned ? end + 1 : end));
    [this.index, this.start, this.key] = [index, start, key];
    const before = this.places.length;
    if (type !== TokenClass.Compound) this.addWord(0, key.length);
    else if (!this.addNumbered(0, key.length) && ![...CODE_JOINERS].some((joiner) => key.includes(joiner)))
      this.addJoined(letterCase !== LetterCase.Upper && key.indexOf("/") !== key.lastIndexOf("/"));
    if (this.places.slice(before).some(({ entry }) => this.table.isForm(entry))) return true;
    this.places.length = before;
    return false;
  }

  private add(from: number, to: number, entry: number): void {
    const { index, start } = this;
    this.places.push({ first: index, end: index + 1, from: start + from, to: start + to, entry });
  }

  private find(from: number, to: number): number {
    return this.table.texts.find(this.key.slice(from, to));
  }

  /** A word that may have a number against it, or be a form's possessive. */
  private addWord(from: number, to: number): void {
    const entry = this.find(from, to);
    const owner = this.key.slice(from, to).endsWith("'s") ? this.find(from, to - 2) : NO_ENTRY;
    if (this.isListed(entry)) this.add(from, to, entry);
    else if (this.table.isForm(owner) && to - 2 - from >= SHORTEST_PIECE) this.add(from, to - 2, owner);
    else if (!this.addNumbered(from, to)) this.add(from, to, entry);
  }

  /** "2wks" and "pos2". */
  private addNumbered(from: number, to: number): boolean {
    const { key, table } = this;
    let [after, before] = [from, to];
    while (after < to && isDigit(key[after])) after++;
    while (before > after && isDigit(key[before - 1])) before--;
    if (after === from ? before === to || to - before > LONGEST_INDEX : before < to) return false;
    const letters = key.slice(after, before);
    const entry = table.texts.find(after > from ? NUMBER_MARK + letters : letters + NUMBER_MARK);
    if (!table.isForm(entry)) return false;
    if (after > from) this.add(from, after, NO_ENTRY);
    this.add(after, before, entry);
    if (before < to) this.add(before, to, NO_ENTRY);
    return true;
  }

  /** The parts between hyphens. With a digit among them, they are a code: "INV-2041". */
  private addJoined(mayBePath: boolean): void {
    const { key } = this;
    if (key.includes("-") && /[0-9]/.test(key)) return;
    for (let from = 0, to = 0; from < key.length; from = to + 1) {
      for (to = from; to < key.length && key[to] !== "-"; ) to++;
      const [part, entry] = [key.slice(from, to), this.find(from, to)];
      if (this.isListed(entry)) this.add(from, to, this.standsByHyphen(part, entry) ? entry : NO_ENTRY);
      else this.addList(from, to, mayBePath);
    }
  }

  /** Words joined by slashes or ampersands. A lone letter makes one form of the whole, but for one such as "w/". */
  private addList(start: number, end: number, mayBePath: boolean): void {
    const { key, table } = this;
    const sign = end - start > 3 && key[start + 1] === "/" ? this.find(start, start + 2) : NO_ENTRY;
    if (table.isForm(sign)) {
      this.add(start, start + 2, sign);
      this.addWord(start + 2, end);
      return;
    }
    const before = this.places.length;
    for (let from = start, to = start; from < end; from = to + 1) {
      for (to = from; to < end && key[to] !== "/" && key[to] !== "&"; ) to++;
      const isAnded = (to < end && key[to] === "&") || (from > start && key[from - 1] === "&");
      const isTeamsOwn = table.has(this.find(from, to), EntryFlag.Own);
      if (to - from < (isAnded ? SHORTEST_PIECE : 2) || (mayBePath && isTeamsOwn)) {
        this.places.length = before;
        this.add(start, end, NO_ENTRY);
        return;
      }
      this.addWord(from, to);
      if (to < end && key[to] === "&") this.add(to, to + 1, this.find(to, to + 1));
    }
  }
}
