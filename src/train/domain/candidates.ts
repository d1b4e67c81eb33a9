import { channelKernels } from "../../channel/kernels.js";
import { toNats } from "../../model/cost.js";
import { ArcFlag, Fact, Listing } from "../../model/facts.js";
import { initialsOf, isSubsequence } from "../../text/similarity.js";
import { hasFlag, isBanned } from "../draft.js";
import { changesMeaning } from "../readings/roles.js";
import { addTo, type DomainText, usesOf } from "./domain-text.js";
import type { General } from "./general.js";
import { Topic } from "./topic.js";
import type { Understanding } from "./understanding.js";
import { Vocabulary } from "./vocabulary.js";
import { consonantsOf, isPlainWord, piecesOf, rootsOf, SHORTEST_STEM, stemsOf } from "./word-forms.js";

/**
 * How a form can come from a longer or better one.
 * - `truncation`: the first letters, "cust".
 * - `skeleton`: letters left out, "acct".
 * - `typo`: a slip.
 * - `initials`: "eta".
 * - `pieces`: each piece starts a word, "c/back".
 * - `collocation`: either of those, of a phrase that the domain has only the first word of, "r/h" beside "right".
 * - `extension`: the initials of understood shorthand and of one word more, "lhs" beside "l/h".
 * - `contraction`: the pieces make one word, "w/house".
 * - `variant`: another way to punctuate shorthand that is already understood, "na" beside "n/a".
 * - `inflection`: understood shorthand with an ending, "accts".
 * - `joined`: a phrase without its space.
 */
export type Style =
  | "truncation"
  | "skeleton"
  | "typo"
  | "initials"
  | "pieces"
  | "collocation"
  | "extension"
  | "contraction"
  | "variant"
  | "inflection"
  | "joined";

export interface Match {
  style: Style;
  /** What the form was matched with, which may itself be shorthand. */
  spelling: string;
  /** -ln P(form | spelling) by each channel, for a match of one plain word with another. */
  dropped?: number;
  mistyped?: number;
}

export interface Candidate extends Match {
  /** The spelling with its own shorthand written out. */
  target: string;
}

/** How much a word's fit to the topic takes off its rarity, in nats, and how rare it may then be. */
const TOPICAL = { lift: 3, rarest: 15.5 };
const MOST_PHRASES = 8;
const MOST_OPENERS = 12;
const MOST_CONTRACTIONS = 6;
const LEAST_ANALOGUE_USES = 3;
const SHORTEST_WITH_TYPO = 3;
const SHORTEST_MISSPELT = 5;

export function styleOf(form: string, word: string): "truncation" | "skeleton" | "typo" {
  return word.startsWith(form) ? "truncation" : isSubsequence(form, word) ? "skeleton" : "typo";
}

/** Whether the word is one of the domain's own behind a prefix that bears meaning: "resecured". */
export function isDerived(word: string, domain: DomainText, general: General): boolean {
  return rootsOf(word, general.settings.language).some((root) => general.has(root) && domain.uses(root) > 0);
}

/** Lists hold "hr" and "ln" too. Nobody leaves out letters so as to spell a real word: "hose" is never "house". */
export function readsAsWord(form: string, general: General): boolean {
  const rest = form.slice(1);
  return (
    general.fact(form, Fact.Listing) === Listing.Word &&
    consonantsOf(rest, general.settings.language) !== rest
  );
}

/** Whether slashed pieces start the two halves of a word: "w/h", "ware-house". */
export function marksHalves([head, tail]: readonly string[], word: string, general: General): boolean {
  for (let joint = word.indexOf(tail, head.length + 1); joint > 0; joint = word.indexOf(tail, joint + 1)) {
    const [first, second] = [word.slice(0, joint), word.slice(joint)];
    const opens =
      general.settings.language.prefixes.includes(first) || (first.length > 1 && general.has(first));
    if (opens && (second.length > 3 || (second === tail && tail.length > 1)) && general.has(second))
      return true;
  }
  return false;
}

