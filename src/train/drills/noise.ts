import { Drops } from "../../channel/drops.js";
import { Fact, Listing } from "../../model/facts.js";
import type { Random } from "../../random.js";
import type { Language } from "../../text/language.js";
import { LetterCase, TokenClass } from "../../text/token.js";
import { type Draft, isTarget, rarityOf } from "../draft.js";
import { changesOf } from "../labels.js";
import type { Lessons } from "../lexicon/teach.js";
import type { Forms } from "./forms.js";
import type { Line } from "./line.js";
import { Lotteries, Lottery } from "./lottery.js";
import { shorten } from "./slips.js";

const LONGEST_PHRASE = 5;
/** A slip that spells another word is mostly noticed, or never made. */
const REAL_WORD_CHANCE = 0.02;
/** Shorthand such as "U" and "IDK" is written in capitals this often, whatever its line. */
const SHOUTED_CHANCE = 0.12;
/** In nats: the rarity of a word whose place an impostor could take, and a term. */
const RARE = 11;
const TERM_RARITY = 9.5;
const TOPIC_RARITY = 8;
const LETTER_CHANCE = 0.9;
/** The chance that an impostor takes the place of each sort of token. */
const IMPOSTORS = {
  letter: 0.7,
  code: 0.3,
  unit: 0.5,
  acronym: 0.2,
  name: 0.3,
  rare: 0.035,
  digit: 0.3,
  prefix: 0.15,
  stranger: 0.15,
  spaced: 0.4,
};

/** The ways in which a line of right text can be made wrong, or be given right words that look wrong. */
export class Noise {
  private readonly shortenings = new Lotteries<string>();
  private readonly drops: Drops | undefined;

  /** The draft has not seen `held`. */
  constructor(
    private readonly draft: Draft,
    private readonly forms: Forms,
    private readonly slips: Lotteries<string>,
    private readonly rare: readonly string[],
    private readonly language: Language,
    held: Lessons,
    private readonly random: Random,
  ) {
    this.drops = draft.drops.length > 0 ? new Drops(draft.drops) : undefined;
    for (const { noisy, canonical } of changesOf(held.abbreviations))
      this.shortenings.add(canonical, noisy, 1);
  }

  /** Long words are mistyped most. */
  mistype(line: Line, realWordChance = REAL_WORD_CHANCE): void {
    const at = this.pick(line, (key, place) => (line.isNamed(place) ? 0.1 : 1) * Math.min(8, key.length - 2));
    if (at === undefined) return;
    const { key } = line.tokens[at];
    const slip = this.slips.get(key)?.draw(this.random);
    if (slip && (!this.isListed(slip) || this.chance(realWordChance))) line.miswrite(at, key, slip);
  }

  confuse(line: Line): void {
    const { confusions } = this.forms;
    const at = this.pick(line, (key, place) =>
      line.isNamed(place) ? 0 : (confusions.get(key)?.total ?? 0) ** 0.8,
    );
    const key = at === undefined ? "" : line.tokens[at].key;
    const form = confusions.get(key)?.draw(this.random);
    if (at !== undefined && form) line.miswrite(at, key, form);
  }

  /** A space too many, most often between two words. */
  cut(line: Line): void {
    const cuts = new Lottery<[number, string]>();
    for (const at of line.free().filter((place) => this.isPlain(line, place) && !line.isNamed(place))) {
      const { key } = line.tokens[at];
      for (let cut = 2; cut < key.length - 1; cut++) {
        const parts = [key.slice(0, cut), key.slice(cut)];
        const words = parts.filter((part) => part.length > 2 && this.isListed(part)).length;
        if (!key.includes("'")) cuts.add([at, parts.join(" ")], words === 2 ? 15 : 1);
      }
    }
    const [at, form] = cuts.draw(this.random) ?? [];
    if (at !== undefined && form) line.miswrite(at, line.tokens[at].key, form);
  }

  join(line: Line): void {
    const at = this.pick(line, (_, place) =>
      Number(this.isPlain(line, place + 1) && !line.isNamed(place + 1)),
    );
    const phrase = at === undefined ? undefined : line.phraseAt(at, 2);
    if (at !== undefined && phrase && !this.isListed(phrase.replace(" ", "")))
      line.miswrite(at, phrase, phrase.replace(" ", ""));
  }

  /** Uses each habit `factor` times as often as noisy text does. */
  chat(line: Line, factor: number): void {
    for (const { at, phrase, habits } of this.habitsIn(line)) {
      if (this.chance(Math.min(0.7, factor * habits.total))) this.useHabit(line, at, phrase, habits);
    }
  }

