import { ArcFlag, Evidence, Fact, Gloss, Listing } from "../../model/facts.js";
import type { Arc } from "../../model/lexicon.js";
import { editDistance, initialsOf, squeeze } from "../../text/similarity.js";
import { priorOf } from "../draft.js";
import type { Company } from "./company.js";
import type { General } from "./general.js";
import { FAINTEST_HABIT, isDerived, type Match, marksHalves } from "./propose.js";
import { tersenessOf, type Understanding } from "./understanding.js";
import { type Likeness, type Peer, sum, type Term, termOf, type Usage, usesOf } from "./usage.js";
import { consonantsOf, hasDigit, lacksMarks, piecesOf } from "./word-forms.js";
import { dot } from "./word-vectors.js";

export interface FormView {
  form: Term;
  key: string;
  understanding: Understanding;
  usage: Usage;
  general: General;
  company: Company;
  peers: readonly Peer[];
  own: { gain: number; share: number };
}

export interface ReadingView extends FormView, Required<Match> {
  /** The target's words, and the terms that mean it. */
  parts: string[];
  terms: Term[];
  likeness: Likeness;
  /** The same of a phrase's first word: "l/h" is written where "left" is. */
  opener: Likeness;
  fit: FormView["own"];
  topic: number;
  rarity: number;
  /** The shortlist's merit, and how far ahead of its best rival that is. */
  merit: number;
  lead: number;
  /** How many matches lead to the target. */
  ways: number;
}

/** A few domains could teach any accident, so a feature may be held to speak only for a reading or only against it. */
export enum Sway {
  Against = -1,
  Either = 0,
  For = 1,
}
const { Against, Either, For } = Sway;
type Features<View> = Record<string, readonly [Sway, (view: View) => number | boolean]>;

const ln = Math.log1p;
/** Stands for a channel that cannot write the form. */
const COSTLIEST = 30;
/** Uses are counted as if the corpus had at most this many words, so that the trees carry over to larger ones. */
const NOMINAL_SIZE = 100_000;

const scaled = (uses: number, { size }: Usage): number =>
  Math.log(0.001 + uses * Math.min(1, NOMINAL_SIZE / size));
const consonants = (word: string, { settings }: General): string =>
  squeeze(word[0] + consonantsOf(word.slice(1), settings.language));
const vowelsIn = (word: string, { settings }: General): number =>
  word.length - 1 - consonantsOf(word.slice(1), settings.language).length;
const arcOf = ({ general, key, target }: ReadingView): Arc | undefined =>
  general.draft.entries.get(key)?.arcs.find((arc) => arc.target === target);
const isFlagged = (view: ReadingView, flag: ArcFlag): boolean =>
  ((arcOf(view)?.evidence[Evidence.Flags] ?? 0) & flag) !== 0;
const isGlossed = (key: string, general: General): boolean =>
  ![Gloss.None, Gloss.Unclear].includes(general.fact(key, Fact.Gloss));
const corpusUses = ({ terms }: ReadingView): number => sum(terms.map(({ uses }) => uses));
const cleanUses = ({ terms }: ReadingView): number => sum(terms.map((term) => term.cleanUses));
/** ln(the uses that the clean text has / those that it would have if it wrote `uses` of the corpus's so). */
const cleanRatio = (found: number, uses: number, { usage, understanding }: FormView): number =>
  understanding.coverage * (ln(found) - ln((uses * usage.cleanSize) / usage.size));
const isOneWord = ({ parts }: ReadingView): boolean => parts.length === 1;