/** The single words, of the domain and of the base, that each form looks like. They stay the same in every round. */
export function matchWords(forms: readonly string[], understanding: Understanding): Map<string, Match[]> {
  const { domain, general } = understanding;
  const { draft, drops, settings } = general;
  const { language } = settings;
  const own = new Vocabulary(
    [...domain.words.values()]
      .filter((word) => usesOf(word) > 0 && word.key.length >= SHORTEST_STEM && isPlainWord(word.key))
      .map((word) => [word.key, Math.log((domain.size + domain.cleanSize) / usesOf(word))] as const),
  );
  const topic = new Topic(understanding);
  const topical = general.words
    .map(([word, rarity]) => [word, Math.max(0, rarity - TOPICAL.lift * topic.fit(word))] as const)
    .filter(([word, rarity]) => rarity <= TOPICAL.rarest && domain.uses(word) === 0);
  const vocabularies = [own, new Vocabulary(topical)];
  const letters = forms.map((form) => form.replace(/^(\p{L}+)\/$/u, "$1"));
  const found = vocabularies.map((vocabulary) => vocabulary.search(letters, general));
  const matches = new Map<string, Match[]>();
  const pairs: [string, Match][] = [];
  forms.forEach((form, index) => {
    const written = letters[index];
    const pieces = piecesOf(form);
    if (!isPlainWord(written)) {
      const holds = (word: string): boolean =>
        pieces[1].length > 2
          ? word.includes(pieces[1], pieces[0].length + 1)
          : marksHalves(pieces, word, general);
      for (const vocabulary of pieces.length === 2 ? vocabularies : []) {
        for (const spelling of vocabulary.startingWith(pieces[0]).filter(holds).slice(0, MOST_CONTRACTIONS))
          addTo(matches, form, { style: "contraction", spelling });
      }
      return;
    }
    const habits = (draft.entries.get(form)?.arcs ?? []).filter((arc) => hasFlag(arc, ArcFlag.Usual));
    const isWhole = general.has(form) || isDerived(form, domain, general);
    for (const spelling of new Set([
      ...found.flatMap((each) => each[index]),
      ...habits.map(({ target }) => target),
    ])) {
      const style = styleOf(written, spelling);
      if (spelling === written || spelling.includes(" ") || stemsOf(form, language).includes(spelling))
        continue;
      if (
        style === "typo"
          ? isWhole || written.length < SHORTEST_WITH_TYPO
          : written[0] !== spelling[0] && written.length < 5
      )
        continue;
      if (style === "skeleton" && readsAsWord(form, general)) continue;
      if (changesMeaning({ language, list: general }, form, spelling)) continue;
      // "air" is not short for the domain's "aircon".
      if (general.has(form) && !general.has(spelling)) continue;
      if (rootsOf(spelling, language).includes(form)) continue;
      if (isWhole && stemsOf(spelling, language).includes(form)) continue;
      const dropped = style === "typo" || !drops ? undefined : toNats(drops.align(written, spelling).cost);
      const match = { style, spelling, dropped };
      addTo(matches, form, match);
      pairs.push([written, match]);
    }
  });
  const costs = channelKernels(settings.backend).channelCosts(
    draft.channel,
    pairs.map(([written]) => written),
    pairs.map(([, { spelling }]) => spelling),
  );
  for (const [index, [, match]] of pairs.entries()) match.mistyped = toNats(costs[index]);
  return matches;
}

/** A letter more, less or other than a short form makes another short form: "rhs" is no slip for "lhs". */
function isLookalike({ style, spelling, target, mistyped }: Candidate): boolean {
  if (mistyped === undefined || spelling === target || spelling.length >= SHORTEST_MISSPELT) return false;
  return style === "typo" || target.includes(" ");
}

/** The phrase with each of its words left open in turn. */
function patternsOf(phrase: string): string[] {
  const words = phrase.split(" ");
  return words.map((_, index) => words.with(index, "*").join(" "));
}

/** Finds what a form could stand for, given the shorthand that is understood so far. */
export class Candidates {
  /** Commonest first. */
  private readonly phrasesByInitials = new Map<string, string[]>();
  private readonly wordsByInitial = new Map<string, string[]>();
  private readonly initialsUses = new Map<string, number>();
  private readonly shorthandByLetters = new Map<string, string[]>();
  private readonly shorthandByPattern = new Map<string, string[]>();

  constructor(
    private readonly understanding: Understanding,
    private readonly words: ReadonlyMap<string, readonly Match[]>,
  ) {
    const phrases = [...understanding.spellings]
      .filter(([meaning]) => meaning.includes(" ") && !/(^| )\S( |$)/.test(meaning))
      .map(([meaning, terms]) => ({ meaning, uses: terms.reduce((sum, term) => sum + usesOf(term), 0) }));
    for (const { meaning, uses } of phrases.sort((a, b) => b.uses - a.uses)) {
      const initials = initialsOf(meaning);
      addTo(this.phrasesByInitials, initials, meaning);
      this.initialsUses.set(initials, this.usesOfInitials(initials) + uses);
    }
    const { domain, general } = understanding;
    for (const { key } of [...domain.words.values()].sort((a, b) => usesOf(b) - usesOf(a)))
      if (key.length > 2 && general.has(key) && domain.uses(key) > 0) addTo(this.wordsByInitial, key[0], key);
    for (const [form, meaning] of understanding.meanings) {
      if (form === meaning) continue;
      addTo(this.shorthandByLetters, piecesOf(form).join(""), form);
      if (meaning.includes(" ") && domain.uses(form) >= LEAST_ANALOGUE_USES)
        for (const pattern of patternsOf(meaning)) addTo(this.shorthandByPattern, pattern, form);
    }
  }

