import type { FoundWord, SearchOptions } from "../channel/shortlist.js";
import { KIND_INDEX } from "../model/edit-kind.js";
import { ArcFlag, Evidence, Fact, Process, WordFlag } from "../model/facts.js";
import type { Lexicon } from "../model/lexicon.js";
import { Setting } from "../model/settings.js";
import { UNKNOWN } from "../model/word-ids.js";
import { guess, type Reading, type Source, targetRarity } from "./reading.js";
import type { Tables } from "./tables.js";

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
  // A model of format 1, which has no levels, is searched as it always was.
  const isOld = settings.levels.length === 0;
  const sought = (form: string): string => (isOld ? form : form.replace(LONGER_RUN, "$1"));
  return {
    readings: (form, id) =>
      needsGuesses(tables, form, id)
        ? search
            .find(sought(form), { limit, beam, maxCost, budget, givesUp: isOld })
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
  if (typos) sources.push(splitSource(tables));
  if (settings.values[Setting.MergeCost] > 0) sources.push(mergeSource(tables));
  return sources;
}
