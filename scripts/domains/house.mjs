// A made-up team's way of writing: its jargon, its shorthand and its slips.
import { DROP_STEP, dropCell, placeOf } from "../../dist/channel/drops.js";
import { toNats } from "../../dist/model/cost.js";
import { Fact, fromCountByte, Listing } from "../../dist/model/facts.js";
import { isSubsequence } from "../../dist/text/similarity.js";
import { readsAsWord } from "../../dist/train/adapt/candidates.js";
import { stemsOf } from "../../dist/train/adapt/word-forms.js";
import { priorOf } from "../../dist/train/draft.js";
import { cohesion } from "../../dist/train/mining/contexts.js";
import { pick } from "./rows.mjs";

const ALPHABET = [..."abcdefghiklmnoprstuvwy"];
const isVowel = (letter) => "aeiou".includes(letter);
const skeletonOf = (word) => (word[0] + word.slice(1).replace(/[aeiou]/g, "")).replace(/(.)\1/g, "$1");
const between = (random, least, most) => least + (most - least) * random.fraction();

function pickWeighted(random, weights) {
  let lot = random.fraction() * Object.values(weights).reduce((sum, weight) => sum + weight);
  return Object.keys(weights).find((name) => {
    lot -= weights[name];
    return lot < 0;
  });
}

/** Mostly three to five letters, up to a consonant. */
function truncate(random, word, general) {
  const weights = {};
  for (let cut = 2; cut < word.length - 1; cut++) {
    const ending = isVowel(word[cut - 1]) ? 0.12 : isVowel(word[cut]) ? 1 : 0.5;
    const form = word.slice(0, cut);
    weights[form] = ending * familiarity(form, general) * ([0.06, 1, 1.2, 0.5, 0.2][cut - 2] ?? 0.06);
  }
  return pickWeighted(random, weights);
}

/** A team rather takes a form that others write too: one that is common for its length. */
function familiarity(form, general) {
  const usual = [11, 14, 17][form.length - 2] ?? 19;
  return Math.exp(0.5 * Math.max(-1, Math.min(5, usual - general.rarity(form))));
}

/** A draw from the base's own channel of dropped letters. */
function dropLetters(random, word, { drops }) {
  let [short, run] = ["", 0];
  for (let at = 0; at < word.length; at++) {
    const [symbol, before] = [at, at - 1].map((index) => drops.symbolOf(word.charCodeAt(index)));
    const cell = dropCell(drops.symbols, symbol, before, placeOf(at, word.length), run);
    const isKept = at === 0 || random.fraction() < Math.exp(-toNats(drops.costs[cell] * DROP_STEP));
    if (isKept) short += word[at];
    run = isKept ? 0 : run + 1;
  }
  return short;
}

const STYLES = {
  truncation: truncate,
  skeleton: (_, word) => skeletonOf(word),
  channel: dropLetters,
  clippedSkeleton: (random, word) => skeletonOf(word).slice(0, 3 + random.below(2)),
  // "acct", "dept": a start and the end.
  contraction: (random, word) =>
    (random.below(2) ? word : skeletonOf(word)).slice(0, 1 + random.below(3) + Number(word.length > 6)) +
    word.slice(-1 - Number(random.below(4) === 0)),
  // "mgr", "bldg": some of the consonants.
  sparse: (random, word) =>
    [...skeletonOf(word)]
      .filter((_, at, all) => at === 0 || at === all.length - 1 || random.below(5) < 3)
      .join(""),
};

function mistype(random, word) {
  const at = 1 + random.below(word.length - 1);
  const [head, tail] = [word.slice(0, at), word.slice(at + 1)];
  const vowel = isVowel(word[at]) ? pick(random, [..."aeiou"]) : word[at] + word[at];
  return pick(random, [
    head + tail,
    head + tail,
    head + vowel + tail,
    head + vowel + tail,
    head + pick(random, ALPHABET) + (random.below(2) ? word[at] : "") + tail,
    head + tail.slice(0, 1) + word[at] + tail.slice(1),
    word.replace(/(.)\1/, "$1"),
  ]);
}