  /** The uses of all phrases with these initials. */
  usesOfInitials(initials: string): number {
    return this.initialsUses.get(initials) ?? 0;
  }

  /** Whether other shorthand is the initials of this phrase but for one word: "l/h" vouches for "right hand". */
  hasAnalogue(phrase: string, form: string): boolean {
    return patternsOf(phrase).some((pattern) =>
      this.shorthandByPattern
        .get(pattern)
        ?.some(
          (other) =>
            this.understanding.meaningOf(other) !== phrase && this.understanding.isIndependent(other, form),
        ),
    );
  }

  of(form: string): Candidate[] {
    const { understanding } = this;
    const { entries } = understanding.general.draft;
    return [...(this.words.get(form) ?? []), ...this.builtOn(form), ...this.phrases(form)]
      .map((match) => ({ target: understanding.meaningOf(match.spelling), ...match }))
      .filter((candidate) => !isLookalike(candidate) && !candidate.target.split(" ").includes(form))
      .filter(({ target }) => understanding.isSpeltOut(target) && !isBanned(entries, target));
  }

  /** The phrases that understood shorthand with these pieces is the initials of. */
  private meaningsOf(pieces: readonly string[], form: string): Set<string> {
    const { understanding } = this;
    return new Set(
      (this.shorthandByLetters.get(pieces.join("")) ?? [])
        .filter((other) => understanding.isIndependent(other, form))
        .map((other) => understanding.meaningOf(other))
        .filter((meaning) => meaning.split(" ").length === pieces.length),
    );
  }

  private *builtOn(form: string): Iterable<Match | Candidate> {
    const { general, meanings } = this.understanding;
    const pieces = piecesOf(form);
    for (const spelling of this.shorthandByLetters.get(pieces.join("")) ?? []) {
      // A slash says where a word starts, which a form without one cannot tell.
      if (piecesOf(spelling).length < pieces.length && !meanings.get(spelling)?.includes(" ")) continue;
      if (this.understanding.isIndependent(spelling, form)) yield { style: "variant", spelling };
    }
    for (const ending of general.settings.language.inflections.filter((each) => form.endsWith(each))) {
      const spelling = form.slice(0, -ending.length).replace(/'$/, "");
      if (ending.includes("'") || (meanings.get(spelling) ?? spelling) === spelling) continue;
      const target = this.understanding.meaningOf(spelling) + ending;
      if (general.has(target) || this.understanding.spellings.has(target))
        yield { style: "inflection", spelling, target };
    }
  }

  private *phrases(form: string): Iterable<Match> {
    const { domain, general, meanings } = this.understanding;
    const isPlain = isPlainWord(form);
    const pieces = isPlain
      ? [...form]
      : piecesOf(form).map((piece) => (piece === "&" ? (meanings.get(piece) ?? piece) : piece));
    const fits = (phrase: string): boolean =>
      phrase !== pieces.join(" ") &&
      phrase
        .split(" ")
        .every((word, index) => word.startsWith(pieces[index]) || word === meanings.get(pieces[index])) &&
      this.understanding.witnesses(phrase, form).length > 0;
    let room = MOST_PHRASES;
    for (const spelling of this.phrasesByInitials.get(initialsOf(pieces.join(" "))) ?? []) {
      if (fits(spelling) && room-- > 0) yield { style: isPlain ? "initials" : "pieces", spelling };
      if (room === 0) break;
    }
    const openers =
      pieces.length === 2 && domain.uses(form) > 1 ? (this.wordsByInitial.get(form[0]) ?? []) : [];
    for (const opener of openers.filter((word) => word.startsWith(pieces[0])).slice(0, MOST_OPENERS)) {
      for (const spelling of general.collocates(opener, pieces[1]).map((next) => `${opener} ${next}`))
        if (this.understanding.witnesses(spelling, form).length === 0)
          yield { style: "collocation", spelling };
    }
    for (const head of pieces.length > 2 ? this.meaningsOf(pieces.slice(0, -1), form) : []) {
      for (const next of general.collocates(head, pieces[pieces.length - 1]))
        yield { style: "extension", spelling: `${head} ${next}` };
    }
    for (let cut = 2; isPlain && !general.has(form) && cut < form.length - 1; cut++) {
      const spelling = `${form.slice(0, cut)} ${form.slice(cut)}`;
      if (domain.uses(spelling) > domain.uses(form)) yield { style: "joined", spelling };
    }
  }
}
