import type { FoundWord, SearchOptions } from "../channel/shortlist.js";
import { COST_PER_NAT } from "../model/cost.js";
import { KIND_INDEX } from "../model/edit-kind.js";
import { ArcFlag, Evidence, Fact, Gloss, Listing, Process, WordFlag } from "../model/facts.js";
import type { Lexicon } from "../model/lexicon.js";
import { Setting } from "../model/settings.js";
import { UNKNOWN } from "../model/word-ids.js";
import { NUMBER_KEY } from "../text/token.js";
import { costBy, guess, kindIndex, numberOf, type Reading, type Source, targetRarity } from "./reading.js";
import type { Tables } from "./tables.js";
import { isShorthand } from "./traits.js";

/** Whether a word could be a misspelling: codes, readings and other scripts are not. */
export function isGuessable(word: string, letters: string): boolean {
  let digits = 0;
  for (let index = 0; index < word.length; index++) {
    if (!letters.includes(word[index])) return false;
    if (word[index] >= "0" && word[index] <= "9") digits++;
  }
  return digits <= 1;
}

const isTarget = (lexicon: Lexicon, id: number): boolean =>
  id !== UNKNOWN && (lexicon.fact(id, Fact.Flags) & WordFlag.Target) !== 0;

/** A letter that is written more often than this in a row is searched for as if it were not. */
export const LONGEST_RUN = 3;
const LONGER_RUN = new RegExp(`((.)\\2{${LONGEST_RUN - 1}})\\2+`, "gs");

/** Training has stored the readings of the other words in the lexicon. */
function needsGuesses({ lexicon, settings: { values, letters } }: Tables, form: string, id: number): boolean {
  const flags = lexicon.fact(id, Fact.Flags) & (WordFlag.Unproven | WordFlag.Spared);
  return (
    (id === UNKNOWN || flags === WordFlag.Unproven) &&
    form.length >= values[Setting.ShortestGuess] &&
    !form.startsWith("'") &&
    !form.endsWith("'") &&
    !form.includes(" ") &&
    isGuessable(form, letters)
  );
}

/** The stored arcs of a word or phrase. */
function lexiconSource(lexicon: Lexicon): Source {
  return {
    readings(_form, id) {
      if (id === UNKNOWN) return [];
      const readings: Reading[] = [];
      for (let arc = lexicon.firstArc(id); arc < lexicon.firstArc(id + 1); arc++) {
        if (!(lexicon.evidence(arc, Evidence.Flags) & ArcFlag.Live)) break;
        readings.push({
          target: lexicon.target(arc),
          second: UNKNOWN,
          evidence: lexicon.evidenceOf(arc),
          arc,
        });
      }
      return readings;
    },
  };
}

/** A search of the word list under one process's channel. Its options are the four settings from `limit` on. */
function searchSource(
  tables: Tables,
  search: { find(word: string, options: SearchOptions): FoundWord[] },
  process: Process,
  first: Setting,
): Source {
  const { lexicon, settings } = tables;
  const [limit, beam, maxCost, budget] = settings.values.subarray(first);
  return {
    readings: (form, id) =>
      needsGuesses(tables, form, id)
        ? search
            .find(form.replace(LONGER_RUN, "$1"), { limit, beam, maxCost, budget })
            .filter((found) => found.id < lexicon.size)
            .map((found) => guess(KIND_INDEX.spelling, process, found.cost, found.id))
        : [],
  };
}

/** The cut into the two commonest words, if there is one. */
export function bestSplit(lexicon: Lexicon, word: string, cost: number): Reading[] {
  let best: Reading[] = [];
  for (let cut = 1; cut < word.length - 1; cut++) {
    const first = lexicon.find(word.slice(0, cut));
    const second = isTarget(lexicon, first) ? lexicon.find(word.slice(cut)) : UNKNOWN;
    if (!isTarget(lexicon, second)) continue;
    const split = guess(KIND_INDEX.split, Process.Typo, cost, first, second);
    if (best.length === 0 || targetRarity(lexicon, split) < targetRarity(lexicon, best[0])) best = [split];
  }
  return best;
}

function splitSource(tables: Tables): Source {
  const { lexicon, settings } = tables;
  return {
    readings: (form, id) =>
      needsGuesses(tables, form, id) ? bestSplit(lexicon, form, settings.values[Setting.SplitCost]) : [],
  };
}

