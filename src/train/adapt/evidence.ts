import { ArcFlag, Fact, Listing, SCORE_PER_NAT } from "../../model/facts.js";
import { initialsOf, squeeze } from "../../text/similarity.js";
import { hasFlag, priorOf } from "../draft.js";
import { cohesion } from "../mining/contexts.js";
import {
  type Candidate,
  Candidates,
  isDerived,
  type Match,
  marksHalves,
 
  styleOf,
} from "./candidates.js";
import { Contexts, MOST_CLOSER } from "./contexts.js";
import { type DomainWord, type Term, usesOf } from "./domain-text.js";
import { generalFits, topicalLifts } from "./general-fit.js";
import { sum } from "./shorthand.js";
import type { Understanding } from "./understanding.js";
import type { Features } from "./weights.js";
import { consonantsOf, isPlainWord, piecesOf, stemsOf } from "./word-forms.js";

export interface Evidence {
  target: string;
  features: Features;
}

const ln = Math.log1p;
/** Counts are scaled down to a corpus of this many words, so that weights carry over to larger ones. */
const NOMINAL_SIZE = 50_000;
const COSTLIEST = 24;
/** The log-odds below which a reading in the base says nothing. */
const FAINTEST_HABIT = -5;
/** A rarer form says nothing of the house's style. */
const LEAST_HABIT_USES = 3;

/** One round's view of the domain: what speaks for and against each thing that a form could stand for. */
export class Survey {
  private readonly candidates: Candidates;
  private readonly contexts: Contexts;
  private readonly topic: ReadonlyMap<string, number>;
  private readonly scale: number;
  /** The uses of each stem in all its inflections. */
  private readonly families = new Map<string, number>();
  /** How many understood forms are of each style. */
  private readonly styles = { truncation: 0, skeleton: 0 };
  private readonly density: number;
  /** The share of the corpus's commoner words that the clean text has too. */
  private readonly coverage: number;

  constructor(
    private readonly understanding: Understanding,
    matches: ReadonlyMap<string, readonly Match[]>,
  ) {
    const { domain, general } = understanding;
    this.candidates = new Candidates(understanding, matches);
    this.contexts = new Contexts(understanding);
    const spellings = [...matches.values()].flat().map(({ spelling }) => spelling);
    this.topic = topicalLifts([...matches.keys(), ...spellings], understanding);
    this.scale = Math.min(1, NOMINAL_SIZE / domain.size);
    let [words, covered] = [0, 0];
    for (const word of domain.words.values()) {
      const meaning = understanding.meaningOf(word.key);
      if (meaning === word.key) {
        for (const stem of this.familyOf(meaning))
          this.families.set(stem, (this.families.get(stem) ?? 0) + usesOf(word));
      }
      if (word.places.length < LEAST_HABIT_USES) continue;
      const style = styleOf(word.key, meaning);
      if (meaning !== word.key && style in this.styles) this.styles[style as "skeleton"]++;
      if (!general.has(word.key)) continue;
      words++;
      covered += Number(word.cleanPlaces.length > 0);
    }
    this.density = Math.log((this.styles.truncation + this.styles.skeleton + 1) / (words + 30));
    this.coverage = covered / (words + 1);
  }

