import { Setting } from "../../model/settings.js";
import { toMargin } from "../../rank/margin.js";
import { overruleGold } from "../acronym-dictionary.js";
import { adaptBase, addChoices } from "../domain/adapt.js";
import { earlierShorthand, priceSenses } from "../domain/write-layer.js";
import type { Draft } from "../draft.js";
import { draftOf } from "../from-base.js";
import { addGivenPairs } from "../given-pairs.js";
import type { Learnt } from "../learnt.js";
import { banOffensive, fixLaughter } from "../lexicon/policy.js";
import { learnFromText } from "../pipeline.js";
import { supervise } from "../ranker/supervise.js";
import { addListedWords } from "../readings/to-entries.js";
import type { Inputs, Training } from "../training.js";

const isAdapting = ({ base, corpus, clean }: Inputs): boolean =>
  base !== undefined && corpus.length + clean.length > 0;

async function learnUnlabelled(training: Training, inputs: Inputs): Promise<Learnt> {
  const { base } = inputs;
  if (!base) return learnFromText(training, inputs);
  const draft = draftOf(base, training.settings);
  addListedWords(draft.entries, inputs.list);
  const learnt = isAdapting(inputs)
    ? await adaptBase(base, draft, training, inputs)
    : { draft, words: 0, vectors: base.vectors() };
  return learnt;
}

/** The policy must have judged a word before labels or pairs can bring it in as a target. */
function screenTargets({ entries }: Draft, { gold, pairs }: Inputs): void {
  const targets = [
    ...gold.flatMap(({ labels }) => labels.map(({ target }) => target)),
    ...pairs.map((pair) => pair.canonical),
  ];
  banOffensive(
    entries,
    targets.flatMap((target) => target.split(" ")),
  );
}

/** One pipeline for whatever is given: a base, raw text, pairs and labels. */
export async function learnAuto(training: Training, inputs: Inputs): Promise<Learnt> {
  const { language, minConfidence } = training.settings;
  const { draft: untaught, ...learnt } = await learnUnlabelled(training, inputs);
  if (!isAdapting(inputs)) addChoices(untaught, inputs, training);
  if (inputs.hasPolicy) screenTargets(untaught, inputs);
  const gold = inputs.acronyms.size > 0 ? overruleGold(untaught.entries, inputs.gold, language) : inputs.gold;
  const draft = supervise(untaught, { ...inputs, gold }, {clean:[],noisy:[],rare:[]}, training);
  // Labels may have changed the rarities that a domain's senses were priced by.
  if (gold.length > 0) priceSenses(draft, earlierShorthand(draft.entries).keys());
  if (!inputs.hasPolicy && !inputs.base) fixLaughter(draft.entries);
  addGivenPairs(draft, inputs.pairs, language);
  // Confidences that rest on labels need no cut-off of the base's.
  if (minConfidence !== undefined || gold.length > 0) {
    const values = { ...draft.settings.values, [Setting.MinMargin]: toMargin(minConfidence ?? 0.5) };
    draft.settings = { ...draft.settings, values };
  }
  return { ...learnt, draft };
}
