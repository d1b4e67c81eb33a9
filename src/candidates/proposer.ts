import { COST_PER_NAT, toCost } from "../model/cost.js";
import { ArcFlag, Evidence, Fact, PROCESS_EVIDENCE, WordFlag } from "../model/facts.js";
import { Parts, Setting } from "../model/settings.js";
import { UNKNOWN } from "../model/word-ids.js";
import { detached } from "../text/batch.js";
import { isWordLike, LetterCase } from "../text/token.js";
import type { Passage } from "./passage.js";
import { GUESSED, type Reading, rarityOf, type Source } from "./reading.js";
import { sourcesOf } from "./sources.js";
import type { Tables } from "./tables.js";

/** All that a model makes of a word or phrase before it sees any context. */
export interface Form {
  text: string;
  /** Its entry, or UNKNOWN. */
  id: number;
  readings: Reading[];
  /** The cost of its letters. */
  spelling: number;
  /** -ln P(it is meant as written). */
  own: number;
}

/** The tokens from `first` up to `end`, which spell a form. */
export interface Span {
  first: number;
  end: number;
  form: Form;
}

export const LONGEST_MERGE = 6;
/** A shorter part of a hyphenated word is a letter, a prefix or a particle. */
export const SHORTEST_PART = 4;
/** For a model that has no spelling model. */
export const COST_PER_LETTER = toCost(2.5);
export const MAX_SPELLING_COST = 512 * COST_PER_NAT;
const CACHE_SIZE = 1 << 16;

/** Gathers the readings of a passage's words and phrases from all of a model's sources. */
export class Proposer {
  private readonly sources: Source[];
  private readonly forms = new Map<string, Form>();

  constructor(private readonly tables: Tables) {
    this.sources = sourcesOf(tables);
  }

  formOf(text: string): Form {
    let form = this.forms.get(text);
    if (form === undefined) {
      if (this.forms.size >= CACHE_SIZE) this.forms.clear();
      form = this.study(detached(text));
      this.forms.set(form.text, form);
    }
    return form;
  }

  /** The spans that start at a token and have readings, shortest first. */
  spansAt(passage: Passage, first: number): Span[] {
    const token = passage.tokens[first];
    if (!isWordLike(token)) return [];
    const form = this.formOf(token.key);
    // An unseen word with a capital inside it is a name.
    const isName = form.id === UNKNOWN && token.case === LetterCase.Mixed;
    const isParticle = passage.isPart[first] && token.key.length < SHORTEST_PART && !this.isDomainForm(form);
    const own = isName || isParticle ? [] : [{ first, end: first + 1, form }];
    return [...own, ...this.phrasesAt(passage, first)].filter((span) => span.form.readings.length > 0);
  }

  /** Whether a domain taught the form its readings. A lone letter in a compound is never one. */
  private isDomainForm({ text, readings }: Form): boolean {
    return (
      this.tables.settings.values[Setting.ReadsParts] === Parts.Joined &&
      text.length > 1 &&
      readings.length > 0 &&
      (readings[0].evidence[Evidence.Flags] & ArcFlag.Unranked) !== 0
    );
  }

  /** Only words one space apart are merged, so that no other spacing is lost, and no name ("is Sue"). */
  private phrasesAt({ tokens, ids, isPart, text }: Passage, first: number): Span[] {
    const { lexicon } = this.tables;
    const opens = (lexicon.fact(ids[first], Fact.Flags) & WordFlag.OpensMerge) !== 0;
    const spans: Span[] = [];
    let key = tokens[first].key;
    for (let last = first + 1; last < Math.min(tokens.length, first + LONGEST_MERGE); last++) {
      const gap = tokens[last - 1].end;
      if (!isWordLike(tokens[last]) || tokens[last].start !== gap + 1 || text[gap] !== " ") break;
      if (tokens[last].case === LetterCase.Title && tokens[first].case === LetterCase.Lower) break;
      if (isPart[first] || isPart[last]) break;
      key += ` ${tokens[last].key}`;
      const id = opens ? lexicon.find(key) : UNKNOWN;
      const form = { text: key, id, readings: this.readingsOf(key, id), spelling: 0, own: 0 };
      if (form.readings.length > 0) {
        for (let at = first; at <= last; at++) form.own += this.formOf(tokens[at].key).own;
        spans.push({ first, end: last + 1, form });
      }
      if (id === UNKNOWN) break;
    }
    return spans;
  }

  /** The cost of a word's letters. */
  spellingOf(word: string): number {
    const cost = this.tables.spelling?.cost(word) ?? word.length * COST_PER_LETTER;
    return Math.max(0, Math.min(MAX_SPELLING_COST, cost));
  }

  private study(text: string): Form {
    const { lexicon, settings } = this.tables;
    const id = lexicon.find(text);
    const spelling = this.spellingOf(text);
    const own = id === UNKNOWN ? settings.values[Setting.NovelCost] + spelling : rarityOf(lexicon, id);
    return { text, id, readings: this.readingsOf(text, id), spelling, own };
  }

  /** A guess at a target that an earlier source gave adds only its process's cost to an earlier guess. */
  private readingsOf(text: string, id: number): Reading[] {
    const readings: Reading[] = [];
    for (const reading of this.sources.flatMap((source) => source.readings(text, id))) {
      const same =
        reading.arc === GUESSED
          ? readings.find(({ target, second }) => target === reading.target && second === reading.second)
          : undefined;
      if (!same) readings.push(reading);
      else if (same.arc === GUESSED) {
        for (const at of PROCESS_EVIDENCE)
          same.evidence[at] = Math.min(same.evidence[at], reading.evidence[at]);
      }
    }
    return readings;
  }
}
