import { Random } from "../../random.js";
import { tokenize } from "../../text/tokenizer.js";
import { type Draft, isTarget, packDraft } from "../draft.js";
import { type Lessons, teach } from "../lexicon/teach.js";
import type { Training, TrainingSettings } from "../training.js";
import { type Choice, choicesOf } from "./choices.js";
import type { Lotteries } from "./lottery.js";
import { Spoiler } from "./made-up.js";
import { Namesakes } from "./namesakes.js";
import { slipsOf } from "./slips.js";
import { isCounted, type Source } from "./sources.js";

/** All that the ranker learns from. `clean` holds lines that the language model has not seen, to put errors into. */
export interface Material extends Omit<Lessons, "gold"> {
  sources: Source[];
  clean: string[];
}

/** Nearly every word of freely abbreviated text is a choice, so a little of it would outweigh all the rest. */
const ABBREVIATION_WEIGHT = 0.3;
/** Errors are put into clean text far more often than writers make them, so each counts for less than a right word. */
const MADE_UP_ERROR_WEIGHT = 0.25;
/** Few lines have a place for a namesake, and changing one is the worst kind of mistake. */
const NAMESAKE_WEIGHT = 4;

export function lessonsOf({ sources, ...lessons }: Material): Lessons {
  return { ...lessons, gold: sources.filter(isCounted).flatMap(({ sentences }) => sentences) };
}

function partOf(material: Material, isWanted: (index: number) => boolean): Material {
  const part = <T>(items: readonly T[]): T[] => items.filter((_, index) => isWanted(index));
  return {
    sources: material.sources.map((source) => ({ ...source, sentences: part(source.sentences) })),
    typos: material.typos.map((list) => ({ ...list, pairs: part(list.pairs) })),
    abbreviations: part(material.abbreviations),
    clean: part(material.clean),
    pairs: material.pairs,
  };
}

function slipsIn(
  lines: readonly string[],
  draft: Draft,
  { backend, seed }: TrainingSettings,
): Lotteries<string> {
  const words = new Set(lines.flatMap((line) => tokenize(line).map(({ key }) => key)));
  const plain = [...words].filter((word) => word.length > 2 && isTarget(draft.entries.get(word)));
  return slipsOf(
    plain,
    { channel: draft.channel, letters: draft.settings.letters, backend },
    new Random(seed),
  );
}

/**
 * The ranker's choices, by source. Each example is seen through tables that were made without it: trees that saw its
 * own answer in the counts would only learn to trust the counts.
 */
export function gatherChoices(
  base: Draft,
  material: Material,
  { folds, keepsChannels }: { folds: number; keepsChannels: boolean },
  { settings, stage }: Training,
): Map<string, Choice[]> {
  const report = stage("making examples");
  const slips = material.clean.length > 0 ? slipsIn(material.clean, base, settings) : undefined;
  const weight = settings.madeUpWeight ?? 1;
  const gathered = new Map<string, Choice[]>();
  for (let fold = 0; fold < folds; fold++) {
    const lessons = lessonsOf(partOf(material, (index) => index % folds !== fold));
    const draft = teach(base, lessons, settings, keepsChannels);
    const held = partOf(material, (index) => index % folds === fold);
    const random = new Random(settings.seed + fold);
    const clean = held.clean.map((line) => line.normalize());
    const spoiler = slips && new Spoiler(draft, slips, held.typos, random);
    const madeUp = spoiler ? clean.map((line) => spoiler.spoil(line)) : [];
    const namesakes = slips && new Namesakes(draft.entries);
    const alike = namesakes ? clean.flatMap((line) => namesakes.putInto(line, random)) : [];
    const sources: Source[] = [
      ...held.sources,
      { name: "abbreviations", holds: "labels", weight: ABBREVIATION_WEIGHT, sentences: held.abbreviations },
      {
        name: "made up",
        holds: "gold",
        weight,
        changeWeight: weight * MADE_UP_ERROR_WEIGHT,
        sentences: madeUp,
      },
      { name: "namesakes", holds: "labels", weight: weight * NAMESAKE_WEIGHT, sentences: alike },
    ];
    const tables = packDraft(draft);
    for (const source of sources.filter(({ sentences }) => sentences.length > 0))
      gathered.set(
        source.name,
        (gathered.get(source.name) ?? []).concat(choicesOf(tables, source, settings)),
      );
    report((fold + 1) / folds);
  }
  return gathered;
}
