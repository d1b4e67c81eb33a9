import { initialsOf } from "../../text/similarity.js";
import { isTarget } from "../draft.js";
import type { General } from "./general.js";
import { addTo, sum, type Term, termOf, type Usage, usesOf } from "./usage.js";
import { hasDigit, isPlainWord, piecesOf, stemsOf } from "./word-forms.js";
import { dot, meanOf, type Vector } from "./word-vectors.js";

/** A domain's unlisted word is fit to be written out only if it is this long, and used this often. */
const JARGON = { length: 6, uses: 3 };
/** Shorthand may stand for shorthand, and that for more, but a circle of them must end. */
const LONGEST_CHAIN = 4;
/** A commoner word, in nats, is about nothing in particular. */
export const LEAST_TOPICAL = 7;
/** A word counts by its overuse in nats, up to `most`. `spare` weighs knowing nothing, and `scale` brings a typical word to 1. */
const TOPIC = { most: 4, spare: 30, scale: 8 };
/** A rarer word says nothing of how the writers write. */
const HABIT_USES = 3;

/** Every corpus is taken to have so many short forms more, each a little rarer than its word. */
const USUAL = { forms: 6, terseness: -1 };

/** ln(how much more often a word is written as the form than in full). */
export function tersenessOf(form: Term, word: Term | undefined): number {
  return Math.log((form.uses + 0.5) / ((word?.uses ?? 0) + 0.5));
}

/** A corpus as far as its shorthand is understood. */
export class Understanding {
  /** For each meaning, the words and phrases that have it. */
  readonly spellings = new Map<string, Term[]>();
  /** The meanings of several words, and the listed words, each commonest first. */
  readonly phrasesByInitials = new Map<string, string[]>();
  readonly wordsByInitial = new Map<string, string[]>();
  /** The understood forms, by their letters without punctuation. */
  readonly formsByLetters = new Map<string, string[]>();
  /** Among the commoner words: ln(the share that are shorthand), and the share that the clean text has too. */
  readonly density: number;
  readonly coverage: number;
  /** The mean of `tersenessOf` over that shorthand. */
  readonly terseness: number;
  private readonly written = new Map<string, string>();
  private readonly topic: Vector | undefined;

  constructor(
    readonly usage: Usage,
    readonly general: General,
    /** What forms stand for. One that is its own meaning is known to be a word. */
    readonly meanings: ReadonlyMap<string, string>,
    /** The round since which each form has had its meaning, unless that was given. */
    private readonly since: ReadonlyMap<string, number> = new Map(),
  ) {
    for (const terms of [usage.words, usage.phrases])
      for (const term of terms.values())
        if (usesOf(term) > 0 && !hasDigit(term.key)) addTo(this.spellings, this.meaningOf(term.key), term);
    for (const [form, meaning] of meanings)
      if (form !== meaning) addTo(this.formsByLetters, piecesOf(form).join(""), form);
    const ranked = [...this.spellings.keys()].map((meaning) => [meaning, this.usesOf(meaning)] as const);
    const topical: [Vector | undefined, number][] = [];
    for (const [meaning, uses] of ranked.sort((a, b) => b[1] - a[1])) {
      if (meaning.includes(" ")) addTo(this.phrasesByInitials, initialsOf(meaning), meaning);
      if (!general.has(meaning)) continue;
      if (meaning.length > 2) addTo(this.wordsByInitial, meaning[0], meaning);
      const overuse = Math.log(uses / (usage.size + usage.cleanSize)) + general.rarity(meaning);
      if (general.rarity(meaning) >= LEAST_TOPICAL)
        topical.push([general.vectors.of(meaning), Math.log1p(uses) * Math.min(TOPIC.most, overuse)]);
    }
    this.topic = meanOf(topical, TOPIC.spare);
    const common = [...usage.words.values()].filter(({ uses }) => uses >= HABIT_USES);
    const meant = common.map(({ key }) => this.meaningOf(key));
    const words = meant.filter((meaning) => general.has(meaning));
    const short = common.filter(({ key }, index) => meant[index].length > key.length + 1);
    this.density = Math.log((short.length + 1) / (words.length + 30));
    const ratios = short.map((form) => tersenessOf(form, termOf(usage, this.meaningOf(form.key))));
    this.terseness = (sum(ratios) + USUAL.forms * USUAL.terseness) / (ratios.length + USUAL.forms);
    this.coverage = words.filter((word) => usage.words.get(word)?.cleanUses).length / (words.length + 1);
  }

  /** A word or phrase with its shorthand written out. Words that the corpus mostly writes as one are closed up. */
  readonly meaningOf = (spelling: string): string => {
    let meaning = this.written.get(spelling);
    if (meaning === undefined) {
      meaning = this.writeOut(spelling);
      this.written.set(spelling, meaning);
    }
    return meaning;
  };

  private writeOut(spelling: string): string {
    const { usage, general, meanings } = this;
    let meaning = spelling;
    for (let step = 0, last = ""; step < LONGEST_CHAIN && meaning !== last; step++) {
      last = meaning;
      meaning = meanings.get(meaning) ?? meaning.replace(/\S+/g, (word) => meanings.get(word) ?? word);
    }
    const closed = meaning.replaceAll(" ", "");
    const isClosed = closed !== meaning && usesOf(usage.words.get(closed)) > usesOf(termOf(usage, spelling));
    return isClosed && general.has(closed) && !meanings.has(closed) ? closed : meaning;
  }

  /** The uses of all that has this meaning. */
  usesOf(meaning: string): number {
    return sum((this.spellings.get(meaning) ?? []).map(usesOf));
  }

  /** The uses of the word's other inflections. */
  kinUses(word: string): number {
    const { general } = this;
    const { language } = general.settings;
    const stems = [word, ...stemsOf(word, language)].filter((stem) => general.has(stem));
    const kin = new Set(stems.flatMap((stem) => [stem, ...language.inflections.map((each) => stem + each)]));
    return sum([...kin].map((each) => (each === word ? 0 : usesOf(this.usage.words.get(each)))));
  }

  /** How well a text suits what the corpus is about. It tells "hydraulic" from "hydrogen", though neither is written. */
  topicFit(text: string): number {
    return this.topic ? TOPIC.scale * dot(this.topic, this.general.vectors.of(text)) : 0;
  }

  /** Whether every word of a target is fit to be written out, and none is shorthand itself. */
  isSpeltOut(target: string): boolean {
    const { usage, general, meanings } = this;
    return target.split(" ").every((word) => {
      if (meanings.has(word)) return meanings.get(word) === word;
      if (word.length === 1) return general.settings.language.letterWords.includes(word);
      if (isTarget(general.draft.entries.get(word))) return true;
      const term = usage.words.get(word);
      if (!term || usage.isWholeLanguage || !isPlainWord(word)) return false;
      return term.cleanUses > 0 || (word.length >= JARGON.length && term.uses >= JARGON.uses);
    });
  }

  /** Whether a term's meaning cannot rest on the form's: two wrong guesses must not vouch for each other. */
  isIndependent(term: string, form: string): boolean {
    const round = this.since.get(form) ?? Number.POSITIVE_INFINITY;
    const isEarlier = (word: string): boolean => word !== form && (this.since.get(word) ?? 0) <= round;
    return term !== form && (term.includes(" ") ? term.split(" ").every(isEarlier) : isEarlier(term));
  }

  /** The terms that mean `target`, and are evidence that `form` does. */
  witnesses(target: string, form: string): Term[] {
    return (this.spellings.get(target) ?? []).filter(({ key }) => this.isIndependent(key, form));
  }
}