export const FORM_FEATURES: Features<FormView> = {
  // The corpus.
  wholeLanguage: [Either, ({ usage }) => usage.isWholeLanguage],
  density: [For, ({ understanding }) => understanding.density],
  terseness: [For, ({ understanding }) => understanding.terseness],
  // The form's letters.
  letters: [Either, ({ key }) => piecesOf(key).join("").length],
  slashed: [Either, ({ key }) => /[/.&]/.test(key)],
  digits: [Either, ({ key }) => hasDigit(key)],
  vowels: [Either, ({ key, general }) => vowelsIn(key, general)],
  stretched: [Either, ({ key }) => /(.)\1\1|(.)\2$/.test(key)],
  strangeness: [For, ({ key, general }) => general.strangeness(piecesOf(key).join(""))],
  derived: [Against, ({ key, usage, general }) => isDerived(key, usage, general)],
  inflected: [Either, ({ key, general }) => general.endingOf(key) !== ""],
  inflects: [
    Against,
    ({ key, general, understanding }) => general.has(key) && understanding.kinUses(key) > 0,
  ],
  // What the language at large makes of it.
  listed: [Against, ({ key, general }) => general.fact(key, Fact.Listing) === Listing.Word],
  listedName: [Against, ({ key, general }) => general.fact(key, Fact.Listing) === Listing.Name],
  rarity: [For, ({ key, general }) => general.rarity(key)],
  cleanRate: [Against, ({ key, general }) => Math.log(1e-9 + general.rate(key, Fact.CleanCount))],
  noisiness: [For, ({ key, general }) => general.fact(key, Fact.Noisiness)],
  informality: [For, ({ key, general }) => general.fact(key, Fact.Informality)],
  oftenShouted: [Against, ({ key, general }) => general.fact(key, Fact.Shouted)],
  oftenCapitalised: [Against, ({ key, general }) => general.fact(key, Fact.Capitalised)],
  named: [Against, ({ key, general }) => general.fact(key, Fact.Named)],
  // The share of its uses that the base's glossary mends, less the share that it keeps.
  glossMends: [
    For,
    ({ key, general }) => (isGlossed(key, general) ? 100 - 2 * general.fact(key, Fact.GlossKept) : 0),
  ],
  glossTerm: [Either, ({ key, general }) => general.fact(key, Fact.Gloss) === Gloss.Term],
  glossWord: [Against, ({ key, general }) => general.fact(key, Fact.Gloss) === Gloss.Word],
  // How this corpus uses it.
  uses: [Either, ({ form, usage }) => scaled(form.uses, usage)],
  samples: [Either, ({ form }) => Math.min(form.uses, 30)],
  overuse: [
    Either,
    ({ form, usage, general }) => Math.log(form.uses / usage.size) + general.rarity(form.key),
  ],
  capitalised: [Against, ({ form }) => form.capitalised],
  shouted: [Against, ({ form }) => form.shouted],
  inClean: [Against, (view) => cleanRatio(view.form.cleanUses, view.form.uses, view)],
  ownGain: [Against, ({ own }) => own.gain],
  ownShare: [Against, ({ own }) => own.share],
  ownTopic: [Against, ({ key, understanding }) => understanding.topicFit(key)],
  ownCompany: [Against, ({ key, company }) => company.suits(key)],
  bestPeer: [Either, ({ peers }) => Math.max(0, ...peers.map(({ cosine }) => cosine))],
  knownPeers: [
    For,
    ({ company, general }) => company.amongPeers("", (peer) => +(general.rarity(peer.split(" ")[0]) < 13)),
  ],
  namedPeers: [
    Against,
    ({ company, general }) => company.amongPeers("", (peer) => general.fact(peer, Fact.Capitalised)),
  ],
};

