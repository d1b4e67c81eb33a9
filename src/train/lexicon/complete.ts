import { Fact, RARITY_PER_NAT } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import { Setting } from "../../model/settings.js";
import { type Confusion, dropStrayVariants } from "../channels/confusions.js";
import { learnChannels } from "../channels/learn-channels.js";
import { learnSpelling } from "../channels/spelling.js";
import type { TrainedLanguageModel } from "../context/language-model.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import { autoSettings } from "../decoding-settings.js";
import { type Draft, dropUnusedPhrases, entryOf, newDraft } from "../draft.js";
import { lettersOf } from "../readings/roles.js";
import { setFact } from "../readings/to-entries.js";
import type { Inputs, Training } from "../training.js";
import { addNames, hearsayOf } from "./names.js";
import { applyPolicy, markRegions } from "./policy.js";
import { addFrequencies } from "./rarities.js";
import { addSearchedArcs, priceArcs } from "./searched-arcs.js";
import { settle } from "./settle.js";
import { trim } from "./trim.js";

/** Gives a draft that has its words, its mined arcs and its language model all its other tables. */
export function complete(draft: Draft, inputs: Inputs, training: Training): void {
  const { settings } = training;
  const { entries } = draft;
  if (settings.language.capitalNouns) draft.settings.values[Setting.NameCost] = 0;
  markRegions(entries, inputs.regions);
  addNames(entries, inputs, settings.trimTo === undefined);
  if (inputs.hasPolicy) applyPolicy(entries, settings.language);
  addFrequencies(draft, inputs.frequencies);
  training.stage("learning the channels");
  Object.assign(draft, learnChannels(draft, inputs, settings));
  draft.spelling = learnSpelling(entries, draft.settings.letters, settings.backend);
  // A word that no text had is one of a long list, and next to nothing says that it is a slip for another.
  const forms = [...entries]
    .slice(FIRST_WORD)
    .filter(([, { facts }]) => facts[Fact.Count] + facts[Fact.CleanCount] > 0)
    .map(([form]) => form);
  addSearchedArcs(draft, forms, settings, training.stage("searching for readings"));
  priceArcs(draft, forms, settings);
  settle(draft, forms);
  dropUnusedPhrases(entries);
  if (inputs.names.size > 0) draft.hearsay = hearsayOf(entries, inputs, settings.trimTo);
}

/** The entries under the ids that `words` has. A pinned language model may have numbered them otherwise. */
function numberedAs(words: readonly string[], entries: Entries): Entries {
  const numbered: Entries = new Map();
  for (const word of words) numbered.set(word, entryOf(entries, word));
  for (const [word, entry] of entries) numbered.set(word, entry);
  return numbered;
}

/** A draft of what was mined, around a language model of these words. It has no network yet. */
export function completeMined(
  mined: Entries,
  confusions: readonly Confusion[],
  { words, lm, rarity }: TrainedLanguageModel & { words: string[] },
  inputs: Inputs,
  training: Training,
): Draft {
  const { trimTo } = training.settings;
  const entries = numberedAs(words, trimTo === undefined ? mined : trim(mined, trimTo).entries);
  dropStrayVariants(entries, confusions);
  setFact(entries, Fact.Rarity, RARITY_PER_NAT, rarity);
  const draft = newDraft(entries, autoSettings(lettersOf(inputs.list.keys())), { lm });
  complete(draft, inputs, training);
  return draft;
}
