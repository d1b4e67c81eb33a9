import { channelKernels } from "../../channel/kernels.js";
import { toNats } from "../../model/cost.js";
import { Fact, Listing, SCORE_PER_NAT } from "../../model/facts.js";
import { soundsOf } from "../../text/language.js";
import { isSubsequence } from "../../text/similarity.js";
import { isBanned, priorOf } from "../draft.js";
import type { General } from "./general.js";
import { changesMeaning, SUSPECT_NOISINESS } from "./roles.js";
import type { Understanding } from "./understanding.js";
import { type Peer, type Term, type Usage, usesOf } from "./usage.js";
import { Vocabulary } from "./vocabulary.js";
import {
  consonantsOf,
  isPlainWord,
  lacksMarks,
  piecesOf,
  rootsOf,
  SHORTEST_STEM,
  stemsOf,
} from "./word-forms.js";

/** How a form can come from a longer or better one. */
export type Style =
  | "truncation" // The first letters: "cust".
  | "skeleton" // Letters left out: "acct".
  | "typo" // A slip, or a spelling by sound.
  | "initials" // Each letter or piece starts a word of a phrase in the corpus: "eta", "c/back".
  | "collocation" // The same of a phrase that the corpus has only the start of: "r/h" beside "right".
  | "contraction" // The pieces make one word: "w/house".
  | "variant" // Understood shorthand with other punctuation or with an ending: "na" beside "n/a", "accts".
  | "joined" // A phrase without its space.
  | "merge"; // A word with a space in it.

export interface Match {
  style: Style;
  /** What the form was matched with, which may itself be shorthand. */
  spelling: string;
  /** -ln P(form | spelling) by each channel, for a match of one word with another. */
  dropped?: number;
  mistyped?: number;
  /** The spelling with its own shorthand written out. */
  target?: string;
}

/** How much a word's fit to the topic takes off its rarity, in nats, and how rare it may then be. */
export const TOPICAL = { lift: 3, rarest: 15.5 };
/** An unlisted word is searched for if it has so many uses, and one in so many words. */
const SEARCHED = { uses: 2, oneIn: 500_000 };
const MOST = { phrases: 16, openers: 12, contractions: 6, mistyped: 30 };
/** The log-odds below which a reading in the base says nothing. */
export const FAINTEST_HABIT = -5;
/** A shorter form is no slip for whatever is one letter off, and does not lose its first letter. */
const SHORTEST = { typo: 3, misspelt: 5 };

export function styleOf(form: string, word: string): "truncation" | "skeleton" | "typo" {
  return word.startsWith(form) ? "truncation" : isSubsequence(form, word) ? "skeleton" : "typo";
}

