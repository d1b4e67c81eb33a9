import { styleOf } from "./candidates.js";
import { addTo, type Term, usesOf } from "./domain-text.js";
import type { Understanding } from "./understanding.js";
import { stemsOf } from "./word-forms.js";

/** A rarer form says nothing of the house's style. */
const LEAST_USES = 3;
/** Every house is taken to have so many forms of an average one. */
const SPARE_FORMS = 6;
const USUAL = { ratio: -0.5, unspelt: 0.25, shared: 0.2 };

/** ln(a word's uses / its short form's). */
export function ratioOf(spelt: number, form: Term): number {
  return Math.log((spelt + 0.5) / (form.places.length + 0.5));
}

/** How a team writes, by its words and by the shorthand that is understood so far. */
export class HouseStyle {
  /** ln(short forms / words). */
  readonly density: number;
  /** The mean of `ratioOf`, the share of its forms whose word is never spelt out, and of those that share a word. */
  readonly ratio: number;
  readonly unspelt: number;
  readonly shared: number;
  /** The share of the corpus's commoner words that the clean text has too. */
  readonly coverage: number;
  /** How many forms are of each style, and how many words have each ending. */
  private readonly styles = { truncation: 0, skeleton: 0 };
  private readonly endings = new Map<string, number>();
  private readonly words: number;
  /** The uses of each stem in all its inflections. */
  private readonly families = new Map<string, number>();

  constructor(private readonly understanding: Understanding) {
    const { domain, general } = understanding;
    const formsOf = new Map<string, Term[]>();
    let [words, covered] = [0, 0];
    for (const word of domain.words.values()) {
      const meaning = understanding.meaningOf(word.key);
      for (const stem of meaning === word.key ? this.familyOf(meaning) : [])
        this.families.set(stem, (this.families.get(stem) ?? 0) + usesOf(word));
      if (word.places.length < LEAST_USES) continue;
      const style = styleOf(word.key, meaning);
      if (meaning !== word.key && style !== "typo") {
        this.styles[style]++;
        addTo(formsOf, meaning, word);
      }
      if (!general.has(meaning)) continue;
      const ending = general.endingOf(meaning);
      this.endings.set(ending, (this.endings.get(ending) ?? 0) + 1);
      words++;
      if (domain.words.get(meaning)?.cleanPlaces.length) covered++;
    }
    const count = this.styles.truncation + this.styles.skeleton;
    const mean = (usual: number, of: (spelt: number, form: Term, forms: number) => number): number => {
      let total = SPARE_FORMS * usual;
      for (const [meaning, forms] of formsOf)
        for (const form of forms)
          total += of(domain.words.get(meaning)?.places.length ?? 0, form, forms.length);
      return total / (count + SPARE_FORMS);
    };
    this.ratio = mean(USUAL.ratio, ratioOf);
    this.unspelt = mean(USUAL.unspelt, (spelt) => +(spelt === 0));
    this.shared = mean(USUAL.shared, (_spelt, _form, forms) => +(forms > 1));
    this.density = Math.log((count + 1) / (words + 30));
    this.coverage = covered / (words + 1);
    this.words = words;
  }

  /** ln(how much likelier the house is to shorten a word so than if it had no liking). */
  likingFor(style: "truncation" | "skeleton"): number {
    const { truncation, skeleton } = this.styles;
    return Math.log((2 * this.styles[style] + SPARE_FORMS) / (truncation + skeleton + SPARE_FORMS));
  }

  /** ln(the share of its words that end as this one does). */
  endingShare(word: string): number {
    const count = this.endings.get(this.understanding.general.endingOf(word)) ?? 0;
    return Math.log((count + 2) / (this.words + 10));
  }

  /** The uses of the word's other inflections. */
  kinUses(word: string): number {
    const uses = Math.max(...this.familyOf(word).map((stem) => this.families.get(stem) ?? 0));
    return Math.max(0, uses - this.understanding.domain.uses(word));
  }

  private familyOf(word: string): string[] {
    const { general } = this.understanding;
    return [word, ...stemsOf(word, general.settings.language).filter((stem) => general.has(stem))];
  }
}
