import {
  ArcFlag,
  CHANNEL_PER_NAT,
  Evidence,
  Fact,
  fromCountByte,
  INFORMALITY_PER_NAT,
  Listing,
  NOT_BY,
} from "../../model/facts.js";
import type { Entries, Entry } from "../../model/lexicon.js";
import type { Language } from "../../text/language.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import { hasFlag, isKind, usualArc } from "../draft.js";
import { sharesOf } from "../shares.js";
import { Lotteries, Lottery } from "./lottery.js";

/** A habit is drilled if it has this share of its form's uses; a letter or digit has so many that less will do. */
const LEAST_SHARE = { word: 0.6, symbol: 0.08 };
const JARGON = { uses: 15, kept: 0.6 };
const LONGEST_IMPOSTOR = 5;
const COMMON_USES = 1000;
/** In percent. A form that is oftener in capitals may be a name's initials. */
const MOST_SHOUTED = 25;
/** What a short form that is seldom shorthand counts for as an impostor. */
const ODD_WEIGHT = 0.08;

/** A clipped word is a term if its lines are no more informal than this, in nats. */
const TERM = { length: 4, dropped: 3, informality: 0.5 };
/** So is a word of this length that is this many nats from its target by every channel. */
const REMOTE = { length: 6, cost: 10 };

/** Whether careful writers use a form that no label wrote out: a clipping such as "config", or a word of their trade. */
export function isTerm(form: string, entry: Entry): boolean {
  const { facts } = entry;
  const usual = usualArc(entry);
  if (!usual) return false;
  const { target, evidence } = usual;
  const isClipped =
    form.length >= TERM.length &&
    target.length >= form.length + TERM.dropped &&
    target.startsWith(form.replace(/s$/, ""));
  const isRemote =
    form.length >= REMOTE.length &&
    !hasFlag(usual, ArcFlag.Attested) &&
    Math.min(evidence[Evidence.Typo], evidence[Evidence.Dropped]) >= REMOTE.cost * CHANNEL_PER_NAT;
  return (
    (isClipped || isRemote) &&
    facts[Fact.GoldCount] === 0 &&
    facts[Fact.Informality] <= TERM.informality * INFORMALITY_PER_NAT
  );
}

export const isSayable = (form: string, { vowels }: Language): boolean =>
  [...form].some((letter) => vowels.includes(letter));

/** What a lexicon says of how words are miswritten, turned round: by the word that is meant. */
export class Forms {
  /** Shorthand, weighed by its rate in noisy text for each use of the target. */
  readonly habits = new Lotteries<string>();
  readonly confusions = new Lotteries<string>();
  /** Short forms that are mostly shorthand, but could as well be a letter, a code, a unit or a name. */
  readonly impostors = {
    letters: new Lottery<string>(),
    codes: new Lottery<string>(),
    words: new Lottery<string>(),
    /** Those of the words that are too short or too rare for their lower case to rule out another sense. */
    plain: new Lottery<string>(),
    /** Those that can be said aloud. */
    names: new Lottery<string>(),
  };

  /** Common shorthand that cannot be said aloud, and so is no name or foreign word, with what it means. */
  readonly unmistakable = new Lottery<[form: string, meant: string]>();
  /** Common acronyms of chat, which can be thrown in anywhere, with what they mean. */
  readonly interjections = new Lottery<[form: string, meant: string]>();
  /** The letter for each word that sounds like its name, if noisy text has it so. */
  readonly letterFor = new Map<string, string>();
  /** The digits that are written for words. */
  readonly spokenDigits = new Set<string>();

  /** Unlisted words that many people write on purpose. */
  readonly jargon = new Lottery<string>();
  /** Those of them that look like shorthand. */
  readonly clippings = new Lottery<string>();
  /** Uncommon words with letters dropped, as programs name things. */
  readonly contractions = new Lottery<string>();

