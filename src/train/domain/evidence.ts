import { ArcFlag, Fact, Listing, SCORE_PER_NAT } from "../../model/facts.js";
import { initialsOf, squeeze } from "../../text/similarity.js";
import { hasFlag, priorOf } from "../draft.js";
import { type Candidate, Candidates, isDerived, type Match, marksHalves } from "./candidates.js";
import { Company } from "./company.js";
import { Contexts, MOST_CLOSER } from "./contexts.js";
import { type DomainWord, type Term, usesOf } from "./domain-text.js";
import { generalFits } from "./general-fit.js";
import { HouseStyle, ratioOf } from "./house-style.js";
import { sum } from "./shorthand.js";
import { Topic } from "./topic.js";
import type { Understanding } from "./understanding.js";
import type { Features } from "./weights.js";
import { consonantsOf, isPlainWord, piecesOf } from "./word-forms.js";
import { dot } from "./word-vectors.js";

export interface Evidence {
  target: string;
  /** No two parts have a feature in common. */
  features: Features[];
}

const ln = Math.log1p;
/** Counts are scaled down to a corpus of this many words, so that weights carry over to larger ones. */
const NOMINAL_SIZE = 50_000;
const COSTLIEST = 24;
/** The log-odds below which a reading in the base says nothing. */
const FAINTEST_HABIT = -5;

/** One round's view of the domain: what speaks for and against each thing that a form could stand for. */
export class Survey {
  private readonly candidates: Candidates;
  private readonly contexts: Contexts;
  private readonly scale: number;
  private readonly house: HouseStyle;
  private readonly topic: Topic;

  constructor(
    private readonly understanding: Understanding,
    matches: ReadonlyMap<string, readonly Match[]>,
  ) {
    const { domain } = understanding;
    this.candidates = new Candidates(understanding, matches);
    this.contexts = new Contexts(understanding);
    this.scale = Math.min(1, NOMINAL_SIZE / domain.size);
    this.house = new HouseStyle(understanding);
    this.topic = new Topic(understanding);
  }

  evidenceOn(word: DomainWord): Evidence[] {
    const { understanding } = this;
    const { vectors } = understanding.general;
    const candidates = this.candidates.of(word.key);
    if (candidates.length === 0) return [];
    const texts = [word.key, ...candidates.map(({ target }) => target)];
    const [ownFit, ...fits] = generalFits(word, texts, understanding);
    const { peers, likenessOf } = this.contexts.around(word);
    const company = new Company(word, peers, understanding);
    const ownCompany = company.featuresOf(word.key, 0);
    const own: Features = {
      ...this.formFeatures(word),
      ownNgrams: ownFit,
      ownTopic: this.topic.fit(word.key),
      ownCompany: ownCompany.company,
      ownPeers: ownCompany.peers,
      bestPeer: Math.max(0, ...peers.map(({ cosine }) => cosine)),
    };
    const proof = Math.min(3, ln(word.places.length)) / 3;
    return candidates.map((candidate, index) => {
      const { style, target } = candidate;
      const terms = understanding.witnesses(target, word.key);
      const ngrams = fits[index];
      const topic = this.topic.fit(target);
      const kept = company.featuresOf(target, sum(terms.map(({ places }) => places.length)));
      const context: Features = {
        [style]: 1,
        topic,
        provenPeers: proof * kept.peers,
        noVector: +!vectors.of(target),
        ownLikeness: dot(vectors.of(target), vectors.of(word.key)),
      };
      if (terms.length === 0) Object.assign(context, { absentNgrams: proof * ngrams, absentTopic: topic });
      if (target.includes(" ")) {
        const opener = understanding.witnesses(target.split(" ")[0], word.key);
        context.openerRank = ln(opener.length > 0 ? likenessOf(opener).closer : MOST_CLOSER);
      } else Object.assign(context, { ngrams, provenNgrams: proof * ngrams });
      if (terms.length > 0) {
        const { cosine, closer, fit, backFit } = likenessOf(terms);
        const backProof = Math.min(3, ln(sum(terms.map(usesOf)))) / 3;
        Object.assign(context, {
          cosine,
          rank: ln(closer),
          provenRank: proof * backProof * ln(closer),
          fit,
          provenFit: proof * fit,
          backFit: backProof * backFit,
        });
        if (target.includes(" ")) context.phraseRank = ln(closer);
      }
      const parts = [this.matchFeatures(word.key, candidate), this.targetFeatures(word, candidate, terms)];
      return { target, features: [own, context, kept, ...parts] };
    });
  }

