// A made-up team's way of writing: its shorthand and its slips.
import { Fact, Listing } from "../../dist/model/facts.js";
import { isSubsequence } from "../../dist/text/similarity.js";
import { readsAsWord } from "../../dist/train/domain/candidates.js";
import { between, pick, pickWeighted } from "./chance.mjs";
import { ALPHABET, familiarity, mistype, STYLES } from "./spellings.mjs";

/** @import { Random } from "../../dist/random.js" */
/** @import { Stock } from "./jargon.mjs" */

/** @param {string[][]} rows */
function countTerms(rows) {
  /** @type {Map<string, number>} */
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

/** Whether two phrases differ in just one word, or the second has one more. @param {string} a @param {string} b */
function areAnalogous(a, b) {
  const [first, second] = [a.split(" "), b.split(" ")];
  if (first.length !== second.length) return b.startsWith(`${a} `);
  return first.filter((word, at) => word !== second[at]).length === 1;
}

export class House {
  /**
   * For each word or phrase, its short forms, each with the share of the remaining uses that it takes.
   * @type {Map<string, [form: string, share: number][]>}
   */
  habits = new Map([["and", [["&", 0.6]]]]);
  /** Pairs that may rightly be written as one word, with how often they are. @type {Map<string, number>} */
  closed = new Map();
  /** The words whose short forms stand for a whole phrase. @type {Map<string, string>} */
  fuller = new Map();
  /** @type {Map<string, number>} */
  lots = new Map();
  /**
   * Those who spell a word out write of other things: the share of its full uses that are moved to other rows.
   * @type {Map<string, number>}
   */
  drifts = new Map();
  /** @type {string[]} */
  strays = [];

  /**
   * A `strict` house, such as a catalogue's, shortens more words and keeps to one form of each.
   * @param {string[][]} rows @param {Random} random @param {Stock} stock @param {boolean} strict
   */
  constructor(rows, random, stock, strict) {
    this.random = random;
    this.stock = stock;
    this.general = stock.general;
    this.strict = strict;
    this.counts = countTerms(rows);
    this.words = [...this.counts.keys()].filter((term) => !term.includes(" "));
    this.rote = strict ? between(random, 0, 0.8) : between(random, 0.6, 1);
    this.slips = strict ? 0.001 : between(random, 0.003, 0.025);
    /** The share of its shortened words that are never spelt out, and of the others that seldom are. */
    this.unspelt = strict ? between(random, 0.25, 0.65) : between(random, 0.05, 0.25);
    this.seldom = strict ? between(random, 0.6, 0.95) : between(random, 0.25, 0.6);
    this.keepsEndings = between(random, 0.3, 0.9);
    this.styles = {
      truncation: strict ? between(random, 0.5, 3) : between(random, 1, 7),
      skeleton: 1,
      channel: 0.4,
      thinned: 0.2,
      clippedSkeleton: 0.3,
      contraction: 0.35,
      sparse: 0.5,
    };
    const density = strict ? between(random, 0.2, 0.5) : between(random, 0.03, 0.35);
    const size = rows.reduce((sum, row) => sum + row.length, 0);
    for (const [term, count] of this.counts) {
      const rate = count / size;
      const chance = density * (rate > 1e-3 ? 2 : rate > 2e-4 ? 1.1 : rate > 5e-5 ? 0.4 : 0.12);
      if (term.includes(" ")) this.considerPhrase(term, strict ? chance / 6 : chance);
      else if (term.length > 3 && this.general.has(term)) {
        const length = this.jointOf(term) > 0 ? 2 : ([0.2, 0.4, 0.65, 0.9][term.length - 4] ?? 1.2);
        if (random.fraction() < chance * length) this.adopt(term, () => this.shorten(term));
        else if (!strict && rate > 1e-3 && random.fraction() < density / 6) this.adoptCollocation(term);
      }
    }
    this.adoptAnalogues();
    if (strict) this.habits.set("with", [["w/", 0.95]]).set("without", [["wo/", 0.95]]);
  }

  /** @param {string} term */
  countOf(term) {
    return this.counts.get(term) ?? 0;
  }

  /** @param {string} phrase @param {number} least The least share of its rarest word's uses. */
  isSetPhrase(phrase, least) {
    const [parts, count] = [phrase.split(" "), this.countOf(phrase)];
    return (
      count >= 6 &&
      parts.every((part) => part.length > 2 && this.general.has(part)) &&
      count >= least * Math.min(...parts.map((part) => this.countOf(part)))
    );
  }

  /** @param {string} phrase @param {number} chance */
  considerPhrase(phrase, chance) {
    const { random, general } = this;
    if (!this.isSetPhrase(phrase, 0.15)) return;
    if (random.fraction() < (general.cohesion(phrase) > 2 ? 0.8 : 0.1) * chance)
      this.adopt(phrase, () => this.initials(phrase));
    else if (random.fraction() < 0.04) this.closed.set(phrase, between(random, 0.1, 0.9));
  }

  /** A team that writes "l/h" writes "r/h" and "lhs" too. */
  adoptAnalogues() {
    const models = [...this.habits.keys()].filter((term) => term.includes(" "));
    for (const phrase of this.counts.keys()) {
      if (!phrase.includes(" ") || this.habits.has(phrase) || !this.isSetPhrase(phrase, 0.02)) continue;
      if (!models.some((model) => areAnalogous(model, phrase))) continue;
      if (
        this.random.fraction() <
        (this.general.cohesion(phrase) > 2 * phrase.split(" ").length - 2 ? 0.6 : 0.1)
      )
        this.adopt(phrase, () => this.initials(phrase));
    }
  }

  /** Initials of a phrase, such as "right hand", that the rows have as its first word alone. @param {string} word */
  adoptCollocation(word) {
    const { general } = this;
    const nexts = ALPHABET.flatMap((initial) => general.collocates(word, initial)).filter(
      (next) => general.endingOf(next) === "" && general.rarity(next) > 7,
    );
    const weights = nexts.map((next) => [
      next,
      Math.exp(general.cohesion(`${word} ${next}`) - general.rarity(next)),
    ]);
    if (nexts.length === 0) return;
    const phrase = `${word} ${pickWeighted(this.random, Object.fromEntries(weights))}`;
    this.adopt(word, () => this.initials(phrase));
    this.fuller.set(word, phrase);
  }

  /** Some words are never spelt out, some seldom, and some mostly. @param {string} term @param {() => string} shorten */
  adopt(term, shorten) {
    const { random, strict, counts, general, habits } = this;
    /** @type {[string, number][]} */
    const forms = [];
    const another = strict ? 0.08 : 0.4;
    for (let tries = 0; tries < 6 && (forms.length === 0 || random.fraction() < another); tries++) {
      const form = shorten();
      if (form.length < 2 || form.length >= term.length || general.rarity(form) < 8.5) continue;
      if (!term.startsWith(form) && readsAsWord(form, general)) continue;
      if (this.suggestsAnother(form, term) && random.below(5) > 0) continue;
      // A team avoids a short form that it already uses, though not always.
      const isTaken = counts.has(form) || [...habits.values()].some((each) => each[0][0] === form);
      if (isTaken && random.below(4) > 0) continue;
      if (
        general.has(form) &&
        term.startsWith(form) &&
        /^(s|e?d|ing|e[rs]|ly)$/.test(term.slice(form.length))
      )
        continue;
      const spelt =
        random.fraction() < this.seldom ? 0.2 * 0.02 ** random.fraction() : between(random, 0.2, 0.98);
      const share = random.fraction() < this.unspelt ? 1 : 1 - spelt;
      forms.push([form, forms.length === 0 ? share : share / 2]);
    }
    if (forms.length === 0) return;
    // A second form takes uses from the first, where that would leave none.
    if (forms.length > 1 && forms[0][1] > 0.8) forms.push(...forms.splice(0, 1));
    habits.set(term, forms);
    this.drifts.set(term, Math.min(1, between(random, strict ? -1 : -0.2, strict ? 0.7 : 1.3)));
  }

  /**
   * Shorthand has to be read, so it is seldom such that a word as common in the domain fits it as well.
   * @param {string} form @param {string} term
   */
  suggestsAnother(form, term) {
    /** @param {string} word */
    const fits = (word) =>
      term.startsWith(form)
        ? word.startsWith(form)
        : word[0] === form[0] && word.length <= term.length && isSubsequence(form, word);
    /** @param {string} word */
    const isKin = (word) => word.startsWith(term) || term.startsWith(word);
    return (
      !term.includes(" ") &&
      this.words.some((word) => fits(word) && !isKin(word) && 3 * this.countOf(word) >= this.countOf(term))
    );
  }

  /** Where the second half of a compound starts, if the house marks that with a slash: "w/shop". @param {string} word */
  jointOf(word) {
    const { general } = this;
    /** @param {string} half */
    const isWord = (half) => general.fact(half, Fact.Listing) === Listing.Word && general.rarity(half) < 14;
    /** @param {string} half */
    const opens = (half) => (half.length > 2 ? isWord(half) : ["un", "in", "up"].includes(half));
    return this.strict
      ? -1
      : [...word].findIndex(
          (_, at) => word.length - at > 3 && opens(word.slice(0, at)) && isWord(word.slice(at)),
        );
  }

  /** @param {string} word */
  shorten(word) {
    const { random, general } = this;
    const joint = this.jointOf(word);
    if (joint > 0 && random.below(3) > 0)
      return `${word[0]}/${random.below(2) ? word.slice(joint) : word[joint]}`;
    const known = this.stock.conventions.get(word);
    if (known && random.below(3) === 0) return pickWeighted(random, known);
    // A plural mostly follows its singular.
    const [singular] = word.endsWith("s") ? (this.habits.get(word.slice(0, -1))?.[0] ?? []) : [];
    if (singular && random.below(4) > 0) return singular + (random.below(3) ? "s" : "");
    const name = pickWeighted(random, this.styles);
    const drawn = [0, 1].map(() => STYLES[name](random, word, general) || word);
    const short = pickWeighted(
      random,
      Object.fromEntries(drawn.map((form) => [form, familiarity(form, general)])),
    );
    // An ending that carries the grammar is often kept: "cyls", "rcvd".
    const ending = general.endingOf(word).replace(/[^sdg]/, "");
    const chance = ending === "s" ? 0.85 : this.keepsEndings * (name === "truncation" ? 0.4 : 1);
    return !short.endsWith(ending) && random.fraction() < chance ? short + ending : short;
  }

  /** @param {string} phrase */
  initials(phrase) {
    const words = phrase.split(" ");
    const letters = words.map((word) => word[0]);
    const forms = [letters.join(""), letters.join(""), letters.join("/")];
    if (words.length === 2) forms.push(letters.join("/"), `${letters[0]}/${words[1]}`);
    return pick(this.random, forms);
  }

  /** A row as [written, meant] pairs. @param {string[]} row */
  write(row) {
    const { random } = this;
    /** @type {string[][]} */
    const pairs = [];
    const strays = this.strays.splice(0);
    for (let at = 0; at < row.length; ) {
      const terms = [3, 2, 1].map((length) => row.slice(at, at + length).join(" "));
      const term = terms.find((each) => this.habits.has(each)) ?? row[at];
      const forms = this.habits.get(term) ?? [];
      let [short] = forms.find(([each, share]) => this.lotOf(each, row, at, term) < share) ?? [];
      if (!short && random.fraction() < (this.drifts.get(term) ?? 0)) {
        this.strays.push(term);
        [[short]] = forms;
      }
      const [form, meant] = short ? [short, this.fuller.get(term) ?? term] : [this.slip(row[at]), row[at]];
      at += short ? term.split(" ").length : 1;
      const isClosed = random.fraction() < (this.closed.get(terms[1]) ?? 0);
      if (
        form === meant &&
        /^[a-z]{3,} [a-z]{3,}$/.test(terms[1]) &&
        (isClosed || random.fraction() < this.slips / 15)
      ) {
        const joined = terms[1].replace(" ", "");
        pairs.push([joined, isClosed ? joined : terms[1]]);
        at++;
      } else pairs.push([form, meant]);
    }
    for (const stray of strays)
      pairs.splice(random.below(pairs.length + 1), 0, ...stray.split(" ").map((word) => [word, word]));
    return pairs;
  }

  /**
   * People copy their own phrases, so a word is shortened in some company and spelt out in other.
   * @param {string} short @param {string[]} row @param {number} at @param {string} term
   */
  lotOf(short, row, at, term) {
    const { random, lots } = this;
    if (random.fraction() >= this.rote) return random.fraction();
    const sides = [row[at - 1], row[at + term.split(" ").length]];
    const key = `${short} ${term.length % 3 === 0 ? sides : sides[(term.length % 3) - 1]}`;
    const lot = lots.get(key) ?? random.fraction();
    lots.set(key, lot);
    return lot;
  }

  /** @param {string} word */
  slip(word) {
    const { random } = this;
    if (!/^[a-z]{4,}$/.test(word) || random.fraction() >= (this.slips * word.length) / 6) return word;
    return (random.below(3) ? mistype(random, word) : this.shorten(word)) || word;
  }
}
