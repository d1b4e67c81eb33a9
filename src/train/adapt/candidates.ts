import type { Language } from "../../text/language.js";
import { addTo, type DomainText, hasDigit, LEAST_JARGON_USES, type Term } from "./domain-text.js";
import type { GeneralKnowledge } from "./shorthand.js";
import { isPlainWord, letterMask, omittedLetters, piecesOf, typoCount } from "./word-forms.js";

/**
 * How a word can come from a longer or better one.
 * - `truncation`: the first letters, "cust".
 * - `skeleton`: letters left out, "acct".
 * - `typo`: one or two slips.
 * - `initials`: "eta".
 * - `pieces`: each piece starts a word, "c/back".
 * - `contraction`: the pieces make one word, "w/house".
 * - `variant`: another way to punctuate shorthand that is already understood, "na" beside "n/a".
 * - `inflection`: understood shorthand with an ending, "accts".
 * - `joined`: a phrase without its space.
 */
export type Form =
  | "truncation"
  | "skeleton"
  | "typo"
  | "initials"
  | "pieces"
  | "contraction"
  | "variant"
  | "inflection"
  | "joined";

export interface Candidate {
  form: Form;
  /** What the word was matched with, which may itself be shorthand. */
  spelling: string;
  /** The spelling's uses in the domain, if it has any. */
  term: Term | undefined;
  /** The spelling with its own shorthand written out. */
  target: string;
}

interface Entry extends Omit<Candidate, "form"> {
  mask: number;
}

/** A word that the domain never spells out is proposed only if it is this common in general. */
const LEAST_GENERAL_COUNT = 20;
const MOST_PER_FORM = 12;
const SHORTEST_WITH_TYPO = 3;
const SHORTEST_WITH_TWO_TYPOS = 6;

/** Finds what a word could stand for, given the shorthand that is understood so far. */
export class Candidates {
  /** Each list is by falling frequency, the domain's own words first. */
  private readonly wordsByInitial = new Map<string, Entry[]>();
  private readonly phrasesByInitials = new Map<string, Entry[]>();
  private readonly shorthandByLetters = new Map<string, Entry[]>();
  private readonly targetUses = new Map<string, number>();

  constructor(
    private readonly domain: DomainText,
    private readonly general: GeneralKnowledge,
    private readonly language: Language,
    private readonly understood: ReadonlyMap<string, string>,
  ) {
    const terms = [...domain.words.values(), ...domain.phrases.values()];
    for (const term of terms.sort((a, b) => b.places.length - a.places.length)) {
      if (term.places.length > 0 && !hasDigit(term.key)) this.addTerm(term);
    }
    const absent = [...general.listedWords()]
      .filter((word) => general.count(word) >= LEAST_GENERAL_COUNT && domain.uses(word) === 0)
      .sort((a, b) => general.count(b) - general.count(a));
    for (const word of absent.filter(isPlainWord)) addTo(this.wordsByInitial, word[0], this.entry(word));
  }

  /** How often the domain means this, however it is spelt. */
  usesOf(target: string): number {
    return this.targetUses.get(target) ?? 0;
  }

  of(word: string): Candidate[] {
    const found = new Map<Form, Candidate[]>();
    for (const [form, { spelling, term, target }] of this.matches(word)) {
      if (spelling === word || target === word || (found.get(form)?.length ?? 0) >= MOST_PER_FORM) continue;
      addTo(found, form, { form, spelling, term, target });
    }
    return [...found.values()].flat();
  }

  private entry(spelling: string, term?: Term): Entry {
    const words = spelling.split(" ").map((word) => this.understood.get(word) ?? word);
    const closed = words.join("");
    const isClosed = this.domain.uses(closed) > this.domain.uses(spelling) && this.general.isListed(closed);
    return { spelling, term, target: isClosed ? closed : words.join(" "), mask: letterMask(spelling) };
  }

  private addTerm(term: Term): void {
    const { key, places } = term;
    const entry = this.entry(key, term);
    const words = entry.target.split(" ");
    const isShorthand = term.tokens === 1 && entry.target !== key;
    this.targetUses.set(entry.target, this.usesOf(entry.target) + places.length);
    if (isShorthand) addTo(this.shorthandByLetters, piecesOf(key).join(""), entry);
    if (words.length > 1 && words.every((word) => this.isWord(word))) {
      addTo(this.phrasesByInitials, words.map((word) => word[0]).join(""), entry);
    }
    if (term.tokens === 1 && words.length === 1 && (isShorthand ? isPlainWord(key) : this.isWord(key))) {
      addTo(this.wordsByInitial, key[0], entry);
    }
  }