/** For each word, the short forms that the base has seen for it, with their odds. */
function conventionsOf({ draft }) {
  const conventions = new Map();
  for (const [form, { facts, arcs }] of draft.entries) {
    if (!/^[a-z]{3,}$/.test(form) || fromCountByte(facts[Fact.Count]) < 10) continue;
    for (const arc of arcs) {
      if (priorOf(arc) < -3 || arc.target.length < form.length + 2 || !isSubsequence(form, arc.target)) continue;
      conventions.set(arc.target, { ...conventions.get(arc.target), [form]: Math.min(1, Math.exp(priorOf(arc))) });
    }
  }
  return conventions;
}

const stocks = new WeakMap();

/** Real words that a domain might have as its own: acronyms, names, and short rare words. */
function stockOf(general) {
  if (!stocks.has(general)) {
    const words = [...general.draft.entries.keys()].filter(
      (word) => /^[a-z]{2,9}$/.test(word) && general.rarity(word) > 10.5,
    );
    const isWord = (word) => general.fact(word, Fact.Listing) === Listing.Word;
    stocks.set(general, {
      conventions: conventionsOf(general),
      acronym: words.filter((word) => word.length <= 4 && general.fact(word, Fact.Shouted) >= 60),
      name: words.filter((word) => word.length >= 4 && general.fact(word, Fact.Capitalised) >= 60),
      word: words.filter(
        (word) => isWord(word) && word.length > 2 && word.length <= 6 && general.rarity(word) < 15,
      ),
    });
  }
  return stocks.get(general);
}

/** Gives some of the rows' words new names, since the base has read the real text and knows no real domain so well. */
export function withJargon(rows, random, general) {
  const words = [...new Set(rows.flat())].filter((word) => word.length > 3 && general.rarity(word) > 7.5);
  const share = between(random, 0.05, 0.2);
  const stock = stockOf(general);
  const coin = {
    acronym: () => pick(random, stock.acronym),
    name: () => pick(random, stock.name),
    word: () => pick(random, stock.word),
    letters: () => Array.from({ length: 2 + random.below(3) }, () => pick(random, ALPHABET)).join(""),
    slashed: () => `${pick(random, ALPHABET)}/${pick(random, ALPHABET)}`,
    derived: (word) => pick(random, ["re", "un", "de", "pre", "auto", "over"]) + word,
    compound: () => pick(random, stock.word) + pick(random, stock.word),
  };
  const weights = { acronym: 1, name: 1.5, word: 4, letters: 0.7, slashed: 0.1, derived: 0.6, compound: 0.4 };
  const names = new Map(
    words
      .filter(() => random.fraction() < share)
      .map((word) => [word, coin[pickWeighted(random, weights)](word)]),
  );
  return rows.map((row) => row.map((word) => names.get(word) ?? word));
}

function countTerms(rows) {
  const counts = new Map();
  for (const row of rows) {
    for (let at = 0; at < row.length; at++) {
      for (let end = at + 1; end <= Math.min(row.length, at + 3) && /^[a-z]+$/.test(row[end - 1]); end++) {
        const term = row.slice(at, end).join(" ");
        counts.set(term, (counts.get(term) ?? 0) + 1);
      }
    }
  }
  return counts;
}

export class House {
  /** For each word or phrase, its short forms, each with the share of the remaining uses that it takes. */
  habits = new Map([["and", [["&", 0.6]]]]);

  /** Pairs that may rightly be written as one word, with how often they are. */
  closed = new Map();
  /** The words whose short forms stand for a whole phrase. */
  fuller = new Map();
  lots = new Map();
  /** Those who spell a word out write of other things: the share of its full uses that are moved to other rows. */
  drifts = new Map();
  strays = [];

