import { Fact, fromCountByte, Listing, Named } from "../../model/facts.js";
import type { Entries, Entry } from "../../model/lexicon.js";
import type { Random } from "../../random.js";
import { LetterCase, type Token, TokenClass } from "../../text/token.js";
import { tokenize } from "../../text/tokenizer.js";
import { type Answer, type Labelled, labelAnswers } from "../labels.js";
import { sharesOf } from "../shares.js";
import { Lotteries } from "./lottery.js";
import { restyled } from "./made-up.js";

/** The open classes of token. One of a class can stand wherever another does, and is then as right as it was. */
type Shape = "letter" | "digit" | "code" | "initials" | "name";

/** How often a token of each class gives way. Names and initials are common, and the rest rare. */
const SWAPPED: Record<Shape, number> = { letter: 0.8, digit: 0.3, code: 0.8, initials: 0.15, name: 0.03 };
/** A form is drawn if it stays in a smaller share of its uses. */
const MOST_KEPT = 0.9;
/** A lone letter that clean text has so often is a word, as "a" is. */
const WORD_LETTER_USES = 20_000;

function shapeOf(key: string, isUpper: boolean, isName: boolean): Shape | undefined {
  if (/^\d$/.test(key)) return "digit";
  if (/^\p{L}$/u.test(key)) return "letter";
  if (/^\p{L}{1,2}\d{1,3}$/u.test(key)) return "code";
  if (isUpper && /^\p{L}{2,4}$/u.test(key)) return "initials";
  return isName ? "name" : undefined;
}

const isWordLetter = (key: string, entry: Entry | undefined): boolean =>
  /^\p{L}$/u.test(key) && fromCountByte(entry?.facts[Fact.CleanCount] ?? 0) >= WORD_LETTER_USES;

/**
 * Shorthand that is spelt as a letter, a code, initials or a name may be one. Text seldom has those uses, so they
 * are made by putting such a form where clean text has another token of its class.
 */
export class Namesakes {
  private readonly forms = new Lotteries<string>();

  constructor(private readonly entries: Entries) {
    for (const [form, entry] of entries) {
      if (entry.arcs.length === 0 || isWordLetter(form, entry) || sharesOf(entry).kept > MOST_KEPT) continue;
      const weight = Math.sqrt(fromCountByte(entry.facts[Fact.Count]));
      const shapes = [
        shapeOf(form, true, false),
        shapeOf(form, false, ![Named.None, Named.Word].includes(entry.facts[Fact.Named])),
      ];
      for (const shape of new Set(shapes)) if (shape) this.forms.add(shape, form, weight);
    }
  }

  /** The line with namesakes in it, of which only they are labelled. Empty if it had no place for one. */
  putInto(line: string, random: Random): Labelled[] {
    const answers: Answer[] = [];
    let [text, copied] = ["", 0];
    for (const [at, token] of tokenize(line).entries()) {
      const form = this.drawFor(token, at === 0, random);
      if (!form) continue;
      text += line.slice(copied, token.start);
      answers.push({ start: text.length, end: text.length + form.length, target: form.toLowerCase() });
      text += form;
      copied = token.end;
    }
    return answers.length > 0
      ? [labelAnswers(restyled(text + line.slice(copied), random), answers, false)]
      : [];
  }

  /** A form to put in the token's place, in its case, or none. */
  private drawFor(
    { key, case: letterCase, class: kind }: Token,
    opens: boolean,
    random: Random,
  ): string | undefined {
    const entry = this.entries.get(key);
    if (kind !== TokenClass.Word || isWordLetter(key, entry)) return undefined;
    const isListed = entry?.facts[Fact.Listing] === Listing.Word;
    const isName = letterCase === LetterCase.Title && !isListed && !(opens && entry?.arcs.length);
    const shape = shapeOf(key, letterCase === LetterCase.Upper && !isListed, isName);
    const form =
      shape && random.fraction() < SWAPPED[shape] ? this.forms.get(shape)?.draw(random) : undefined;
    if (!form || letterCase === LetterCase.Lower) return form;
    return letterCase === LetterCase.Title ? form[0].toUpperCase() + form.slice(1) : form.toUpperCase();
  }
}