/** Whether the word is one of the corpus's own behind a prefix that bears meaning: "resecured". */
export function isDerived(word: string, { words }: Usage, general: General): boolean {
  return rootsOf(word, general.settings.language).some((root) => general.has(root) && words.has(root));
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

/** Finds the words, of the corpus and of the language, that forms look like. They are the same in every round. */
export class WordMatcher {
  private readonly vocabularies: Vocabulary[];

  constructor(private readonly understanding: Understanding) {
    const { usage, general } = understanding;
    const least = Math.max(SEARCHED.uses, usage.size / SEARCHED.oneIn);
    const own = [...usage.words.values()]
      .filter(({ key }) => key.length > 1 && isPlainWord(key))
      .filter((word) => usesOf(word) >= (understanding.isSpeltOut(word.key) ? 1 : least))
      .map((word) => [word.key, Math.log((usage.size + usage.cleanSize) / usesOf(word))] as const);
    const topical = general.words
      .filter(([word]) => usesOf(usage.words.get(word)) === 0)
      .map(
        ([word, rarity]) =>
          [word, Math.max(0, rarity - TOPICAL.lift * understanding.topicFit(word))] as const,
      )
      .filter(([, rarity]) => rarity <= TOPICAL.rarest);
    this.vocabularies = [own, topical].filter(({ length }) => length > 0).map((each) => new Vocabulary(each));
  }

  /** A list for each form. */
  match(forms: readonly Term[], peersOf: (form: Term) => readonly Peer[]): Match[][] {
    const { general } = this.understanding;
    const { draft, drops, settings } = general;
    const letters = forms.map(({ key }) => key.replace(/^(\p{L}+)\/$/u, "$1"));
    const found = this.vocabularies.map((vocabulary) => vocabulary.search(letters, general));
    const sounds = soundsOf(settings.language).filter(([word]) => general.has(word));
    const lists = forms.map((form, index): Match[] => {
      const written = letters[index];
      if (written.includes(" ")) return [];
      const isNear = (word: string): boolean =>
        styleOf(written, word) === "typo"
          ? written.length >= SHORTEST.typo
          : written[0] === word[0] || written.length >= SHORTEST.misspelt;
      const arcs = draft.entries.get(form.key)?.arcs ?? [];
      const spellings = new Set([
        ...(/[/.&]/.test(written) ? [] : found.flatMap((each) => each[index]).filter(isNear)),
        ...peersOf(form).map(({ key }) => key),
        ...arcs.filter((arc) => priorOf(arc) > FAINTEST_HABIT).map(({ target }) => target),
        ...sounds.filter(([, symbol]) => symbol === written).map(([word]) => word),
      ]);
      const respelt = [...spellings].filter((spelling) => this.mayRespell(form.key, written, spelling));
      return [...new Set([...respelt, ...general.glossesOf(form.key)])].map((spelling) => ({
        style: styleOf(written, spelling),
        spelling,
      }));
    });
    const costs = channelKernels(settings.backend).channelCosts(
      draft.channel,
      lists.flatMap((list, index) => list.map(() => letters[index])),
      lists.flat().map(({ spelling }) => spelling),
    );
    let priced = 0;
    return lists.map((list, index) => {
      for (const match of list) {
        match.mistyped = toNats(costs[priced++]);
        if (match.style !== "typo" && drops && !match.spelling.includes(" "))
          match.dropped = toNats(drops.align(letters[index], match.spelling).cost);
      }
      const glosses = general.glossesOf(forms[index].key);
      const near = list.filter(
        ({ style, spelling, mistyped = 0 }) =>
          style !== "typo" || mistyped <= MOST.mistyped || glosses.includes(spelling),
      );
      return [...near, ...this.contractions(piecesOf(forms[index].key))];
    });
  }

  private mayRespell(form: string, written: string, spelling: string): boolean {
    const { usage, general } = this.understanding;
    const { language } = general.settings;
    if (spelling === written || spelling === form) return false;
    if (lacksMarks(form, spelling)) return true;
    if (form.at(-1) !== spelling.at(-1) && stemsOf(form, language).includes(spelling)) return false;
    if (changesMeaning({ language, list: general }, form, spelling)) return false;
    if (!general.has(form) && !isDerived(form, usage, general)) return true;
    // "air" is short for neither "aircon" nor "airs".
    if (!spelling.split(" ").every((word) => general.has(word))) return false;
    if (stemsOf(spelling, language).includes(form)) return false;
    // Lists hold "hr" too, and slang. Nobody else leaves out letters so as to spell a word: "hose" is never "house".
    const [style, rest] = [styleOf(written, spelling), form.slice(1)];
    const isWord = general.fact(form, Fact.Listing) === Listing.Word && consonantsOf(rest, language) !== rest;
    const isSlang =
      usage.isWholeLanguage && general.fact(form, Fact.Noisiness) >= SUSPECT_NOISINESS * SCORE_PER_NAT;
    return isSlang || style === "truncation" || (style === "skeleton" && !isWord);
  }

  private contractions(pieces: readonly string[]): Match[] {
    const holds = (word: string): boolean =>
      pieces[1].length > 2
        ? word.includes(pieces[1], pieces[0].length + 1)
        : marksHalves(pieces, word, this.understanding.general);
    return (pieces.length === 2 ? this.vocabularies : [])
      .flatMap((vocabulary) => vocabulary.startingWith(pieces[0]).filter(holds).slice(0, MOST.contractions))
      .map((spelling) => ({ style: "contraction", spelling }));
  }
}

function* variantsOf(form: string, understanding: Understanding): Iterable<Match> {
  const { general, meanings, formsByLetters } = understanding;
  const pieces = piecesOf(form);
  for (const spelling of formsByLetters.get(pieces.join("")) ?? []) {
    // A slash says where a word starts, which a form without one cannot tell.
    if (piecesOf(spelling).length < pieces.length && !meanings.get(spelling)?.includes(" ")) continue;
    if (understanding.isIndependent(spelling, form)) yield { style: "variant", spelling };
  }
  for (const ending of general.settings.language.inflections.filter((each) => form.endsWith(each))) {
    const spelling = form.slice(0, -ending.length).replace(/'$/, "");
    if (ending.includes("'") || (meanings.get(spelling) ?? spelling) === spelling) continue;
    const target = understanding.meaningOf(spelling) + ending;
    if (general.has(target) || understanding.spellings.has(target))
      yield { style: "variant", spelling, target };
  }
}

function* phrasesOf({ key: form, uses }: Term, understanding: Understanding): Iterable<Match> {
  const { usage, general, meanings } = understanding;
  const { readings } = general.settings.language;
  const isSlashed = /[/.&]/.test(form);
  const pieces = isSlashed ? piecesOf(form) : [...form];
  const fits = (word: string, at: number): boolean =>
    word.startsWith(pieces[at]) ||
    word === meanings.get(pieces[at]) ||
    !!readings[pieces[at]]?.includes(word);
  const initials = pieces.map((piece) => (Object.hasOwn(readings, piece) ? readings[piece][0] : piece)[0]);
  let room = MOST.phrases;
  for (const spelling of understanding.phrasesByInitials.get(initials.join("")) ?? []) {
    if (spelling === pieces.join(" ") || !spelling.split(" ").every(fits)) continue;
    if (understanding.witnesses(spelling, form).length === 0) continue;
    yield { style: "initials", spelling };
    if (--room === 0) break;
  }
  // Some phrase has any two plain letters as its initials, so one that is never written needs a slash, or understood shorthand to extend.
  const openers =
    pieces.length === 2 && isSlashed
      ? (understanding.wordsByInitial.get(form[0]) ?? [])
          .filter((word) => fits(word, 0))
          .slice(0, MOST.openers)
      : (understanding.formsByLetters.get(pieces.slice(0, -1).join("")) ?? [])
          .filter((other) => understanding.isIndependent(other, form))
          .map(understanding.meaningOf)
          .filter((meaning) => pieces.length > 2 && meaning.split(" ").length === pieces.length - 1);
  for (const opener of uses > 1 && !usage.isWholeLanguage ? openers : [])
    for (const next of general.collocates(opener, pieces[pieces.length - 1]))
      yield { style: "collocation", spelling: `${opener} ${next}` };
  for (let cut = 1; !isSlashed && !general.has(form) && cut < form.length; cut++) {
    const spelling = `${form.slice(0, cut)} ${form.slice(cut)}`;
    // A domain's codes are written both ways too, as in "xr 500".
    const isOfWords = usage.isWholeLanguage || spelling.split(" ").every((word) => general.has(word));
    if (usage.phrases.has(spelling) && isOfWords && form.length > SHORTEST_STEM)
      yield { style: "joined", spelling, target: spelling };
  }
}

/** What a form could stand for, given the words that it looks like and the shorthand that is understood so far. */
export function propose(
  form: Term,
  words: readonly Match[],
  understanding: Understanding,
): Required<Match>[] {
  const { key } = form;
  const variants = [...variantsOf(key, understanding)];
  // In a domain, understood shorthand with an ending has that ending on purpose: "mgrs" is no slip for "manager".
  const isInflected = !understanding.usage.isWholeLanguage && variants.some(({ target }) => target);
  const near = words.filter(
    ({ spelling }) => !isInflected || spelling.at(-1) === key.at(-1) || isSubsequence(key, spelling),
  );
  const matches: Match[] = key.includes(" ")
    ? [{ style: "merge", spelling: key.replaceAll(" ", "") }]
    : [...variants, ...phrasesOf(form, understanding), ...near];
  return matches.flatMap(({ style, spelling, mistyped = Number.NaN, dropped = Number.NaN, ...match }) => {
    const { target = understanding.meaningOf(spelling) } = match;
    // A letter more, less or other than a short form makes another short form: "rhs" is no slip for "lhs".
    const isLookalike =
      mistyped >= 0 &&
      spelling !== target &&
      spelling.length < SHORTEST.misspelt &&
      !key.startsWith(spelling);
    if (isLookalike && (style === "typo" || target.includes(" ")) && !understanding.usage.isWholeLanguage)
      return [];
    if (target.split(" ").includes(key) || !understanding.isSpeltOut(target)) return [];
    if (spelling !== target && !understanding.isIndependent(spelling, key)) return [];
    return isBanned(understanding.general.draft.entries, target)
      ? []
      : { style, spelling, target, mistyped, dropped };
  });
}
