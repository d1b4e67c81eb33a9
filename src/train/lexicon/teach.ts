import { estimateNgrams } from "../../lm/estimate.js";
import { packLanguageModel } from "../../lm/pack.js";
import { kindOf } from "../../model/edit-kind.js";
import { ArcFlag, Evidence, Fact, RARITY_PER_NAT, toByte, toCountByte, WordFlag } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import { SENTENCE_END, UNKNOWN } from "../../model/word-ids.js";
import type { Language } from "../../text/language.js";
import { tokenize } from "../../text/tokenizer.js";
import { learnChannels } from "../channels/learn-channels.js";
import { raritiesOf } from "../context/language-model.js";
import { countWords } from "../corpus/blocks.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import { addArc, copyEntries, type Draft, entryOf, idsOf, isBanned, isTarget, setFlag } from "../draft.js";
import { countLabels, type Labelled } from "../labels.js";
import { setFact } from "../readings/to-entries.js";
import type { Inputs, TrainingSettings } from "../training.js";
import { addAttestedArcs, attestedAbbreviations, attestedTypos, countAttested } from "./attested.js";
import { addSearchedArcs, priceArcs } from "./searched-arcs.js";
import { settle } from "./settle.js";
import { shed } from "./trim.js";

/** Real examples, whose pairs and counts go into the lexicon. */
export type Lessons = Pick<Inputs, "gold" | "typos" | "abbreviations" | "pairs">;

/** Records what the labels did with each form, and returns the forms. */
function recordLabels(entries: Entries, gold: readonly Labelled[], language: Language): string[] {
  const labels = countLabels(gold);
  for (const [source, targets] of labels) {
    const entry = entryOf(entries, source);
    const uses = [...targets.values()].reduce((sum, count) => sum + count);
    entry.facts[Fact.GoldCount] = toCountByte(uses);
    entry.facts[Fact.GoldKept] = toByte((100 * (targets.get(source) ?? 0)) / uses);
    for (const target of targets.keys()) {
      if (isBanned(entries, target)) continue;
      if (!target.includes(" ") && (target !== source || uses > 1))
        entryOf(entries, target).facts[Fact.Flags] |= WordFlag.Target;
      if (target !== source && !entry.arcs.some((arc) => arc.target === target))
        addArc(entries, source, target, kindOf(source, target, language));
    }
    for (const arc of entry.arcs) {
      const count = targets.get(arc.target) ?? 0;
      arc.evidence[Evidence.GoldCount] = toCountByte(count);
      arc.evidence[Evidence.GoldShare] = toByte((100 * count) / uses);
      setFlag(arc, ArcFlag.Fixed | ArcFlag.Unranked, false);
    }
  }
  return [...labels.keys()];
}

/** With no other text, the language model learns from the labels' side of the gold. */
function modelGoldText(
  { entries, omitted = 0 }: Draft,
  gold: readonly Labelled[],
  { backend }: TrainingSettings,
): Uint8Array {
  const ids = idsOf(entries);
  const idOf = (word: string): number => {
    const id = ids.get(word) ?? UNKNOWN;
    return id < FIRST_WORD || isTarget(entries.get(word)) || !/\p{L}/u.test(word) ? id : UNKNOWN;
  };
  const sentences = gold.flatMap(({ text, labels }) =>
    tokenize(text)
      .flatMap(({ start, key }) => {
        const label = labels.find((each) => each.start <= start && start < each.end);
        return !label ? [key] : label.start === start ? label.target.split(" ") : [];
      })
      .map(idOf)
      .concat(SENTENCE_END),
  );
  const text = [Uint32Array.from(sentences)];
  setFact(entries, Fact.Rarity, RARITY_PER_NAT, raritiesOf(countWords(text, ids.size + omitted)));
  return packLanguageModel(estimateNgrams(text, { order: 3, vocabularySize: ids.size }, backend), {
    quantize: false,
  });
}

/**
 * A copy of the draft that has learnt the lessons' pairs and counts, but has no new trees. Its channels are
 * learnt again unless `keepsChannels`.
 */
export function teach(
  base: Draft,
  lessons: Lessons,
  settings: TrainingSettings,
  keepsChannels: boolean,
): Draft {
  const { gold, typos, abbreviations } = lessons;
  const entries = copyEntries(base.entries);
  const draft = { ...base, entries };
  const labelled = recordLabels(entries, gold, settings.language);
  if (!keepsChannels) Object.assign(draft, learnChannels(draft, lessons, settings));
  const hasNewModel = base.lm.length === 0 && gold.length > 0 && settings.order > 0;
  if (hasNewModel) draft.lm = modelGoldText(draft, gold, settings);

  const attested = [attestedTypos(base.entries, typos), attestedAbbreviations(abbreviations)];
  const [misspelt, shortened] = attested.map((each) => addAttestedArcs(entries, each, settings.language));
  const forms = [...new Set([...labelled, ...misspelt, ...shortened])];
  addSearchedArcs(
    draft,
    [...new Set([...labelled, ...forms.filter((form) => !base.entries.has(form))])],
    settings,
  );
  priceArcs(draft, forms, settings);
  for (const each of attested) countAttested(entries, each);
  // New rarities leave every older habit out of step.
  const stale = hasNewModel
    ? [...entries].filter(([, { arcs }]) => arcs.length > 0).map(([form]) => form)
    : [];
  settle(draft, [...new Set([...forms, ...stale])], new Set(misspelt));
  if (settings.trimTo !== undefined) shed(draft);
  return draft;
}
