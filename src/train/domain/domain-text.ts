import { Passage } from "../../candidates/passage.js";
import { sentencesOf } from "../../candidates/sentence.js";
import type { Tables } from "../../candidates/tables.js";
import { fold } from "../../text/alphabet.js";
import { isWordLike, LetterCase } from "../../text/token.js";
import { tokenize } from "../../text/tokenizer.js";
import { WHOLENESS } from "../context/phrases.js";
import {
  type Sides,
  type Surroundings,
  sampleSize,
  type Term,
  termOf,
  type Usage,
  usesOf,
} from "../readings/usage.js";
import { hasDigit } from "../readings/word-forms.js";
import { Contexts, EDGE, evenSample, type PlacedTerm } from "./contexts.js";
import { cutLengths } from "./cut-cells.js";

export interface DomainWord extends PlacedTerm {
  /** Its uses in the corpus with repeated texts and the ends of cut cells, which `uses` leaves out. */
  count: number;
  /** Its uses whose capitals set it apart, and those among words in small letters. */
  outstanding: number;
  cased: number;
}

const CODE = "<code>";
const LONGEST_PHRASE = 3;
/** One or two letters and a slash, before a word: "w/shop", "w/salt". */
const HEADED = /(?<![^\s,(])(\p{L}{1,2}\/)(\p{L}{2}[\p{L}/&-]*)?(?![^\s,.;:)])/gu;
const HYPHENATED = /\p{L}+(?:-\p{L}+)+/gu;
const LEAST_TAILS = 12;
/** How many words on each side of a use are its company. */
const REACH = 8;

function newTerm(key: string, tokens: number): PlacedTerm {
  return {
    key,
    tokens,
    places: [],
    cleanPlaces: [],
    uses: 0,
    cleanUses: 0,
    shouted: 0,
    capitalised: 0,
    wholeness: 0,
  };
}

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
export class DomainText implements Usage {
  readonly isWholeLanguage = false;
  readonly stream: string[] = [EDGE];
  readonly words = new Map<string, DomainWord>();
  readonly phrases = new Map<string, PlacedTerm>();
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
  /** The row that each place of the stream is in. */
  private readonly rowAt: number[] = [0];
  private readonly seen = new Set<string>();
  private readonly cut = new Set<string>();

  constructor(
    texts: readonly string[],
    clean: readonly string[],
    private readonly tables: Tables,
    private readonly minRows: number,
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
    for (const word of this.words.values()) {
      [word.uses, word.cleanUses] = [word.places.length, word.cleanPlaces.length];
      word.shouted /= word.cased + 1;
      word.capitalised /= word.cased + 1;
    }
    this.findPhrases();
  }

  /** A text's passage, and how many of its tokens are whole: the last of a cut cell may be a fragment. */
  read(text: string): { passage: Passage; whole: number } {
    const passage = new Passage(text, this.tables, tokenize(text), false);
    return { passage, whole: passage.tokens.length - Number(this.cut.has(text)) };
  }

  /** How often a word or phrase is written so, in the corpus or the clean text. */
  uses(key: string): number {
    return usesOf(termOf(this, key));
  }

  /** Whether a word or phrase may be stored: the clean text has it, or enough distinct rows do. */
  isShared(key: string): boolean {
    const term = this.words.get(key) ?? this.phrases.get(key);
    return term !== undefined && this.isWidespread(term);
  }

  private isWidespread({ places, cleanPlaces }: PlacedTerm): boolean {
    const rows = new Set<number>();
    return cleanPlaces.length > 0 || places.some((place) => rows.add(this.rowAt[place]).size >= this.minRows);
  }

  sidesOf(form: Term): Sides[] {
    const { places, tokens } = form as PlacedTerm;
    const side = (from: number, step: number): string[] => {
      const keys: string[] = [];
      for (let at = from; keys.length < REACH && this.stream[at] !== EDGE; at += step)
        keys.push(this.stream[at]);
      return keys;
    };
    return evenSample(places, sampleSize(places.length)).map((at) => [
      side(at - 1, -1),
      side(at + tokens, 1),
    ]);
  }

  comparer(meaningOf: (key: string) => string): (form: Term) => Surroundings {
    const contexts = new Contexts(this.stream, this.words.values(), meaningOf);
    return (form) => contexts.around(form as PlacedTerm);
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
    const cases = passage.tokens.filter(({ key }) => /^\p{L}{2,}$/u.test(key)).map((token) => token.case);
    const isCased = times > 0 && 2 * cases.filter((each) => each === LetterCase.Upper).length <= cases.length;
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
        if (word && isCased) {
          word.cased++;
          if (token.case === LetterCase.Upper) word.shouted++;
          else if (sentence.standsOut(index)) word.capitalised++;
        }
        this.stream.push(keys[index]);
      }
    }
    if (!isNew) return;
    this.stream.push(EDGE);
    while (this.rowAt.length < this.stream.length) this.rowAt.push(this.seen.size);
    for (const compound of text.includes("-") ? (text.match(HYPHENATED) ?? []) : []) {
      const phrase = fold(compound).replaceAll("-", " ");
      this.hyphenated.set(phrase, (this.hyphenated.get(phrase) ?? 0) + 1);
    }
  }

  private word(key: string): DomainWord {
    let word = this.words.get(key);
    if (!word) {
      word = { ...newTerm(key, 1), count: 0, outstanding: 0, cased: 0 };
      this.words.set(key, word);
    }
    return word;
  }

  /** Finds those that may be stored. Only such a term can start a longer one, so they grow a word at a time. */
  private findPhrases(): void {
    let shorter: PlacedTerm[] = [...this.words.values()].filter(({ key }) => !hasDigit(key));
    for (let tokens = 2; tokens <= LONGEST_PHRASE; tokens++) {
      shorter = shorter.flatMap((term) =>
        this.extend(term).filter((phrase) => usesOf(phrase) > 1 && this.isWidespread(phrase)),
      );
      for (const phrase of shorter) this.phrases.set(phrase.key, phrase);
    }
  }

  private extend(term: PlacedTerm): PlacedTerm[] {
    const { stream, words } = this;
    const byNext = new Map<string, PlacedTerm>();
    for (const side of ["places", "cleanPlaces"] as const) {
      for (const place of term[side]) {
        const next = stream[place + term.tokens];
        if (!words.has(next)) continue;
        const phrase = byNext.get(next) ?? newTerm(`${term.key} ${next}`, term.tokens + 1);
        byNext.set(next, phrase);
        phrase[side === "places" ? "uses" : "cleanUses"] = phrase[side].push(place);
        const ends =
          Number(!words.has(stream[place - 1])) + Number(!words.has(stream[place + phrase.tokens]));
        phrase.wholeness += (WHOLENESS[ends] / WHOLENESS[2] - phrase.wholeness) / usesOf(phrase);
      }
    }
    return [...byNext.values()];
  }
}
