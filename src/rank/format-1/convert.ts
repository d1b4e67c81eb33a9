import { wordsOf } from "../../candidates/reading.js";
import { LanguageModel } from "../../lm/language-model.js";
import { toCost, toNats } from "../../model/cost.js";
import { KIND_INDEX } from "../../model/edit-kind.js";
import {
  ArcFlag,
  CHANNEL_PER_NAT,
  EVIDENCE,
  Evidence,
  FACTS,
  Fact,
  fromCountByte,
  NO_PRIOR,
  NOT_BY,
  PROCESS_EVIDENCE,
  RARITY_PER_NAT,
  SCORE_PER_NAT,
  toByte,
} from "../../model/facts.js";
import { Lexicon } from "../../model/lexicon.js";
import { Unpacker } from "../../model/packed.js";
import { MAX_SETTING, packSettings, Setting } from "../../model/settings.js";
import { UNKNOWN } from "../../model/word-ids.js";
import { SUREST_BASE } from "../tree-ranker.js";
import { packTrees } from "../trees.js";
import { Imitation, type Samples } from "./imitation.js";
import { OutOfContext } from "./out-of-context.js";
import { Setting as Old, Scorer } from "./scorer.js";

const SHORTEST_GUESS = 3;
const SAMPLES = 64;
// In nats. The lattice only has to let a reading through, and to measure what its context adds.
const DOUBT = 12;
const NOVEL = 4;
const TYPO = 6;
/** Much further ahead than this, keeping the word would fall out of the lattice's beam. */
const SUREST_HABIT = 8;
/** A model that had no cut-off left it to the best path, which takes a leader that shares its word with others. */
const LEAST_MARGIN = toCost(-1);

/** The arrays of a packed lexicon that conversion writes to. */
function bytesIn(lexicon: Uint8Array): { facts: Int8Array; evidence: Int8Array } {
  const arrays = new Unpacker(lexicon, "lexicon");
  const [, , , facts, , , evidence] = Array.from({ length: 7 }, () => arrays.next(Int8Array));
  return { facts, evidence };
}

function settingsOf({ settings, letters }: Scorer): Uint8Array {
  const values = {
    [Setting.MinMargin]:
      settings[Old.PathWeight] > 0
        ? Math.max(LEAST_MARGIN, settings[Old.MinMargin])
        : settings[Old.MinMargin],
    [Setting.TypoLimit]: settings[Old.SearchLimit],
    [Setting.TypoBeam]: settings[Old.SearchBeam],
    [Setting.TypoCost]: settings[Old.SearchCost],
    [Setting.TypoBudget]: settings[Old.SearchBudget],
    [Setting.ShortestGuess]: SHORTEST_GUESS,
    [Setting.NovelCost]: toCost(NOVEL),
    [Setting.ForeignCost]: MAX_SETTING,
    [Setting.Doubt]: toCost(DOUBT),
    [Setting.Close]: toCost(DOUBT),
  };
  return packSettings({ values, levels: [[0, 0, 0, TYPO, TYPO].map(toCost)], letters });
}

interface Scored {
  source: number;
  arc: number;
  /** Out of context, in nats. */
  score: number;
}

function scoreArcs(lexicon: Lexicon, rows: OutOfContext, scorer: Scorer): Scored[] {
  const scored: Scored[] = [];
  for (let source = 0; source < lexicon.size; source++) {
    for (let arc = lexicon.firstArc(source); arc < lexicon.firstArc(source + 1); arc++) {
      const flags = lexicon.evidence(arc, Evidence.Flags);
      if (flags & ArcFlag.Live)
        scored.push({ source, arc, score: toNats(scorer.score(rows.rowOfArc(source, arc), flags)) });
    }
  }
  return scored;
}