  /** A writer who puts a letter for one word that sounds like it does so for nearly all. */
  text(line: Line): void {
    for (const at of line.free()) {
      const { key } = line.tokens[at];
      const letter = this.forms.letterFor.get(key);
      if (letter && this.chance(LETTER_CHANCE)) line.miswrite(at, key, letter);
    }
    this.chat(line, 20);
  }

  /** One habit, as in a line that is otherwise careful. */
  lapse(line: Line): void {
    const found = new Lottery(
      this.habitsIn(line).map((each) => [each, Math.sqrt(each.habits.total)] as const),
    );
    const chosen = found.draw(this.random);
    if (chosen) this.useHabit(line, chosen.at, chosen.phrase, chosen.habits);
  }

  /** Shortens about this share of the words, as people did if there are examples, and else by the table. */
  abbreviate(line: Line, share: number): void {
    for (const at of line.free()) {
      const { key } = line.tokens[at];
      if (!this.isPlain(line, at) || line.isNamed(at) || !this.chance(share * Math.min(1.3, key.length / 5)))
        continue;
      const seen = this.shortenings.get(key);
      const isSeen = seen && this.chance(seen.total / (seen.total + 1));
      const form = isSeen ? seen.draw(this.random) : this.drops && shorten(key, this.drops, this.random);
      if (form && !form.includes("'")) line.miswrite(at, key, form);
    }
  }

  /** Where clean text has a letter, a code, a unit or a name, a form of shorthand could stand as rightly. */
  addImpostors(line: Line): void {
    for (const at of line.free()) {
      const [forms, chance = 0] = this.impostorsFor(line, at) ?? [];
      const form = this.chance(chance) && forms?.draw(this.random);
      if (form) line.replace(at, form);
      else this.disguise(line, at);
    }
    const free = new Set(line.free());
    const digits = [...this.forms.spokenDigits];
    const numerals = Object.values(this.language.readings)
      .slice(2, 10)
      .map(([name]) => name);
    line.tokens.forEach(({ key, class: tokenClass }, at) => {
      const isNumber = tokenClass === TokenClass.Number || (free.has(at) && /^\d$/.test(key));
      if (!isNumber && !(free.has(at) && numerals.includes(key))) return;
      // Any count could be a digit that stands for a word elsewhere, and any number part of a booking code.
      const digit = this.chance(IMPOSTORS.digit) && digits[this.random.below(digits.length)];
      const code = isNumber && this.chance(IMPOSTORS.prefix) && this.code();
      if (code || digit) line.replace(at, code || (digit as string));
    });
  }

  /** A name could be one that no text had, and a number could stand apart from its ending, as in "25 th". */
  private disguise(line: Line, at: number): void {
    const { key, case: letterCase } = line.tokens[at];
    const isName = line.isNamed(at) && letterCase === LetterCase.Title && this.isRare(key, TERM_RARITY);
    const stranger =
      isName && this.chance(IMPOSTORS.stranger) && this.rare[this.random.below(this.rare.length)];
    if (stranger) line.replace(at, stranger);
    else if (/^\d+\p{L}{1,3}$/u.test(key) && this.chance(IMPOSTORS.spaced))
      line.replace(at, key.replace(/^\d+/, "$& "));
  }

  /** A few letters and a number, or letters and digits that are spelt out one by one. */
  private code(): string | undefined {
    const { letters, plain } = this.forms.impostors;
    const sign = (): unknown => (this.chance(0.5) ? letters.draw(this.random) : this.random.below(10));
    if (this.chance(0.3)) return Array.from({ length: 2 + this.random.below(5) }, sign).join(" ");
    const anyLetters = (): string =>
      Array.from({ length: 2 + this.random.below(2) }, () => letters.draw(this.random)).join("");
    const prefix = this.chance(0.3) ? anyLetters() : (this.chance(0.2) ? letters : plain).draw(this.random);
    return prefix && `${prefix} ${this.random.below(10 ** (2 + this.random.below(3)))}`;
  }