  constructor(entries: Entries, language: Language) {
    for (const [form, entry] of [...entries].slice(FIRST_WORD)) {
      const uses = fromCountByte(entry.facts[Fact.Count]);
      const isUnlisted = entry.facts[Fact.Listing] === Listing.None && /^\p{L}{3,}$/u.test(form);
      const isJargon =
        isUnlisted && uses >= JARGON.uses && (sharesOf(entry).kept >= JARGON.kept || isTerm(form, entry));
      if (isJargon) this.jargon.add(form, Math.log(uses));
      if (isJargon && isTerm(form, entry)) this.clippings.add(form, Math.sqrt(uses));
      if (entry.arcs.length === 0 || form.includes(" ") || isTerm(form, entry)) continue;
      const shares = sharesOf(entry).arcs;
      if (/^\d$/.test(form) && Math.max(...shares) >= LEAST_SHARE.symbol / 2) this.spokenDigits.add(form);
      const usual = usualArc(entry);
      const isContracted = usual && usual.evidence[Evidence.Dropped] !== NOT_BY && /^\p{L}{3,4}$/u.test(form);
      if (isContracted && uses < COMMON_USES) this.contractions.add(form, Math.sqrt(uses));
      if (usual && form.length > 2 && uses >= COMMON_USES && entry.facts[Fact.Shouted] <= MOST_SHOUTED) {
        if (!isSayable(form, language)) this.unmistakable.add([form, usual.target], Math.sqrt(uses));
        if (isKind(usual, "acronym")) this.interjections.add([form, usual.target], Math.sqrt(uses));
      }
      entry.arcs.forEach((arc, index) => {
        const habit = arc.evidence[Evidence.Habit];
        const rate = habit === NOT_BY ? 0 : Math.min(1, Math.exp(-habit / CHANNEL_PER_NAT));
        const isSymbol = form.length === 1 || arc.evidence[Evidence.GoldCount] > 4;
        if (
          form.length === 1 &&
          rate > 0 &&
          language.sounds.some(([word, letter]) => word === arc.target && letter === form)
        )
          this.letterFor.set(arc.target, form);
        // A contraction is no mistake, though some labels spell it out.
        if (form.includes("'") && arc.target.includes(" ")) return;
        if (isKind(arc, "confusion")) this.confusions.add(arc.target, form, rate);
        else if (
          shares[index] >= (isSymbol ? LEAST_SHARE.symbol : LEAST_SHARE.word) ||
          isRival(shares, index)
        )
          this.habits.add(arc.target, form, rate);
      });
      const isShort = form.length <= LONGEST_IMPOSTOR && /^[\p{L}\d]+$/u.test(form) && /\p{L}/u.test(form);
      const isOdd =
        form.length === 1
          ? entry.facts[Fact.Listing] === Listing.None
          : form.length <= 3 && uses < COMMON_USES;
      if (!isShort || !(usualArc(entry) || isOdd)) continue;
      const sort = form.length === 1 ? "letters" : /\d/.test(form) ? "codes" : "words";
      // The shorter a form, the likelier it is to be something else too, however common it is as shorthand.
      const weight =
        (uses ** (form.length === 1 ? 0.5 : 0.25) / 5 ** form.length) *
        (usualArc(entry) || form.length === 1 ? 1 : ODD_WEIGHT);
      this.impostors[sort].add(form, weight);
      if (sort === "words" && isSayable(form, language))
        this.impostors.names.add(form, weight * uses ** 0.25 * 1.5 ** form.length);
      if (sort === "words" && (form.length === 2 || uses < COMMON_USES))
        this.impostors.plain.add(form, weight);
    }
  }
}

/** "ur" is surely shorthand, though neither "your" nor "you're" has most of its uses. */
function isRival(shares: readonly number[], index: number): boolean {
  return shares[index] >= 0.25 && shares.reduce((sum, share) => sum + share) >= 0.9;
}