  /** A `strict` house, such as a catalogue's, shortens more words and keeps to one form of each. */
  constructor(rows, random, general, strict) {
    Object.assign(this, { random, general, strict, counts: countTerms(rows) });
    this.rote = strict ? between(random, 0, 0.8) : between(random, 0.6, 1);
    this.slips = strict ? 0.001 : between(random, 0.003, 0.025);
    const cutting = strict ? between(random, 0.1, 1.5) : between(random, 0.5, 6);
    this.styles = {
      truncation: cutting,
      skeleton: 1,
      channel: 0.5,
      clippedSkeleton: 0.35,
      contraction: 0.3,
      sparse: 0.5,
    };
    const density = strict ? between(random, 0.25, 0.6) : between(random, 0.03, 0.4);
    this.words = [...this.counts.keys()].filter((term) => !term.includes(" "));
    const words = rows.reduce((sum, row) => sum + row.length, 0);
    for (const [term, count] of this.counts) {
      const rate = count / words;
      const need = rate > 1e-3 ? 2 : rate > 2e-4 ? 1.2 : rate > 5e-5 ? 0.5 : 0.15;
      if (term.includes(" ")) {
        if (!this.isSetPhrase(term, count)) continue;
        const isSet =
          general.lm &&
          cohesion(
            general.lm,
            term.split(" ").map((word) => general.idOf(word)),
            general.rarities,
          ) > 2;
        if (!strict && random.fraction() < (isSet ? 0.8 : 0.2) * density * need)
          this.adopt(term, () => this.initials(term));
        else if (random.fraction() < 0.04) this.closed.set(term, between(random, 0.1, 0.9));
      } else if (term.length > 3 && general.has(term)) {
        const length = this.jointOf(term) > 0 ? 2 : ([0.12, 0.35, 0.6, 0.9][term.length - 4] ?? 1.2);
        if (random.fraction() < density * need * length) this.adopt(term, () => this.shorten(term));
        else if (!strict && rate > 1e-3 && random.fraction() < density / 6) {
          const phrase = this.collocationOf(term);
          if (phrase) this.adopt(term, () => this.initials(phrase));
          if (phrase) this.fuller.set(term, phrase);
        }
      }
    }
    if (strict) this.habits.set("with", [["w/", 0.95]]).set("without", [["wo/", 0.95]]);
  }

  isSetPhrase(phrase, count) {
    const parts = phrase.split(" ");
    const isPlain = parts.every((part) => part.length > 2 && this.general.has(part));
    return count >= 6 && isPlain && count >= 0.15 * Math.min(...parts.map((part) => this.counts.get(part)));
  }

  /** Some words are never spelt out, some seldom, and some mostly. */
  adopt(term, shorten) {
    const { random, strict, counts, general, habits } = this;
    const forms = [];
    for (
      let tries = 0;
      tries < 6 && (forms.length === 0 || random.fraction() < (strict ? 0.08 : 0.4));
      tries++
    ) {
      const form = shorten();
      // A team avoids a short form that it already uses, though not always.
      const isTaken = counts.has(form) || [...habits.values()].some((each) => each[0][0] === form);
      if (!form || form.length < 2 || form.length >= term.length || general.rarity(form) < 8.5) continue;
      if (!term.startsWith(form) && readsAsWord(form, general)) continue;
      if (this.suggestsAnother(form, term) && random.below(8) > 0) continue;
      if (
        (isTaken && random.below(4) > 0) ||
        (general.has(form) && term.startsWith(form) && /^(s|e?d|ing|e[rs]|ly)$/.test(term.slice(form.length)))
      )
        continue;
      const lot = random.fraction();
      const always = strict ? 0.45 : 0.12;
      const share =
        lot < always
          ? 1
          : lot < always + 0.3
            ? between(random, 0.85, 0.995)
            : between(random, 0.1, 0.9) ** (strict ? 0.5 : 2);
      forms.push([form, forms.length === 0 ? share : share / 2]);
    }
    if (forms.length === 0) return;
    habits.set(term, forms);
    this.drifts.set(term, Math.min(1, between(random, strict ? -1 : -0.2, strict ? 0.7 : 1.3)));
  }

  /** Shorthand has to be read, so it is seldom such that a word as common in the domain fits it as well. */
  suggestsAnother(form, term) {
    const fits = (word) =>
      term.startsWith(form)
        ? word.startsWith(form)
        : word[0] === form[0] && word.length <= term.length && isSubsequence(form, word);
    const isKin = (word) => word.startsWith(term) || term.startsWith(word);
    return (
      !term.includes(" ") &&
      this.words.some(
        (word) => fits(word) && !isKin(word) && 3 * this.counts.get(word) >= this.counts.get(term),
      )
    );
  }

  /** A phrase such as "right hand" that the rows have as its first word alone. */
  collocationOf(word) {
    const { general } = this;
    const isBare = (next) => !stemsOf(next, general.settings.language).some((stem) => general.has(stem));
    const nexts = ALPHABET.flatMap((initial) => general.collocates(word, initial).filter(isBare).slice(0, 1));
    return nexts.length > 0 ? `${word} ${pick(this.random, nexts)}` : undefined;
  }