export const READING_FEATURES: Features<ReadingView> = {
  // How the form would come from the target.
  truncation: [Either, ({ style }) => style === "truncation"],
  skeleton: [Either, ({ style }) => style === "skeleton"],
  typo: [Either, ({ style }) => style === "typo"],
  initials: [Either, ({ style }) => style === "initials"],
  collocation: [Either, ({ style }) => style === "collocation"],
  contraction: [Either, ({ style }) => style === "contraction"],
  variant: [Either, ({ style }) => style === "variant"],
  joined: [Either, ({ style }) => style === "joined"],
  merge: [Either, ({ style }) => style === "merge"],
  chained: [Either, ({ spelling, target }) => spelling !== target],
  ways: [For, ({ ways }) => ways],
  merit: [For, ({ merit }) => merit],
  lead: [For, ({ lead }) => lead],
  mistyped: [Against, ({ mistyped }) => (mistyped >= 0 ? mistyped : -1)],
  dropped: [Against, ({ dropped, style }) => (dropped >= 0 ? dropped : style === "typo" ? COSTLIEST : -1)],
  distance: [Either, ({ key, target }) => editDistance(key, target)],
  lostLetters: [Either, ({ key, target }) => target.length - key.length],
  keptShare: [Either, ({ key, target }) => key.length / target.length],
  lostConsonants: [
    Either,
    ({ key, target, general }) => consonants(target, general).length - consonants(key, general).length,
  ],
  firstConsonants: [
    For,
    ({ key, target, general }) => consonants(target, general).startsWith(consonants(key, general)),
  ],
  keptFirst: [For, ({ key, target }) => key[0] === target[0]],
  keptLast: [Either, ({ key, target }) => key.at(-1) === target.at(-1)],
  sameLetters: [
    For,
    ({ key, target }) => key.length === target.length && [...key].sort().join() === [...target].sort().join(),
  ],
  sameSqueezed: [For, ({ key, target }) => squeeze(key) === squeeze(target)],
  apostrophe: [For, ({ key, target }) => lacksMarks(key, target)],
  cutBeforeVowel: [
    For,
    ({ key, target, general }) =>
      target.startsWith(key) && general.settings.language.vowels.includes(target[key.length]),
  ],
  lostWord: [
    Against,
    ({ key, target, general }) =>
      target.length > key.length + 2 && target.startsWith(key) && general.has(target.slice(key.length)),
  ],
  halves: [
    For,
    ({ style, key, spelling, general }) =>
      style === "contraction" && marksHalves(piecesOf(key), spelling, general),
  ],
  wholePiece: [
    For,
    ({ key, target }) =>
      key.includes("/") && piecesOf(key).some((piece) => piece.length > 2 && target.includes(piece)),
  ],
  shoutedWord: [Against, (view) => (isOneWord(view) ? view.form.shouted - (view.terms[0]?.shouted ?? 0) : 0)],
  // What the base says of the pair.
  usual: [For, (view) => isFlagged(view, ArcFlag.Usual)],
  habit: [For, (view) => Math.max(FAINTEST_HABIT, priorOf(arcOf(view)))],
  glossShare: [For, (view) => arcOf(view)?.evidence[Evidence.GlossShare] ?? 0],
  glossedOther: [
    Against,
    (view) =>
      view.general.fact(view.key, Fact.Gloss) === Gloss.Readings &&
      !arcOf(view)?.evidence[Evidence.GlossShare],
  ],
  attested: [For, (view) => isFlagged(view, ArcFlag.Attested)],
  // The target in the language at large.
  words: [Either, ({ parts }) => parts.length],
  targetLetters: [Either, ({ target }) => target.length],
  targetRarity: [Either, ({ rarity }) => rarity],
  commonestPart: [Either, ({ parts, general }) => Math.min(...parts.map((word) => general.rarity(word)))],
  generalCohesion: [For, ({ target, general }) => general.cohesion(target)],
  targetListed: [For, ({ parts, general }) => parts.every((word) => general.has(word))],
  targetStrangeness: [
    Against,
    ({ parts, general }) =>
      Math.max(...parts.map((word) => (general.has(word) ? 0 : general.strangeness(word)))),
  ],
  targetCapitalised: [
    Against,
    ({ parts, general }) => Math.min(...parts.map((word) => general.fact(word, Fact.Capitalised))),
  ],
  targetNoisiness: [Either, ({ target, general }) => general.fact(target, Fact.Noisiness)],
  lostEnding: [
    Against,
    ({ key, target, general }) => general.endingOf(target) !== "" && key.at(-1) !== target.at(-1),
  ],
  // The target in this corpus.
  written: [For, ({ terms }) => terms.length > 0],
  targetUses: [For, (view) => scaled(corpusUses(view), view.usage)],
  ratio: [Either, (view) => Math.log((corpusUses(view) + 0.5) / (view.form.uses + 0.5))],
  terserThanUsual: [
    Against,
    (view) => tersenessOf(view.form, termOf(view.usage, view.target)) - view.understanding.terseness,
  ],
  claimed: [
    Either,
    (view) => ln(corpusUses(view) - (termOf(view.usage, view.target)?.uses ?? 0)) - ln(view.form.uses),
  ],
  kinUses: [
    Either,
    (view) =>
      view.usage.isWholeLanguage ? 0 : ln(view.understanding.kinUses(view.target)) - ln(corpusUses(view)),
  ],
  cleanSurplus: [For, (view) => cleanRatio(cleanUses(view), corpusUses(view), view)],
  cleanMismatch: [
    Against,
    (view) => Math.abs(cleanRatio(cleanUses(view), corpusUses(view) + view.form.uses, view)),
  ],
  wholeness: [For, ({ terms }) => Math.max(0, ...terms.map(({ wholeness }) => wholeness))],
  cohesion: [
    For,
    ({ parts, terms, understanding }) =>
      parts.length === 1
        ? 0
        : ln(sum(terms.map(usesOf))) - ln(Math.min(...parts.map((word) => understanding.usesOf(word)))),
  ],
  initialsRank: [
    Against,
    ({ parts, target, understanding }) =>
      parts.length === 1
        ? 0
        : ((understanding.phrasesByInitials.get(initialsOf(target))?.indexOf(target) ?? -1) + 100) % 100,
  ],
  topic: [For, ({ topic }) => topic],
  // The target in the form's places.
  cosine: [For, ({ likeness }) => likeness.cosine],
  behindPeer: [
    For,
    ({ likeness, peers }) => likeness.cosine / Math.max(0.01, ...peers.map(({ cosine }) => cosine)),
  ],
  closer: [Against, ({ likeness }) => likeness.closer],
  openerCloser: [Against, ({ parts, opener }) => (parts.length > 1 ? opener.closer : 0)],
  fit: [For, ({ likeness }) => likeness.fit],
  backFit: [For, ({ likeness }) => likeness.backFit],
  gain: [For, ({ fit }) => fit.gain],
  called: [For, ({ fit }) => fit.share],
  company: [For, ({ target, company }) => company.suits(target)],
  likePeers: [
    For,
    ({ target, company, general: { vectors } }) =>
      company.amongPeers(target, (peer) => dot(vectors.of(target), vectors.of(peer))),
  ],
  endsLikePeers: [
    For,
    ({ target, company, general }) =>
      company.amongPeers(target, (peer) => +(general.endingOf(peer) === general.endingOf(target))),
  ],
  likeForm: [For, ({ key, target, general: { vectors } }) => dot(vectors.of(target), vectors.of(key))],
  kinship: [For, ({ target, company }) => company.kinship(target)],
  // A row seldom says one thing twice: "LN" is not "loin" in "LOIN,LN".
  together: [Against, ({ parts, company }) => Math.min(...parts.map((word) => company.near.get(word) ?? 0))],
};

export const FEATURE_NAMES: readonly string[] = Object.keys({ ...FORM_FEATURES, ...READING_FEATURES });
