import { SpellingModel } from "../lm/spelling-model.js";
import { toNats } from "../model/cost.js";
import { Fact, fromCountByte, Gloss, RARITY_PER_NAT } from "../model/facts.js";
import { Setting } from "../model/settings.js";
import { UNKNOWN } from "../model/word-ids.js";
import { detached } from "../text/batch.js";
import { isWordLike } from "../text/token.js";
import { tokenize } from "../text/tokenizer.js";
import type { Model } from "./model.js";

/** The choice for a line that fits no model. */
export const NONE = -1;

/** In nats. No one word counts for more than this against a language, since it may be a name or a loan. */
const MOST_EVIDENCE = 6;
/** In nats: what it costs a line to be in a language that has no model, beyond the cost of its letters. */
const OTHER_COST = 5;
/** For a model that has no spelling model. */
const NATS_PER_LETTER = 2.5;
/** Shorthand that a glossary has is typed this often at least, though a small corpus may lack it. */
const GLOSSED_SHARE = 3e-6;
/** A stretched word is read with each run of a letter cut to one, at this cost in nats. */
const STRETCH_COST = 3;
const RUN = /(.)\1+/gu;
const BILLION = 1e9;
/** The start of a long line tells its language. */
const MOST_READ = 1000;
const CACHE_SIZE = 1 << 16;

export interface Chooser {
  /** The index of a model, or NONE. */
  choose(line: string): number;
}

export const wordsOf = (line: string): string[] =>
  tokenize(line.slice(0, MOST_READ))
    .filter(isWordLike)
    .map(({ key }) => key);

/** How often the writers of one model's language type a form, rightly or not. */
class Usage {
  private readonly spelling: SpellingModel | undefined;

  constructor(private readonly model: Model) {
    const { spelling } = model.packed;
    this.spelling = spelling.length > 0 ? new SpellingModel(spelling) : undefined;
  }

  lettersCost(form: string): number {
    return this.spelling ? toNats(this.spelling.cost(form)) : NATS_PER_LETTER * form.length;
  }

  /** -ln P(form), as it stands or as a stretched word. */
  cost(form: string, letters: number): number {
    const short = form.replace(RUN, "$1");
    const stretched =
      short === form ? Number.POSITIVE_INFINITY : STRETCH_COST + this.costAsIs(short, letters);
    return Math.min(this.costAsIs(form, letters), stretched);
  }

  /** The same as a new word, as one that is meant, and as the noisy text or the frequency list has it. */
  private costAsIs(form: string, letters: number): number {
    const { lexicon, settings, info } = this.model;
    const novel = Math.exp(-toNats(settings.values[Setting.NovelCost]) - letters);
    const id = lexicon.find(form);
    if (id === UNKNOWN) return -Math.log(novel + fromCountByte(lexicon.hearsay.of(form)[0]) / BILLION);
    if (lexicon.fact(id, Fact.Gloss) === Gloss.Foreign) return -Math.log(novel);
    const meant = Math.exp(-lexicon.fact(id, Fact.Rarity) / RARITY_PER_NAT);
    const typed = fromCountByte(lexicon.fact(id, Fact.Count)) / (info.sizes.corpusWords || BILLION);
    const glossed = lexicon.fact(id, Fact.Gloss) === Gloss.Readings ? GLOSSED_SHARE : 0;
    return -Math.log(novel + Math.max(meant, typed, glossed));
  }
}

/** Tells which model a line's words are likeliest under. One more rival stands for every other language. */
export class LanguageChooser implements Chooser {
  private readonly usages: Usage[];
  private readonly evidence = new Map<string, number[]>();

  /** A decoder must have opened each model. */
  constructor(models: readonly Model[]) {
    this.usages = models.map((model) => new Usage(model));
  }

  /** A tie goes to the earlier one. */
  choose(line: string): number {
    const costs = [...this.usages.map(() => 0), OTHER_COST];
    const words = wordsOf(line);
    for (const word of words) {
      const evidence = this.evidenceOf(word);
      for (let at = 0; at < costs.length; at++) costs[at] += evidence[at];
    }
    const best = costs.indexOf(Math.min(...costs));
    return words.length === 0 || best === this.usages.length ? NONE : best;
  }

  /** A form's cost for each rival, above its cost for the best. */
  private evidenceOf(form: string): number[] {
    let evidence = this.evidence.get(form);
    if (evidence === undefined) {
      const letters = this.usages.map((usage) => usage.lettersCost(form));
      const costs = [
        ...this.usages.map((usage, at) => usage.cost(form, letters[at])),
        Math.min(...letters, NATS_PER_LETTER * (form.length + 1)),
      ];
      const least = Math.min(...costs);
      evidence = costs.map((cost) => Math.min(MOST_EVIDENCE, cost - least));
      if (this.evidence.size >= CACHE_SIZE) this.evidence.clear();
      this.evidence.set(detached(form), evidence);
    }
    return evidence;
  }
}
