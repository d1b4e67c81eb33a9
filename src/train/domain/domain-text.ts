import { Passage } from "../../candidates/passage.js";
import { sentencesOf } from "../../candidates/sentence.js";
import type { Tables } from "../../candidates/tables.js";
import { fold } from "../../text/alphabet.js";
import { isWordLike } from "../../text/token.js";
import { cutLengths } from "./cut-cells.js";
import { hasDigit } from "./word-forms.js";

/** A word or a phrase of the domain. */
export interface Term {
  /** Token keys joined by spaces. */
  key: string;
  tokens: number;
  /** Where each use in the corpus starts in `DomainText.stream`, and each use in the clean text. */
  places: number[];
  cleanPlaces: number[];
}

export interface DomainWord extends Term {
  /** Its uses in the corpus with repeated texts and the ends of cut cells, which `places` leaves out. */
  count: number;
  /** Its uses whose capitals set it apart. */
  outstanding: number;
}

/** Stands between texts in the stream. */
export const EDGE = "<edge>";
const CODE = "<code>";
const LONGEST_PHRASE = 3;
/** In a shorter stream, even a pair of words that occurs once is a phrase. */
const SHORT_STREAM = 150_000;
/** One or two letters and a slash, before a word: "w/shop", "w/salt". */
const HEADED = /(?<![^\s,(])(\p{L}{1,2}\/)(\p{L}{2}[\p{L}/&-]*)?(?![^\s,.;:)])/gu;
const HYPHENATED = /\p{L}+(?:-\p{L}+)+/gu;
const LEAST_TAILS = 12;

/** A head that comes before many words, and also by itself, is a word that lost its space. */
function findLooseHeads(texts: Iterable<string>): Set<string> {
  const tails = new Map<string, Set<string>>();
  for (const text of texts) {
    for (const [, head, tail = ""] of text.toLowerCase().matchAll(HEADED))
      tails.set(head, (tails.get(head) ?? new Set<string>()).add(tail));
  }
  return new Set(
    [...tails].filter(([, each]) => each.has("") && each.size > LEAST_TAILS).map(([head]) => head),
  );
}

/**
 * A corpus and its clean text as one stream of the decoder's tokens. Texts that differ only in ids and numbers
 * count once.
 */
export class DomainText {
  readonly stream: string[] = [EDGE];
  readonly words = new Map<string, DomainWord>();
  readonly phrases = new Map<string, Term>();
  /** The distinct texts of the corpus and of the clean text, as they were read. */
  readonly texts: string[] = [];
  readonly cleanTexts: string[];
  /** Forms such as "w/salt", which were read as two words, with those. */
  readonly glued = new Map<string, [head: string, tail: string]>();
  /** The number of places in the corpus and in the clean text, and of all the corpus's words. */
  size = 0;
  cleanSize = 0;
  count = 0;
  /** How often each phrase is written with hyphens. */
  private readonly hyphenated = new Map<string, number>();
  private readonly seen = new Set<string>();
  private readonly cut = new Set<string>();

  constructor(
    texts: readonly string[],
    clean: readonly string[],
    private readonly tables: Tables,
  ) {
    const repeats = new Map<string, number>();
    for (const text of texts) repeats.set(text, (repeats.get(text) ?? 0) + 1);
    const [cuts, heads] = [cutLengths(repeats.keys()), findLooseHeads(repeats.keys())];
    for (const [written, times] of repeats) {
      const text = this.unglue(written.normalize(), heads);
      if (cuts.has(written.length) && !/\s$/.test(text)) this.cut.add(text);
      this.texts.push(text);
      this.add(text, times);
    }
    this.seen.clear();
    this.cleanTexts = [...new Set(clean)].map((text) => text.normalize());
    for (const text of this.cleanTexts) this.add(text, 0);
    this.seen.clear();
    this.findPhrases();
  }

