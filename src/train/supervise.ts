import { channelKernels } from "../channel/kernels.js";
import { learnChannel, type WordPair } from "../channel/learn-channel.js";
import { openTables } from "../decode/tables.js";
import { estimateNgrams } from "../lm/estimate.js";
import { packLanguageModel } from "../lm/pack.js";
import { toNats } from "../model/cost.js";
import { EDIT_KINDS, kindOf } from "../model/edit-kind.js";
import {
  ArcFlag,
  CHANNEL_PER_NAT,
  Evidence,
  Fact,
  RARITY_PER_NAT,
  toByte,
  toCountByte,
  WordFlag,
} from "../model/facts.js";
import type { Arc, Entries } from "../model/lexicon.js";
import { SENTENCE_END, UNKNOWN } from "../model/word-ids.js";
import type { ReportShare } from "../progress.js";
import { Setting } from "../rank/scorer.js";
import { type Language, soundsOf } from "../text/language.js";
import { tokenize } from "../text/tokenizer.js";
import { boost, type Choice } from "./boosting.js";
import { choicesOf } from "./choices.js";
import { countWords } from "./corpus/blocks.js";
import { addArc, type Draft, entryOf, orderArcs, packDraft, setFlag } from "./draft.js";
import { countLabels, type Labelled } from "./labels.js";
import { priorOf } from "./mining/prior.js";
import { raritiesOf } from "./mining/standard-text.js";
import type { Machine } from "./mining/study.js";
import { setFact } from "./mining/to-entries.js";

export interface Supervision {
  gold: readonly Labelled[];
  /** Sentences that teach the ranker, but add nothing to the lexicon's counts. */
  drills?: readonly Labelled[];
  language: Language;
  machine: Machine;
  seed: number;
}

const FOLDS = 10;
const BOOSTING = { trees: 300, learningRate: 0.06, regularisation: 8 };
/** A mined pair this likely teaches the channel beside the labels. */
const TRUSTED_PRIOR = 1;

function copyEntries(entries: Entries): Entries {
  const copy: Entries = new Map();
  for (const [word, { facts, arcs }] of entries) {
    copy.set(word, {
      facts: facts.slice(),
      arcs: arcs.map(({ target, evidence }) => ({ target, evidence: evidence.slice() })),
    });
  }
  return copy;
}

export const isBanned = (entries: Entries, target: string): boolean =>
  target.split(" ").some((word) => (entries.get(word)?.facts[Fact.Flags] ?? 0) & WordFlag.Banned);

/** Records what the labels did with each word. Returns the arcs that are new, with their sources. */
function recordLabels(entries: Entries, gold: readonly Labelled[], language: Language): [string, Arc][] {
  const added: [string, Arc][] = [];
  for (const [source, targets] of countLabels(gold)) {
    const entry = entryOf(entries, source);
    const uses = [...targets.values()].reduce((sum, count) => sum + count);
    entry.facts[Fact.GoldCount] = toCountByte(uses);
    entry.facts[Fact.GoldKept] = toByte((100 * (targets.get(source) ?? 0)) / uses);
    for (const target of targets.keys()) {
      if (isBanned(entries, target)) continue;
      if (!target.includes(" ") && (target !== source || uses > 1))
        entryOf(entries, target).facts[Fact.Flags] |= WordFlag.Target;
      if (target === source || entry.arcs.some((arc) => arc.target === target)) continue;
      added.push([source, addArc(entries, source, target, kindOf(source, target, language))]);
    }
    for (const arc of entry.arcs) {
      const count = targets.get(arc.target) ?? 0;
      arc.evidence[Evidence.GoldCount] = toCountByte(count);
      arc.evidence[Evidence.GoldShare] = toByte((100 * count) / uses);
      setFlag(arc, ArcFlag.Fixed | ArcFlag.Unranked, false);
    }
    orderArcs(
      entry,
      entry.arcs.find((arc) => arc.evidence[Evidence.GoldShare] > 50),
    );
  }
  return added;
}

