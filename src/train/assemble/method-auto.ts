import { Setting } from "../../model/settings.js";
import { toMargin } from "../../rank/margin.js";
import { setAside } from "../corpus/set-aside.js";
import { adaptBase, addChoices } from "../domain/adapt.js";
import { forgetWithdrawn } from "../domain/withdrawn.js";
import { earlierShorthand, priceSenses } from "../domain/write-layer.js";
import type { Draft } from "../draft.js";
import { type Source, usablePart } from "../examples/sources.js";
import { draftOf } from "../from-base.js";
import { addGivenPairs } from "../given-pairs.js";
import type { Learnt } from "../learnt.js";
import { glossAccentlessForms } from "../lexicon/accentless-forms.js";
import { glossDoubledForms } from "../lexicon/doubled-forms.js";
import { addGlossary } from "../lexicon/glossary.js";
import { banOffensive } from "../lexicon/policy.js";
import { learnFromText } from "../pipeline.js";
import { supervise } from "../ranker/supervise.js";
import { addListedWords } from "../readings/to-entries.js";
import type { Inputs, Training } from "../training.js";

const isAdapting = ({ base, corpus, clean }: Inputs): boolean =>
  base !== undefined && corpus.length + clean.length > 0;

async function learnUnlabelled(training: Training, inputs: Inputs): Promise<Learnt> {
  const { base } = inputs;
  if (!base) return learnFromText(training, inputs);
  const draft = draftOf(base);
  forgetWithdrawn(draft, inputs);
  addListedWords(draft.entries, inputs.list);
  const learnt = isAdapting(inputs)
    ? await adaptBase(base, draft, training, inputs)
    : { draft, words: 0, vectors: base.vectors() };
  return learnt;
}

/** The policy must have judged a word before a glossary, labels or pairs can bring it in as a target. */
function screenTargets(
  { entries }: Draft,
  { glossary, pairs, language }: Inputs,
  sources: readonly Source[],
): void {
  const targets = new Set([
    ...[...glossary.values()].flatMap(({ senses }) => senses.map(({ text }) => text)),
    ...sources.flatMap(({ sentences }) =>
      sentences.flatMap(({ labels }) => labels.map(({ target }) => target)),
    ),
    ...pairs.map((pair) => pair.canonical),
  ]);
  banOffensive(
    entries,
    [...targets].flatMap((target) => target.split(" ")),
    language,
  );
}

/** One pipeline for whatever is given: a base, raw text, pairs, a glossary and labels. */
export async function learnAuto(training: Training, inputs: Inputs): Promise<Learnt> {
  const { settings, keep } = training;
  const { gold, typos, abbreviations, pairs, examples } = inputs;
  const { draft: untaught, ...learnt } = await learnUnlabelled(training, inputs);
  if (!isAdapting(inputs)) addChoices(untaught, inputs, training);
  const given: Source = { name: "gold", holds: "labels", weight: 1, sentences: gold };
  if (inputs.hasPolicy) screenTargets(untaught, inputs, [given, ...examples]);
  const { entries } = untaught;
  const derived = inputs.base
    ? []
    : [
        ...glossAccentlessForms(entries, settings.language),
        ...glossDoubledForms(entries, inputs.glossary, settings.language),
      ];
  addGlossary(untaught, new Map([...derived, ...inputs.glossary]), settings);

  const sources = [given, ...examples.map((source) => usablePart(untaught.entries, source))];
  const setsAside = !inputs.base && inputs.corpus.length > 0;
  const clean = setsAside ? await keep("set-aside", () => setAside(inputs.clean, settings)) : [];
  const draft = supervise(untaught, { sources, typos, abbreviations, pairs, clean }, training);
  // Labels may have changed the rarities that a domain's senses were priced by.
  if (gold.length > 0) priceSenses(draft, earlierShorthand(draft.entries).keys());
  addGivenPairs(draft, pairs, settings.language);
  // Confidences that rest on labels need no cut-off of the base's.
  if (settings.minConfidence !== undefined || gold.length > 0) {
    const values = { ...draft.settings.values, [Setting.MinMargin]: toMargin(settings.minConfidence ?? 0.5) };
    draft.settings = { ...draft.settings, values };
  }
  return { ...learnt, draft };
}