  /** Where the second half of a compound starts, if the house marks that with a slash: "w/shop". */
  jointOf(word) {
    const { general } = this;
    const isWord = (half) => general.fact(half, Fact.Listing) === Listing.Word && general.rarity(half) < 14;
    const opens = (half) => (half.length > 2 ? isWord(half) : ["un", "in", "up"].includes(half));
    return this.strict ? -1 : [...word].findIndex((_, at) => word.length - at > 3 && opens(word.slice(0, at)) && isWord(word.slice(at)));
  }

  shorten(word) {
    const { random, general } = this;
    const joint = this.jointOf(word);
    if (joint > 0 && random.below(3) > 0) return `${word[0]}/${random.below(2) ? word.slice(joint) : word[joint]}`;
    const known = stockOf(general).conventions.get(word);
    if (known && random.below(3) === 0) return pickWeighted(random, known);
    // A plural mostly follows its singular.
    const [singular] = word.endsWith("s") ? (this.habits.get(word.slice(0, -1))?.[0] ?? []) : [];
    if (singular && random.below(4) > 0) return singular + (random.below(3) ? "s" : "");
    const style = STYLES[pickWeighted(random, this.styles)];
    const drawn = [0, 1].map(() => style(random, word, general) ?? word);
    const short = pickWeighted(random, Object.fromEntries(drawn.map((form) => [form, familiarity(form, general)])));
    // An ending that carries the grammar is mostly kept: "cyls", "rcvd".
    const [ending] = stemsOf(word, general.settings.language).some((stem) => general.has(stem))
      ? (word.match(/s$|(?<=e)d$|(?<=in)g$/) ?? [])
      : [];
    return ending && !short.endsWith(ending) && random.below(ending === "s" ? 8 : 3) > 0
      ? short + ending
      : short;
  }

  initials(phrase) {
    const words = phrase.split(" ");
    const letters = words.map((word) => word[0]);
    const forms = [letters.join(""), letters.join(""), letters.join("/"), letters.join("/")];
    if (words.length === 2) forms.push(`${letters[0]}/${words[1]}`, `${letters[0]}/${words[1]}`);
    return pick(this.random, forms);
  }

  /** A row as [written, meant] pairs. */
  write(row) {
    const { random } = this;
    const pairs = [];
    const strays = this.strays.splice(0);
    for (let at = 0; at < row.length; ) {
      const terms = [3, 2, 1].map((length) => row.slice(at, at + length).join(" "));
      const term = terms.find((each) => this.habits.has(each));
      const forms = this.habits.get(term) ?? [];
      let [short] = forms.find(([each, share]) => this.lotOf(each, row, at, term) < share) ?? [];
      if (!short && random.fraction() < this.drifts.get(term)) {
        this.strays.push(term);
        [[short]] = forms;
      }
      const [form, meant] = short ? [short, this.fuller.get(term) ?? term] : [this.slip(row[at]), row[at]];
      at += short ? term.split(" ").length : 1;
      const [joined, isClosed] = [terms[1].replace(" ", ""), random.fraction() < this.closed.get(terms[1])];
      if (
        form === meant &&
        /^[a-z]{3,} [a-z]{3,}$/.test(terms[1]) &&
        (isClosed || random.fraction() < this.slips / 15)
      ) {
        pairs.push([joined, isClosed ? joined : terms[1]]);
        at++;
      } else pairs.push([form, meant]);
    }
    for (const stray of strays)
      pairs.splice(random.below(pairs.length + 1), 0, ...stray.split(" ").map((word) => [word, word]));
    return pairs;
  }

  /** People copy their own phrases, so a word is shortened in some company and spelt out in other. */
  lotOf(short, row, at, term) {
    const { random, lots } = this;
    if (random.fraction() >= this.rote) return random.fraction();
    const sides = [row[at - 1], row[at + term.split(" ").length]];
    const key = `${short} ${term.length % 3 === 0 ? sides : sides[(term.length % 3) - 1]}`;
    if (!lots.has(key)) lots.set(key, random.fraction());
    return lots.get(key);
  }

  slip(word) {
    const { random } = this;
    if (!/^[a-z]{4,}$/.test(word) || random.fraction() >= (this.slips * word.length) / 6) return word;
    return (random.below(3) ? mistype(random, word) : this.shorten(word)) || word;
  }
}