/** A shorter ending of a number is a unit or a suffix: "10mg", "5pm", "2nd", "4k". */
export const SHORTEST_COUNTED = 3;

/** Whether nothing that the model has learnt rules out a new reading of the form. */
function isOpen(lexicon: Lexicon, id: number): boolean {
  const isSpared = (lexicon.fact(id, Fact.Flags) & WordFlag.Spared) !== 0;
  return !isSpared && lexicon.fact(id, Fact.Listing) === Listing.None && !isShorthand(lexicon, id);
}

/** A number run into its word, or into that word's usual short form: "6months", "2yrs". */
function countSource({ lexicon, settings }: Tables): Source {
  return {
    readings(form, id) {
      const number = numberOf(form);
      if (number === "" || form.length - number.length < SHORTEST_COUNTED || !isOpen(lexicon, id)) return [];
      const written = lexicon.find(form.slice(number.length));
      const word = isShorthand(lexicon, written) ? lexicon.target(lexicon.firstArc(written)) : written;
      const first = lexicon.find(number.length === 1 ? number : NUMBER_KEY);
      if (first === UNKNOWN || !isTarget(lexicon, word) || lexicon.fact(word, Fact.Listing) !== Listing.Word)
        return [];
      return [guess(KIND_INDEX.split, Process.Typo, settings.values[Setting.SplitCost], first, word)];
    },
  };
}

/** A semicolon for an apostrophe, which is as likely a slip as a missing space: "don;t". */
function apostropheSource({ lexicon, settings }: Tables): Source {
  return {
    readings(form, id) {
      const word = form.includes(";") && isOpen(lexicon, id) ? lexicon.find(form.replace(";", "'")) : UNKNOWN;
      if (!isTarget(lexicon, word)) return [];
      return [guess(KIND_INDEX.spelling, Process.Typo, settings.values[Setting.SplitCost], word)];
    },
  };
}

/** Stretching a word, given a typo. */
export const STRETCH_COST = COST_PER_NAT;
/** Three of a letter in a row, or two that end the word. */
const STRETCH = /(\D)\1(?:\1+|$)/g;

/** Stretched shorthand means what it usually does: "plsss", "omgg". One letter over and over is a noise or a blank. */
function stretchSource({ lexicon }: Tables): Source {
  const stored = lexiconSource(lexicon);
  return {
    readings(form, id) {
      if (!isOpen(lexicon, id) || lexicon.fact(id, Fact.Gloss) !== Gloss.None) return [];
      const [single, double] = [form.replace(STRETCH, "$1"), form.replace(STRETCH, "$1$1")];
      if (single === form || single.length < 2) return [];
      const written = [single, double]
        .map((word) => lexicon.find(word))
        .find((each) => isShorthand(lexicon, each));
      return stored
        .readings(form, written ?? UNKNOWN)
        .slice(0, 1)
        .map((usual) =>
          guess(kindIndex(usual), Process.Typo, costBy(usual, Process.Habit) + STRETCH_COST, usual.target),
        );
    },
  };
}

/** Two words that spell one. */
function mergeSource({ lexicon, settings }: Tables): Source {
  return {
    readings(form) {
      const parts = form.split(" ");
      const whole = parts.length === 2 ? lexicon.find(parts.join("")) : UNKNOWN;
      if (!isTarget(lexicon, whole)) return [];
      return [guess(KIND_INDEX.merge, Process.Typo, settings.values[Setting.MergeCost], whole)];
    },
  };
}

/** The sources that a model has the tables for. */
export function sourcesOf(tables: Tables): Source[] {
  const { lexicon, settings, typos, drops } = tables;
  const sources = [lexiconSource(lexicon)];
  if (typos) sources.push(searchSource(tables, typos, Process.Typo, Setting.TypoLimit));
  if (drops) sources.push(searchSource(tables, drops, Process.Dropped, Setting.DroppedLimit));
  if (typos)
    sources.push(splitSource(tables), countSource(tables), apostropheSource(tables), stretchSource(tables));
  if (settings.values[Setting.MergeCost] > 0) sources.push(mergeSource(tables));
  return sources;
}
