import type { Draft } from "../draft.js";
import { gatherChoices, lessonsOf, type Material } from "../examples/gather.js";
import { narrow } from "../examples/narrow.js";
import { teach } from "../lexicon/teach.js";
import type { Training } from "../training.js";
import { boost } from "./boosting.js";

/** By whether there is text enough to make errors in. Each fold costs a copy of the lexicon, which is then large. */
const PLANS = {
  small: { folds: 10, trees: 300, learningRate: 0.06, regularisation: 8 },
  large: { folds: 5, trees: 1000, learningRate: 0.1, regularisation: 10 },
};
/** With fewer lines of clean text set aside, trees would learn their accidents. */
const LEAST_CLEAN_LINES = 2000;

/** Learns the labels' pairs and counts, and then fits the trees, once, to all sources together. */
export function supervise(base: Draft, given: Material, training: Training): Draft {
  const { settings } = training;
  const isLarge = given.clean.length >= LEAST_CLEAN_LINES;
  const material = isLarge ? given : { ...given, clean: [] };
  const { folds, ...boosting } = PLANS[isLarge ? "large" : "small"];
  const lessons = lessonsOf(material);
  // Lists of misspellings made the channels, and a few labels more would not move them.
  const keepsChannels = base.channel.length > 0 && (lessons.gold.length === 0 || lessons.typos.length > 0);
  const taught = teach(base, lessons, settings, keepsChannels);
  if (!isLarge && lessons.gold.length < folds) return taught;

  const isListAlone = !isLarge && base.lm.length + base.network.length === 0;
  const foldBase = isListAlone ? narrow(base, taught, lessons.gold, settings) : base;
  const choices = [...gatherChoices(foldBase, material, { folds, keepsChannels }, training).values()].flat();
  const trees = boost(choices, { ...boosting, seed: settings.seed }, training.stage("learning the ranker"));
  return { ...taught, trees: [...base.trees, ...trees] };
}