  /** Whether the word is fit to be written out: listed, or else frequent and not too short. */
  private isWord(word: string): boolean {
    if (word.length < 2 || !isPlainWord(word)) return false;
    return this.general.isListed(word) || (word.length > 3 && this.domain.uses(word) >= LEAST_JARGON_USES);
  }

  /** The words that start as `letters` does and may hold all of them, or all but one. */
  private wordsHolding(letters: string, lacking: 0 | 1 = 0): Entry[] {
    const wanted = letterMask(letters);
    return (this.wordsByInitial.get(letters[0]) ?? []).filter(
      ({ mask }) => (lacking ? withoutLowest(wanted & ~mask) : wanted & ~mask) === 0,
    );
  }

  private *matches(word: string): Iterable<[Form, Entry]> {
    if (this.general.isListed(word)) {
      for (const entry of this.wordsHolding(word)) {
        if (entry.spelling.startsWith(word)) yield ["truncation", entry];
      }
      return;
    }
    const pieces = piecesOf(word);
    for (const entry of this.shorthandByLetters.get(pieces.join("")) ?? []) yield ["variant", entry];
    yield* this.inflectionMatches(word);
    if (isPlainWord(word)) yield* this.plainMatches(word);
    else if (pieces.length > 1) yield* this.pieceMatches(pieces);
  }

  private *inflectionMatches(word: string): Iterable<[Form, Entry]> {
    for (const ending of this.language.inflections.filter((each) => word.endsWith(each))) {
      const stem = this.domain.words.get(word.slice(0, -ending.length).replace(/'$/, ""));
      if (!stem || !this.understood.has(stem.key)) continue;
      const entry = this.entry(stem.key, stem);
      const target = entry.target + ending;
      if (!ending.includes("'") && this.general.isListed(target)) yield ["inflection", { ...entry, target }];
    }
  }

  private *plainMatches(word: string): Iterable<[Form, Entry]> {
    const mask = letterMask(word);
    const typos = word.length >= SHORTEST_WITH_TWO_TYPOS ? 2 : word.length >= SHORTEST_WITH_TYPO ? 1 : 0;
    for (const entry of this.wordsHolding(word, typos > 0 ? 1 : 0)) {
      const { spelling } = entry;
      const foreign = mask & ~entry.mask;
      if (foreign === 0 && spelling.startsWith(word)) yield ["truncation", entry];
      else if (foreign === 0 && omittedLetters(word, spelling)) yield ["skeleton", entry];
      else if (
        withoutLowest(withoutLowest(entry.mask & ~mask)) === 0 &&
        typoCount(word, spelling, typos) <= typos
      ) {
        yield ["typo", entry];
      }
    }
    for (const entry of this.phrasesByInitials.get(word) ?? []) yield ["initials", entry];
    for (let cut = 2; cut < word.length - 1; cut++) {
      const phrase = this.domain.phrases.get(`${word.slice(0, cut)} ${word.slice(cut)}`);
      if (phrase) yield ["joined", this.entry(phrase.key, phrase)];
    }
  }

  private *pieceMatches(written: readonly string[]): Iterable<[Form, Entry]> {
    const pieces = written.map((piece) => (piece === "&" ? (this.understood.get(piece) ?? piece) : piece));
    if (!pieces.every(isPlainWord) || pieces.every((piece) => piece.length > 3)) return;
    for (const entry of this.phrasesByInitials.get(pieces.map((piece) => piece[0]).join("")) ?? []) {
      const words = entry.target.split(" ");
      const fits = pieces.every((piece, index) => words[index].startsWith(piece));
      if (fits && words.join() !== pieces.join()) yield ["pieces", entry];
    }
    if (pieces.length !== 2) return;
    const [head, tail] = pieces;
    for (const entry of this.wordsHolding(head + tail)) {
      const { spelling } = entry;
      if (spelling.startsWith(head) && spelling.includes(tail, head.length + 1)) yield ["contraction", entry];
    }
  }
}

function withoutLowest(bits: number): number {
  return bits & (bits - 1);
}