  private formFeatures({ key, places, cleanPlaces }: DomainWord): Features {
    const { domain, general } = this.understanding;
    const { language } = general.settings;
    const letters = piecesOf(key).join("");
    const listing = general.fact(key, Fact.Listing);
    const expected = (this.house.coverage * places.length * domain.cleanSize) / domain.size;
    const kin = language.inflections.filter(
      (ending) => general.has(key + ending) && domain.uses(key + ending) > 0,
    );
    return {
      bias: 1,
      unlistedUses: general.has(key) ? 0 : ln(places.length * this.scale),
      listedRarity: general.has(key) ? general.rarity(key) : 0,
      listed: +(listing === Listing.Word),
      listedName: +(listing === Listing.Name),
      rarity: general.rarity(key),
      strangeness: Math.min(6, general.spellingCost(letters) / (letters.length + 1)),
      shouted: general.fact(key, Fact.Shouted) / 100,
      capitalised: general.fact(key, Fact.Capitalised) / 100,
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
      density: this.house.density,
      houseRatio: this.house.ratio,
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
    if (target.includes(" ")) features.analogue = +this.candidates.hasAnalogue(target, form);
    if (style === "initials" || style === "pieces") {
      features.threeWords = +(target.split(" ").length > 2);
      features.wholePiece = +piecesOf(form).some((piece) => piece.length > 2 && target.includes(piece));
    }
    if (mistyped === undefined) return features;
    features.mistyped = Math.min(COSTLIEST, mistyped);
    if (style === "typo") return { ...features, typoCost: features.mistyped };
    const consonants = (word: string): string => squeeze(word[0] + consonantsOf(word.slice(1), language));
    const [short, long] = [consonants(form), consonants(spelling)];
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
      houseStyle: this.house.likingFor(style === "truncation" ? style : "skeleton"),
      lostFirst: +(form[0] !== spelling[0]),
      lostWord: +(spelling.length > form.length + 2 && general.has(spelling.slice(form.length))),
      keptVowels: style === "skeleton" ? form.length - 1 - consonantsOf(form.slice(1), language).length : 0,
      keptShare: form.length / spelling.length,
    });
  }

  private targetFeatures(form: Term, { target }: Candidate, terms: readonly Term[]): Features {
    const { domain, general } = this.understanding;
    const words = target.split(" ");
    const uses = sum(terms.map(({ places }) => places.length));
    const clean = sum(terms.map(({ cleanPlaces }) => cleanPlaces.length));
    const expected = ((uses + form.places.length) * domain.cleanSize) / domain.size;
    const spelt = (domain.words.get(target) ?? domain.phrases.get(target))?.places.length ?? 0;
    const { coverage, ratio, unspelt, shared } = this.house;
    const claimed = ln(Math.max(0, uses - spelt) / (form.places.length + 1));
    const features: Features = {
      overRatio: Math.max(0, ratioOf(spelt, form) - ratio),
      underRatio: Math.max(0, ratio - ratioOf(spelt, form)),
      houseSpells: Math.log(spelt === 0 ? unspelt : 1 - unspelt),
      claimed,
      houseShares: uses > spelt + 2 ? Math.log(shared) : 0,
      absent: +(terms.length === 0),
      targetUses: ln(uses * this.scale),
      targetSpelt: +(domain.uses(target) > 0),
      unlistedTarget: +!words.every((word) => general.has(word)),
      targetInClean: +(clean > 0),
      cleanShortfall: coverage * Math.max(0, ln(expected) - ln(clean)),
      cleanSurplus: coverage * Math.max(0, ln(clean) - ln((uses * domain.cleanSize) / domain.size)),
      cleanExcess: coverage * Math.max(0, ln(clean) - ln(expected)),
    };
    if (words.length > 1) {
      const bond = general.cohesion(target);
      const partUses = words.map((word) => sum((this.understanding.spellings.get(word) ?? []).map(usesOf)));
      return Object.assign(features, {
        phrase: 1,
        inflectedPhrase: +(general.endingOf(target) !== ""),
        initialsShare:
          terms.length > 0
            ? Math.log((uses + clean) / (this.candidates.usesOfInitials(initialsOf(target)) + uses + clean))
            : 0,
        slashedPhrase: +!isPlainWord(form.key),
        cohesion: Math.log((uses + clean + 0.5) / (Math.min(...partUses) + 1)),
        generalCohesion: Math.max(0, Math.min(8, bond)),
        phraseRarity: Math.min(COSTLIEST, sum(words.map((word) => general.rarity(word))) - bond),
        lastTopic: this.topic.fit(words[words.length - 1]),
        commonestPart: Math.min(12, ...words.map((word) => general.rarity(word))),
      });
    }
    const { inflections } = general.settings.language;
    // An ending that takes endings itself, as "er" does, makes a word of its own.
    const isInflected =
      general.endingOf(target) !== "" &&
      !inflections.some((ending) => target.endsWith(ending) && inflections.includes(ending + inflections[0]));
    return Object.assign(features, {
      targetRarity: general.rarity(target),
      absentRarity: terms.length === 0 ? general.rarity(target) : 0,
      targetNoisiness: general.fact(target, Fact.Noisiness) / SCORE_PER_NAT,
      absentNoisiness: terms.length === 0 ? general.fact(target, Fact.Noisiness) / SCORE_PER_NAT : 0,
      targetLetters: Math.min(12, target.length),
      inflectedTarget: +isInflected,
      lostEnding: +(isInflected && form.key.at(-1) !== target.at(-1)),
      targetKin: ln(this.house.kinUses(target) * this.scale),
      absentKin: terms.length === 0 ? ln(this.house.kinUses(target)) : 0,
      endingShare: this.house.endingShare(target),
      targetName: +(general.fact(target, Fact.Listing) === Listing.Name),
      everyday: Math.max(0, 9 - general.rarity(target)),
    });
  }
}