  /** The forms that could stand at a place, and the chance that one does. */
  private impostorsFor(line: Line, at: number): [Lottery<string>, number] | undefined {
    const { letters, codes, words, plain, names } = this.forms.impostors;
    const { key, case: letterCase, class: tokenClass } = line.tokens[at];
    const entry = this.draft.entries.get(key);
    const isWord = entry?.facts[Fact.Listing] === Listing.Word;
    if (tokenClass !== TokenClass.Word || !/\p{L}/u.test(key) || key.includes("'")) return undefined;
    if (key.length === 1) return isWord ? undefined : [letters, IMPOSTORS.letter];
    if (/\d/.test(key)) return /^\p{L}/u.test(key) ? [codes, IMPOSTORS.code] : undefined;
    const before = line.tokens[at - 1];
    const isUnit =
      before && (before.class === TokenClass.Number || /^\d$/.test(before.key)) && key.length <= 3;
    if (isUnit && !isWord) return [this.chance(0.4) ? letters : plain, IMPOSTORS.unit];
    if (letterCase === LetterCase.Upper)
      return isWord || key.length > LONGEST_PHRASE ? undefined : [words, IMPOSTORS.acronym];
    const isName = line.isNamed(at) || (letterCase === LetterCase.Title && !isWord);
    if (isName) return !isWord && this.isRare(key) ? [names, IMPOSTORS.name] : undefined;
    // Any rare word could be one that we take for shorthand, as "wont" and "ssn" are.
    return this.isRare(key)
      ? [this.chance(0.7) ? plain : this.chance(0.5) ? codes : letters, IMPOSTORS.rare]
      : undefined;
  }

  /** Clean text was chosen for having few unknown words, so some rare words give way to terms of a trade. */
  addTerm(line: Line): void {
    const at = this.pick(line, (key, place) => Number(this.isRare(key, TERM_RARITY) && !line.isNamed(place)));
    const term = at === undefined ? undefined : this.term(line.tokens[at].key);
    if (at !== undefined && term) line.replace(at, term);
  }

  /** Jargon of the noisy text, a word that only a frequency list has, or one coined from `stem`. */
  term(stem: string): string | undefined {
    const lot = this.random.fraction();
    if (lot < 0.04) return this.forms.clippings.draw(this.random);
    if (lot < 0.5) return this.forms.jargon.draw(this.random);
    if (lot < 0.9) return this.rare[this.random.below(this.rare.length)];
    const endings = this.language.inflections.filter(
      (ending) => ending[0] !== stem.at(-1) && stem.length > 4,
    );
    return /(s|ed|ing|ly)$/.test(stem)
      ? undefined
      : endings.map((ending) => stem + ending)[this.random.below(endings.length)];
  }

  /** A thing that a line speaks of: up to two uncommon words after an article. */
  topicOf(text: string): string {
    const words =
      text
        .split(/ (?:the|an?) /)[1]
        ?.split(" ")
        .slice(0, 2) ?? [];
    const end = words.findIndex((word) => !this.isListed(word) || !this.isRare(word, TOPIC_RARITY));
    return (end < 0 ? words : words.slice(0, end)).join(" ");
  }

  /** A short form that is right as a name in code. */
  variable(): string | undefined {
    const { letters, plain } = this.forms.impostors;
    const { clippings, contractions } = this.forms;
    return [letters, plain, clippings, contractions][this.random.below(4)].draw(this.random);
  }

  private isRare(word: string, rarity = RARE): boolean {
    const entry = this.draft.entries.get(word);
    return !entry || rarityOf(entry) > rarity;
  }

  private habitsIn(line: Line): { at: number; phrase: string; habits: Lottery<string> }[] {
    return line.free().flatMap((at) =>
      Array.from({ length: LONGEST_PHRASE }, (_, shorter) =>
        line.phraseAt(at, LONGEST_PHRASE - shorter),
      ).flatMap((phrase) => {
        const habits = phrase && !line.isNamed(at) ? this.forms.habits.get(phrase) : undefined;
        return phrase && habits ? [{ at, phrase, habits }] : [];
      }),
    );
  }

  private useHabit(line: Line, at: number, phrase: string, habits: Lottery<string>): void {
    const form = habits.draw(this.random);
    if (!form || !line.phraseAt(at, phrase.split(" ").length)) return;
    const mayShout = form.length === 1 || (phrase.includes(" ") && form.length === phrase.split(" ").length);
    // "I" has a capital anywhere, but "im" and "idk" mostly do not.
    const letterCase = phrase[0] === "i" && this.chance(0.6) ? LetterCase.Lower : undefined;
    line.miswrite(at, phrase, form, mayShout && this.chance(SHOUTED_CHANCE) ? LetterCase.Upper : letterCase);
  }

  private pick(line: Line, weightOf: (key: string, at: number) => number): number | undefined {
    const places = line.free().filter((at) => this.isPlain(line, at));
    return new Lottery(places.map((at) => [at, weightOf(line.tokens[at].key, at)] as const)).draw(
      this.random,
    );
  }

  /** Whether the token is a word that the model could write. */
  private isPlain({ tokens }: Line, at: number): boolean {
    return tokens[at]?.class === TokenClass.Word && isTarget(this.draft.entries.get(tokens[at].key));
  }

  private isListed(word: string): boolean {
    return (this.draft.entries.get(word)?.facts[Fact.Listing] ?? Listing.None) !== Listing.None;
  }

  private chance(share: number): boolean {
    return this.random.fraction() < share;
  }
}
