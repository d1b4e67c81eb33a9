import { isWordLike, LetterCase, type Token, TokenClass } from "../../text/token.js";
import { tokenize } from "../../text/tokenizer.js";
import { cutLengths } from "./cut-cells.js";

/** An unlisted word is taken for the domain's jargon only from this many uses. */
export const LEAST_JARGON_USES = 3;

/** A word or a repeated phrase of the domain. */
export interface Term {
  /** Token keys joined by spaces. */
  key: string;
  tokens: number;
  /** Where each use starts in `DomainText.stream`. */
  places: number[];
}

export interface DomainWord extends Term {
  /** Uses at the very end of a cut cell. They may be fragments, so they are not among the places. */
  cutUses: number;
  /** Uses in the middle of a sentence in lower case, where a capital means something. */
  casedUses: number;
  /** Those of the cased uses that start with a capital, as a name does. */
  nameUses: number;
}

/** Stands between texts in the stream. */
export const EDGE = "<edge>";
const CODE = "<id>";
const LONGEST_PHRASE = 3;

export function hasDigit(key: string): boolean {
  return /\p{N}/u.test(key);
}

/** A corpus as one stream of token keys. Texts that differ only in ids and numbers count once. */
export class DomainText {
  readonly stream: string[] = [EDGE];
  readonly words = new Map<string, DomainWord>();
  /** Runs of two or three words that occur more than once. */
  readonly phrases = new Map<string, Term>();
  /** The number of word uses. */
  size = 0;

  constructor(texts: readonly string[]) {
    const distinct = new Set(texts);
    const cuts = cutLengths(distinct);
    const seen = new Set<string>();
    for (const text of distinct) {
      const tokens = tokenize(text.normalize("NFC"));
      const keys = tokens.map(({ key }) => (hasDigit(key) ? CODE : key));
      const pattern = keys.join(" ");
      const cut = cuts.has(text.length) && !/\s$/.test(text);
      if (seen.has(pattern)) continue;
      seen.add(pattern);
      this.add(tokens, keys, cut);
    }
    this.findPhrases();
  }

  uses(key: string): number {
    return (this.words.get(key) ?? this.phrases.get(key))?.places.length ?? 0;
  }

  private add(tokens: readonly Token[], keys: readonly string[], cut: boolean): void {
    const lower = tokens.filter((token) => isWordLike(token) && token.case === LetterCase.Lower).length;
    const isProse = 3 * lower > 2 * tokens.filter(isWordLike).length;
    tokens.forEach((token, index) => {
      if (isWordLike(token)) {
        const word = this.word(token.key);
        if (cut && index === tokens.length - 1) {
          word.cutUses++;
          return;
        }
        this.size++;
        word.places.push(this.stream.length);
        if (isProse && index > 0 && tokens[index - 1].class !== TokenClass.Stop) {
          word.casedUses++;
          if (token.case === LetterCase.Title) word.nameUses++;
        }
      }
      this.stream.push(keys[index]);
    });
    this.stream.push(EDGE);
  }

  private word(key: string): DomainWord {
    let word = this.words.get(key);
    if (!word) {
      word = { key, tokens: 1, places: [], cutUses: 0, casedUses: 0, nameUses: 0 };
      this.words.set(key, word);
    }
    return word;
  }

  /** Only a repeated term can start a longer repeated one, so phrases grow a word at a time. */
  private findPhrases(): void {
    let shorter: Term[] = [...this.words.values()].filter(({ key }) => !hasDigit(key));
    for (let tokens = 2; tokens <= LONGEST_PHRASE; tokens++) {
      shorter = shorter.flatMap((term) => this.extend(term));
      for (const phrase of shorter) this.phrases.set(phrase.key, phrase);
    }
  }

  private extend(term: Term): Term[] {
    const byNext = new Map<string, number[]>();
    for (const place of term.places) addTo(byNext, this.stream[place + term.tokens], place);
    return [...byNext]
      .filter(([next, places]) => places.length > 1 && this.words.has(next))
      .map(([next, places]) => ({ key: `${term.key} ${next}`, tokens: term.tokens + 1, places }));
  }
}

export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}