  /** A text's passage, and how many of its tokens are whole: the last of a cut cell may be a fragment. */
  read(text: string): { passage: Passage; whole: number } {
    const passage = new Passage(text, this.tables);
    return { passage, whole: passage.tokens.length - Number(this.cut.has(text)) };
  }

  /** How often a word or phrase is written so, in the corpus or the clean text. */
  uses(key: string): number {
    const term = this.words.get(key) ?? this.phrases.get(key);
    return term ? usesOf(term) : 0;
  }

  /** A phrase as it is mostly written: "ready-to-eat". */
  joined(phrase: string): string {
    return 2 * (this.hyphenated.get(phrase) ?? 0) > this.uses(phrase) ? phrase.replaceAll(" ", "-") : phrase;
  }

  private unglue(text: string, heads: ReadonlySet<string>): string {
    if (heads.size === 0) return text;
    return text.replace(HEADED, (form, head: string, tail: string | undefined) => {
      if (!tail || !heads.has(head.toLowerCase())) return form;
      this.glued.set(form.toLowerCase(), [head.toLowerCase(), tail.toLowerCase()]);
      return `${head} ${tail}`;
    });
  }

  /** `times` is how often the corpus has the text, and 0 for clean text. */
  private add(text: string, times: number): void {
    const { passage, whole } = this.read(text);
    const keys = passage.tokens.map(({ key }) => (hasDigit(key) ? CODE : key));
    const isNew = this.seen.size < this.seen.add(keys.join(" ")).size;
    for (const sentence of sentencesOf(passage, this.tables.lexicon)) {
      for (let index = sentence.first; index < sentence.end; index++) {
        const token = passage.tokens[index];
        const word = isWordLike(token) ? this.word(token.key) : undefined;
        if (word) word.count += times;
        if (word) this.count += times;
        if (!isNew || index >= whole) continue;
        (times > 0 ? word?.places : word?.cleanPlaces)?.push(this.stream.length);
        if (word && times === 0) this.cleanSize++;
        else if (word) this.size++;
        if (word && times > 0 && sentence.standsOut(index)) word.outstanding++;
        this.stream.push(keys[index]);
      }
    }
    if (!isNew) return;
    this.stream.push(EDGE);
    for (const compound of text.includes("-") ? (text.match(HYPHENATED) ?? []) : []) {
      const phrase = fold(compound).replaceAll("-", " ");
      this.hyphenated.set(phrase, (this.hyphenated.get(phrase) ?? 0) + 1);
    }
  }

  private word(key: string): DomainWord {
    let word = this.words.get(key);
    if (!word) {
      word = { key, tokens: 1, places: [], cleanPlaces: [], count: 0, outstanding: 0 };
      this.words.set(key, word);
    }
    return word;
  }

  /** Only a repeated term can start a longer repeated one, so phrases grow a word at a time. */
  private findPhrases(): void {
    let shorter: Term[] = [...this.words.values()].filter(({ key }) => !hasDigit(key));
    for (let tokens = 2; tokens <= LONGEST_PHRASE; tokens++) {
      const least = tokens === 2 && this.stream.length < SHORT_STREAM ? 1 : 2;
      shorter = shorter.flatMap((term) => this.extend(term).filter((phrase) => usesOf(phrase) >= least));
      for (const phrase of shorter) this.phrases.set(phrase.key, phrase);
    }
  }

  private extend(term: Term): Term[] {
    const byNext = new Map<string, Term>();
    for (const side of ["places", "cleanPlaces"] as const) {
      for (const place of term[side]) {
        const next = this.stream[place + term.tokens];
        if (!this.words.has(next)) continue;
        if (!byNext.has(next))
          byNext.set(next, {
            key: `${term.key} ${next}`,
            tokens: term.tokens + 1,
            places: [],
            cleanPlaces: [],
          });
        byNext.get(next)?.[side].push(place);
      }
    }
    return [...byNext.values()];
  }
}

export function usesOf({ places, cleanPlaces }: Term): number {
  return places.length + cleanPlaces.length;
}

export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}
