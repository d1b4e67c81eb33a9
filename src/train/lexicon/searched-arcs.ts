import { isGuessable } from "../../candidates/sources.js";
import { Drops } from "../../channel/drops.js";
import { channelKernels, type SearchResults } from "../../channel/kernels.js";
import { toCost, toNats } from "../../model/cost.js";
import { KIND_INDEX } from "../../model/edit-kind.js";
import {
  blankEvidence,
  CHANNEL_PER_NAT,
  Evidence,
  Fact,
  Listing,
  NOT_BY,
  toByte,
  WordFlag,
} from "../../model/facts.js";
import type { Arc, Entry } from "../../model/lexicon.js";
import { Setting } from "../../model/settings.js";
import type { ReportShare } from "../../progress.js";
import { isSubsequence } from "../../text/similarity.js";
import { type Draft, hasWordFlag, isKind, isTarget, rarityOf, trieOf } from "../draft.js";
import { kindOfRespelling } from "../readings/respelling.js";
import { changesMeaning, quantityTest } from "../readings/roles.js";
import type { TrainingSettings } from "../training.js";

const SEARCH = { limit: 6, beam: toCost(7), maxCost: toCost(26), budget: 800 };
/** A short form could be very many words with letters dropped. */
const DROPPED = { limit: 20, budget: 500 };
const BATCH = 20_000;

export const toChannelByte = (nats: number): number => Math.min(NOT_BY, toByte(nats * CHANNEL_PER_NAT));

/** Sets what each process would cost to write the arcs of these forms. */
export function priceArcs(draft: Draft, forms: readonly string[], { backend }: TrainingSettings): void {
  const { entries, settings, channel } = draft;
  const drops = draft.drops.length > 0 ? new Drops(draft.drops) : undefined;
  const arcs = forms.flatMap((form) => (entries.get(form) as Entry).arcs.map((arc) => ({ form, arc })));
  const costs = channelKernels(backend).channelCosts(
    channel,
    arcs.map(({ form }) => form),
    arcs.map(({ arc }) => arc.target),
  );
  arcs.forEach(({ form, arc }, index) => {
    const { target, evidence } = arc;
    const spacing = form.includes(" ") ? Setting.MergeCost : Setting.SplitCost;
    const isSpacing = form.replace(" ", "") === target.replace(" ", "");
    const cost = isSpacing ? (settings.values[spacing] ?? 0) : costs[index];
    evidence[Evidence.Typo] = isKind(arc, "acronym") ? NOT_BY : toChannelByte(toNats(cost));
    if (drops && !target.includes(" ") && isSubsequence(form, target))
      evidence[Evidence.Dropped] = toChannelByte(toNats(drops.align(form, target).cost));
  });
}

/** The cut of an unlisted word into the two commonest words, if there is one. */
function splitOf({ entries }: Draft, word: string): string[] {
  let best = { rarity: Number.POSITIVE_INFINITY, targets: [] as string[] };
  for (let cut = 1; cut < word.length - 1; cut++) {
    const parts = [word.slice(0, cut), word.slice(cut)];
    const [first, second] = parts.map((part) => entries.get(part));
    if (!first || !second || !isTarget(first) || !isTarget(second)) continue;
    const rarity = rarityOf(first) + rarityOf(second);
    if (rarity < best.rarity) best = { rarity, targets: [parts.join(" ")] };
  }
  return best.targets;
}

/**
 * The decoder searches only for words that the lexicon lacks, so these forms get the same searches now. Their
 * arcs are not priced, and the phrases that they lead to have no entry yet.
 */
export function addSearchedArcs(
  draft: Draft,
  forms: readonly string[],
  { backend, threads, language }: TrainingSettings,
  report?: ReportShare,
): void {
  const { entries, channel, drops, settings } = draft;
  const texts = [...entries.keys()];
  const isQuantity = quantityTest(texts);
  const list = {
    has: (word: string): boolean => (entries.get(word)?.facts[Fact.Listing] ?? 0) !== Listing.None,
  };
  for (const form of forms) (entries.get(form) as Entry).facts[Fact.Flags] &= ~WordFlag.Unproven;
  const words = forms.filter(
    (form) =>
      /\p{L}/u.test(form) &&
      !form.endsWith("'") &&
      isGuessable(form, settings.letters) &&
      !isQuantity(form) &&
      !hasWordFlag(entries.get(form), WordFlag.Spared),
  );
  const [kernels, trie, options] = [channelKernels(backend), trieOf(entries), { ...SEARCH, threads }];
  for (let done = 0; done < words.length; done += BATCH) {
    const batch = words.slice(done, done + BATCH);
    const searches: SearchResults[] = [kernels.searchWords(channel, trie, batch, options)];
    if (drops.length > 0)
      searches.push(kernels.searchDropped(drops, trie, batch, { ...options, ...DROPPED }));
    batch.forEach((word, index) => {
      const entry = entries.get(word) as Entry;
      const found = searches.flatMap(({ offsets, ids }) =>
        Array.from(ids.subarray(offsets[index], offsets[index + 1]), (id) => texts[id]),
      );
      for (const target of [...found, ...(list.has(word) ? [] : splitOf(draft, word))]) {
        if (
          entry.arcs.some((arc) => arc.target === target) ||
          changesMeaning({ language, list }, word, target)
        )
          continue;
        const kind = target.includes(" ") ? "split" : kindOfRespelling(entry);
        entry.arcs.push({ target, evidence: blankEvidence(KIND_INDEX[kind]) } satisfies Arc);
      }
    });
    report?.(done / words.length);
  }
}