  evidenceOn(word: DomainWord): Evidence[] {
    const candidates = this.candidates.of(word.key);
    if (candidates.length === 0) return [];
    const [ownFit, ...fits] = generalFits(
      word,
      [word.key, ...candidates.map(({ target }) => target)],
      this.understanding,
    );
    const own = { ...this.formFeatures(word), ownNgrams: ownFit.ngrams, ownNetwork: ownFit.network };
    const likenessOf = this.contexts.likenessTo(word);
    const proof = Math.min(3, ln(word.places.length)) / 3;
    return candidates.map((candidate, index) => {
      const terms = this.understanding.witnesses(candidate.target, word.key);
      const { ngrams, network } = fits[index];
      const { style, target } = candidate;
      const isPhrase = target.includes(" ");
      const features: Features = { [style]: 1, ...own };
      Object.assign(
        features,
        this.matchFeatures(word.key, candidate),
        this.targetFeatures(word, candidate, terms),
      );
      if (terms.length === 0)
        Object.assign(features, { absentNgrams: proof * ngrams, absentNetwork: proof * network });
      if (!isPhrase)
        Object.assign(features, {
          ngrams,
          network,
          provenNgrams: proof * ngrams,
          provenNetwork: proof * network,
        });
      if (style === "collocation") {
        const opener = this.understanding.witnesses(target.split(" ")[0], word.key);
        features.openerRank = ln(opener.length > 0 ? likenessOf(opener).closer : MOST_CLOSER);
      } else if (terms.length > 0) {
        const { cosine, closer, fit, backFit } = likenessOf(terms);
        const backProof = Math.min(3, ln(sum(terms.map(usesOf)))) / 3;
        Object.assign(features, {
          cosine,
          rank: ln(closer),
          fit,
          provenFit: proof * fit,
          backFit: backProof * backFit,
        });
        if (isPhrase) features.phraseRank = ln(closer);
      }
      return { target: candidate.target, features };
    });
  }

  private familyOf(word: string): string[] {
    const { general } = this.understanding;
    return [word, ...stemsOf(word, general.settings.language).filter((stem) => general.has(stem))];
  }

  private formFeatures({ key, places, cleanPlaces, named }: DomainWord): Features {
    const { domain, general } = this.understanding;
    const { language } = general.settings;
    const letters = piecesOf(key).join("");
    const listing = general.fact(key, Fact.Listing);
    const expected = (this.coverage * places.length * domain.cleanSize) / domain.size;
    const kin = language.inflections.filter(
      (ending) => general.has(key + ending) && domain.uses(key + ending) > 0,
    );
    return {
      bias: 1,
      ownTopic: this.topic.get(key) ?? 0,
      unlistedUses: general.has(key) ? 0 : ln(places.length * this.scale),
      listedRarity: general.has(key) ? general.rarity(key) : 0,
      listed: +(listing === Listing.Word),
      listedName: +(listing === Listing.Name),
      rarity: general.rarity(key),
      strangeness: Math.min(6, general.spellingCost(letters) / (letters.length + 1)),
      shouted: general.fact(key, Fact.Shouted) / 100,
      capitalised: general.fact(key, Fact.Capitalised) / 100,
      named: named / (places.length + 1),
      letters: Math.min(letters.length, 9),
      threeLetters: +(letters.length === 3),
      slashed: +!isPlainWord(key),
      twoLetters: +(letters.length === 2),
      noVowel: +(consonantsOf(letters.slice(1), language) === letters.slice(1)),
      uses: ln(places.length * this.scale),
      once: +(places.length === 1),
      size: Math.log(Math.min(domain.size, NOMINAL_SIZE) / NOMINAL_SIZE),
      inflects: +(general.has(key) && kin.some((ending) => ending.length > 1)),
      derived: +isDerived(key, domain, general),
      density: this.density,
      inClean: +(cleanPlaces.length > 0),
      cleanDeficit: Math.max(0, ln(expected) - ln(cleanPlaces.length)),
    };
  }

  private matchFeatures(form: string, { style, spelling, target, dropped, mistyped }: Candidate): Features {
    const { general } = this.understanding;
    const { language } = general.settings;
    const arc = general.draft.entries.get(form)?.arcs.find((each) => each.target === target);
    const features: Features = {
      usual: +(arc !== undefined && hasFlag(arc, ArcFlag.Usual)),
      habit: Math.max(0, priorOf(arc) - FAINTEST_HABIT),
      chained: +(spelling !== target && !target.includes(" ")),
    };
    if (style === "contraction") features.halves = +marksHalves(piecesOf(form), spelling, general);
    if (style === "initials" || style === "pieces") {
      features.threeWords = +(target.split(" ").length > 2);
      features.wholePiece = +piecesOf(form).some((piece) => piece.length > 2 && target.includes(piece));
    }
    if (mistyped === undefined) return features;
    features.mistyped = Math.min(COSTLIEST, mistyped);
    if (style === "typo") return { ...features, typoCost: features.mistyped };
    const consonants = (word: string): string => squeeze(word[0] + consonantsOf(word.slice(1), language));
    const [short, long] = [consonants(form), consonants(spelling)];
    const own = this.styles[style as "skeleton"];
    return Object.assign(features, {
      dropped: Math.min(COSTLIEST, dropped ?? mistyped),
      lostLetters: ln(spelling.length - form.length),
      lostOne: +(spelling.length - form.length <= 1),
      lostConsonants: ln(Math.max(0, long.length - short.length)),
      firstConsonants: +(style === "skeleton" && long.startsWith(short)),
      keptLast: +(style === "skeleton" && form.at(-1) === spelling.at(-1)),
      keptStart: +(style === "skeleton" && spelling.startsWith(form.slice(0, -1))),
      endsInVowel: +language.vowels.includes(form.slice(-1)),
      cutBeforeVowel: +(style === "truncation" && language.vowels.includes(spelling[form.length])),
      houseStyle: Math.log((2 * (own + 3)) / (this.styles.truncation + this.styles.skeleton + 6)),
    });
  }

