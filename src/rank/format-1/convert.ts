import { packSettings, Setting } from "../../model/settings.js";
import { Setting as Old, Scorer } from "./scorer.js";

const SHORTEST_GUESS = 3;

/** The settings under which the sources propose what format 1 did. With no noise levels, no lattice is built. */
export function settingsOfScorer(bytes: Uint8Array): Uint8Array {
  const { settings, letters } = new Scorer(bytes);
  const values = {
    [Setting.MinMargin]: settings[Old.MinMargin],
    [Setting.TypoLimit]: settings[Old.SearchLimit],
    [Setting.TypoBeam]: settings[Old.SearchBeam],
    [Setting.TypoCost]: settings[Old.SearchCost],
    [Setting.TypoBudget]: settings[Old.SearchBudget],
    [Setting.ShortestGuess]: SHORTEST_GUESS,
  };
  return packSettings({ values, levels: [], letters });
}
