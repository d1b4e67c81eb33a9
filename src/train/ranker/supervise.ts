type DrillText = {clean:string[];noisy:string[];rare:string[]};
import { type Draft, packDraft } from "../draft.js";
import { makeDrills } from "../drills/drills.js";
import { choicesOf, type Examples } from "../examples/choices.js";
import { narrow } from "../examples/narrow.js";
import { type Lessons, teach } from "../lexicon/teach.js";
import type { Training } from "../training.js";
import { boost, type Choice } from "./boosting.js";

/** Each fold costs a copy of the lexicon, so a model with drills, which is a large one, has fewer. */
const FOLDS = { labels: 10, drills: 5 };
const BOOSTING = {
  labels: { trees: 300, learningRate: 0.06, regularisation: 8 },
  drills: { trees: 1120, learningRate: 0.1, regularisation: 15 },
};
/** With fewer lines of clean text set aside, trees would learn their accidents. */
const LEAST_DRILL_LINES = 2000;
/** What a labelled word counts for beside a drilled one, so that real noise is not drowned. */
const WEIGHTS = { gold: 12, abbreviations: 1 };

function foldOf(
  { gold, typos, abbreviations, pairs }: Lessons,
  isWanted: (index: number) => boolean,
): Lessons {
  const part = <T>(items: readonly T[]): T[] => items.filter((_, index) => isWanted(index));
  return {
    gold: part(gold),
    typos: typos.map((list) => ({ ...list, pairs: part(list.pairs) })),
    abbreviations: part(abbreviations),
    pairs,
  };
}

/**
 * Learns the lessons' pairs and counts, and then trees on top of the draft's own. Each example is seen through
 * tables made without it: trees that saw its own answer in the counts would only learn to trust the counts.
 */
export function supervise(base: Draft, lessons: Lessons, text: DrillText, training: Training): Draft {
  const { settings } = training;
  const hasDrills = text.clean.length >= LEAST_DRILL_LINES;
  const folds = hasDrills ? FOLDS.drills : FOLDS.labels;
  // Lists of misspellings made the channels, and a few labels more would not move them.
  const keepsChannels = base.channel.length > 0 && (lessons.gold.length === 0 || lessons.typos.length > 0);
  if (!hasDrills && lessons.gold.length < folds) return teach(base, lessons, settings, keepsChannels);

  const report = training.stage("making examples");
  const taught = teach(base, lessons, settings, keepsChannels);
  const isListAlone = !hasDrills && base.lm.length + base.network.length === 0;
  const foldBase = isListAlone ? narrow(base, taught, lessons.gold, settings) : base;
  const choices: Choice[][] = [];
  for (let fold = 0; fold < folds; fold++) {
    const isHeld = (index: number): boolean => index % folds === fold;
    const draft = teach(
      foldBase,
      foldOf(lessons, (index) => !isHeld(index)),
      settings,
      keepsChannels,
    );
    const held = foldOf(lessons, isHeld);
    const examples: Examples[] = [
      { sentences: held.gold, weight: hasDrills ? WEIGHTS.gold : 1, forgives: hasDrills },
      { sentences: held.abbreviations, weight: WEIGHTS.abbreviations },
    ];
    if (hasDrills) {
      const [clean, noisy] = [text.clean, text.noisy].map((lines) =>
        lines.filter((_, index) => isHeld(index)),
      );
      const seed = settings.seed + fold;
      examples.push({
        sentences: makeDrills(draft, { clean, noisy, rare: text.rare }, held, { ...settings, seed }),
        weight: 1,
        forgives: true,
      });
    }
    const tables = packDraft(draft);
    for (const each of examples) choices.push(choicesOf(tables, each, settings));
    report((fold + 1) / folds);
  }
  const options = { ...BOOSTING[hasDrills ? "drills" : "labels"], seed: settings.seed };
  const trees = boost(choices.flat(), options, training.stage("learning the ranker"));
  return { ...taught, trees: [...base.trees, ...trees] };
}