  private targetFeatures(form: Term, { target }: Candidate, terms: readonly Term[]): Features {
    const { domain, general } = this.understanding;
    const words = target.split(" ");
    const uses = sum(terms.map(({ places }) => places.length));
    const clean = sum(terms.map(({ cleanPlaces }) => cleanPlaces.length));
    const expected = ((uses + form.places.length) * domain.cleanSize) / domain.size;
    const features: Features = {
      absent: +(terms.length === 0),
      targetUses: ln(uses * this.scale),
      targetSpelt: +(domain.uses(target) > 0),
      unlistedTarget: +!words.every((word) => general.has(word)),
      targetInClean: +(clean > 0),
      cleanShortfall: this.coverage * Math.max(0, ln(expected) - ln(clean)),
      cleanSurplus: this.coverage * Math.max(0, ln(clean) - ln((uses * domain.cleanSize) / domain.size)),
      cleanExcess: this.coverage * Math.max(0, ln(clean) - ln(expected)),
    };
    if (words.length > 1) {
      const ids = words.map((word) => general.idOf(word));
      const partUses = words.map((word) => sum((this.understanding.spellings.get(word) ?? []).map(usesOf)));
      return Object.assign(features, {
        phrase: 1,
        inflectedPhrase: +(this.familyOf(words[words.length - 1]).length > 1),
        initialsShare:
          terms.length > 0
            ? Math.log((uses + clean) / (this.candidates.usesOfInitials(initialsOf(target)) + uses + clean))
            : 0,
        slashedPhrase: +!isPlainWord(form.key),
        cohesion: Math.log((uses + clean + 0.5) / (Math.min(...partUses) + 1)),
        generalCohesion: general.lm
          ? Math.max(0, Math.min(8, cohesion(general.lm, ids, general.rarities)))
          : 0,
        commonestPart: Math.min(12, ...words.map((word) => general.rarity(word))),
      });
    }
    const family = this.familyOf(target);
    const { inflections } = general.settings.language;
    // An ending that takes endings itself, as "er" does, makes a word of its own.
    const isInflected =
      family.length > 1 &&
      !inflections.some((ending) => target.endsWith(ending) && inflections.includes(ending + inflections[0]));
    const topic = this.topic.get(target) ?? 0;
    const kin = Math.max(...family.map((stem) => this.families.get(stem) ?? 0)) - domain.uses(target);
    return Object.assign(features, {
      targetRarity: general.rarity(target),
      absentRarity: terms.length === 0 ? general.rarity(target) : 0,
      targetNoisiness: general.fact(target, Fact.Noisiness) / SCORE_PER_NAT,
      absentNoisiness: terms.length === 0 ? general.fact(target, Fact.Noisiness) / SCORE_PER_NAT : 0,
      targetLetters: Math.min(12, target.length),
      inflectedTarget: +isInflected,
      lostEnding: +(isInflected && form.key.at(-1) !== target.at(-1)),
      topic,
      absentTopic: terms.length === 0 ? topic : 0,
      targetKin: ln(Math.max(0, kin) * this.scale),
    });
  }
}