/** Context settles the close choices, so the arcs are the commonest of those. Rare misspellings stand for unseen ones. */
function samplesOf(lexicon: Lexicon, rows: OutOfContext, scored: Scored[]): Samples {
  const ranked = scored.filter(({ arc }) => !(lexicon.evidence(arc, Evidence.Flags) & ArcFlag.Fixed));
  const weightOf = ({ source, score }: Scored): number =>
    Math.log1p(fromCountByte(lexicon.fact(source, Fact.Count))) - Math.abs(score);
  const close = ranked.map((each) => ({ each, weight: weightOf(each) })).sort((a, b) => b.weight - a.weight);
  const misspelt = ranked.filter(({ arc }) => lexicon.evidence(arc, Evidence.Kind) === KIND_INDEX.spelling);
  const stride = Math.ceil(misspelt.length / SAMPLES);
  return {
    arcs: close.slice(0, SAMPLES).map(({ each }) => rows.rowOfArc(each.source, each.arc)),
    guesses: misspelt
      .filter((_, at) => at % stride === 0)
      .map(({ source, arc }) => rows.rowOfGuess(source, arc)),
  };
}

/** The lexicon with each live arc's score as its prior, and with the habit that gives it the same odds. */
function rewritten(packed: Uint8Array, lm: LanguageModel | undefined, scored: Scored[]): Uint8Array {
  const bytes = new Uint8Array(packed);
  const lexicon = new Lexicon(bytes, { scan: false });
  const { facts, evidence } = bytesIn(bytes);
  // Format 1 charged nothing but <unk> for a phrase's word that the language model lacks.
  for (const { arc } of scored) {
    const words = wordsOf(lexicon, lexicon.target(arc));
    for (const word of words.filter((id) => words.length > 1 && lm && !lm.knows(id)))
      facts[word * FACTS + Fact.Rarity] = lexicon.fact(UNKNOWN, Fact.Rarity);
  }
  for (let arc = 0; arc < lexicon.firstArc(lexicon.size); arc++)
    for (const at of PROCESS_EVIDENCE) evidence[arc * EVIDENCE + at] = NOT_BY;
  const rarityOf = (id: number): number => lexicon.fact(id, Fact.Rarity) / RARITY_PER_NAT;
  for (const { source, arc, score } of scored) {
    const own = lexicon
      .word(source)
      .split(" ")
      .reduce((sum, word) => sum + rarityOf(lexicon.find(word)), 0);
    const habit = own - rarityOf(lexicon.target(arc)) - Math.min(SUREST_HABIT, score);
    // Format 1 fixed what it learnt of a domain. Such a reading is now marked as unranked, and adapting keeps it.
    const flags = lexicon.evidence(arc, Evidence.Flags);
    evidence[arc * EVIDENCE + Evidence.Flags] =
      flags & ArcFlag.Fixed ? flags | ArcFlag.Unranked : flags & ~ArcFlag.Unranked;
    evidence[arc * EVIDENCE + Evidence.Prior] = Math.max(NO_PRIOR + 1, toByte(score * SCORE_PER_NAT));
    evidence[arc * EVIDENCE + Evidence.Habit] = Math.min(NOT_BY - 1, toByte(habit * CHANNEL_PER_NAT));
  }
  return bytes;
}

/** The tables that take the place of a scorer of format 1. Every entry and arc stays where it was. */
export function convertScorer(
  packed: Record<"lexicon" | "lm" | "scorer", Uint8Array>,
): Record<"lexicon" | "settings" | "trees", Uint8Array> {
  const scorer = new Scorer(packed.scorer);
  const lexicon = new Lexicon(packed.lexicon);
  const lm = packed.lm.length > 0 ? new LanguageModel(packed.lm) : undefined;
  const rows = new OutOfContext(lexicon, lm, scorer);
  const scored = scoreArcs(lexicon, rows, scorer);
  const imitation = new Imitation(scorer, samplesOf(lexicon, rows, scored));
  return {
    lexicon: rewritten(packed.lexicon, lm, scored),
    settings: settingsOf(scorer),
    trees: packTrees(imitation.trees(DOUBT, toNats(SUREST_BASE))),
  };
}