/** The pairs that the labels chose, and the likeliest of those that were mined. */
export function trustedPairs(entries: Entries): WordPair[] {
  return [...entries].flatMap(([noisy, { facts, arcs }]) =>
    arcs
      .filter(
        (arc, index) =>
          arc.evidence[Evidence.GoldCount] > 0 ||
          (index === 0 && facts[Fact.GoldCount] === 0 && priorOf(arc) >= TRUSTED_PRIOR),
      )
      .filter((arc) => ["spelling", "split"].includes(EDIT_KINDS[arc.evidence[Evidence.Kind]]))
      .map(({ target }) => ({ noisy, canonical: target, count: 1 })),
  );
}

/** With no other text, the language model learns from the labels' side of the gold. */
function modelGoldText(entries: Entries, gold: readonly Labelled[], { backend }: Machine): Uint8Array {
  const ids = new Map([...entries.keys()].map((word, id) => [word, id]));
  const idOf = (word: string): number => {
    const known =
      (entries.get(word)?.facts[Fact.Flags] ?? 0) & WordFlag.Target ||
      !/\p{L}/u.test(word) ||
      word.startsWith("<");
    return known ? (ids.get(word) ?? UNKNOWN) : UNKNOWN;
  };
  const sentences = gold.map(({ text, labels }) => {
    const words = tokenize(text).map((token) => [token.key]);
    for (const { first, end, target } of labels) words.fill([], first, end)[first] = target.split(" ");
    return [...words.flat().map(idOf), SENTENCE_END];
  });
  const text = [Uint32Array.from(sentences.flat())];
  setFact(entries, Fact.Rarity, RARITY_PER_NAT, raritiesOf(countWords(text, ids.size)));
  return packLanguageModel(estimateNgrams(text, { order: 3, vocabularySize: ids.size }, backend), {
    quantize: false,
  });
}

/** A copy of the draft that has learnt the labels' pairs and counts, but has no new trees. */
function withLabels(base: Draft, gold: readonly Labelled[], { language, machine }: Supervision): Draft {
  const entries = copyEntries(base.entries);
  const added = recordLabels(entries, gold, language);
  const channel = learnChannel(trustedPairs(entries), { sounds: soundsOf(language) });
  const costs = channelKernels(machine.backend).channelCosts(
    channel,
    added.map(([source]) => source),
    added.map(([, arc]) => arc.target),
  );
  added.forEach(([, arc], index) => {
    arc.evidence[Evidence.Channel] = toByte(toNats(costs[index]) * CHANNEL_PER_NAT);
  });
  const lm = base.lm.length > 0 ? base.lm : modelGoldText(entries, gold, machine);
  return { ...base, entries, channel, lm };
}

/**
 * Each labelled token's choice, through tables made without its sentence. Trees that saw a sentence's own
 * labels in the counts would only learn to trust the counts.
 */
function heldOutChoices(base: Draft, supervision: Supervision, report: ReportShare): Choice[] {
  const { gold, drills = [] } = supervision;
  for (const { arcs } of base.entries.values()) for (const arc of arcs) setFlag(arc, ArcFlag.Live, true);
  const choices: Choice[][] = [];
  for (let fold = 0; fold < FOLDS && gold.length >= FOLDS; fold++) {
    const isHeld = (_: Labelled, index: number): boolean => index % FOLDS === fold;
    const draft = withLabels(
      base,
      gold.filter((sentence, index) => !isHeld(sentence, index)),
      supervision,
    );
    choices.push(choicesOf(openTables(packDraft(draft)), [...gold.filter(isHeld), ...drills.filter(isHeld)]));
    report((fold + 1) / FOLDS);
  }
  return choices.flat();
}

/** Learns from labels: their pairs, their counts, and trees on top of the draft's own scorer. */
export function supervise(base: Draft, supervision: Supervision, report: ReportShare): Draft {
  const { gold, seed } = supervision;
  const choices = heldOutChoices(base, supervision, (share) => report(0.6 * share));
  const trees = boost(choices, { ...BOOSTING, seed }, (share) => report(0.6 + 0.4 * share));
  // The confidences now rest on these labels, so a base's own cut-off gives way to even odds.
  const settings = { ...base.scorer.settings, [Setting.MinMargin]: 0 };
  return {
    ...withLabels(base, gold, supervision),
    scorer: { ...base.scorer, settings, trees: [...base.scorer.trees, ...trees] },
  };
}
