import { channelKernels } from "../../channel/kernels.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import { QUICK_SEARCH } from "../decoding-settings.js";
import type { Draft } from "../draft.js";
import { trieOf } from "../draft.js";
import type { Labelled } from "../labels.js";
import type { TrainingSettings } from "../training.js";

/** More than the decoder takes, since a fold's channel and rarities put the words in another order. */
const LIMIT = 12;

/** The words that decoding the gold could meet: its own, their parts and joins, and what a search finds. */
function wordsMet(taught: Draft, gold: readonly Labelled[], settings: TrainingSettings): Set<string> {
  const met = new Set<string>();
  const forms = new Set<string>();
  for (const { labels } of gold) {
    labels.forEach(({ source, target }, at) => {
      for (const word of source.split(" ")) forms.add(word);
      for (const word of target.split(" ")) met.add(word);
      met.add(`${source}${labels[at + 1]?.source ?? ""}`).add(source.replaceAll(" ", ""));
    });
  }
  for (const form of forms)
    for (let cut = 0; cut < form.length; cut++) met.add(form.slice(0, cut)).add(form.slice(cut));
  const kernels = channelKernels(settings.backend);
  const [texts, trie, words] = [[...taught.entries.keys()], trieOf(taught.entries), [...forms]];
  const options = { ...QUICK_SEARCH, limit: LIMIT, threads: settings.threads };
  const searches = [kernels.searchWords(taught.channel, trie, words, options)];
  if (taught.drops.length > 0) searches.push(kernels.searchDropped(taught.drops, trie, words, options));
  for (const { ids } of searches) for (const id of ids) met.add(texts[id]);
  return met;
}

/**
 * The base without the listed words that have no bearing on the gold, which in a long list are nearly all. A fold
 * is taught from it many times as fast. `taught` is the base taught all of the gold, and no table of the base may
 * number its words.
 */
export function narrow(
  base: Draft,
  taught: Draft,
  gold: readonly Labelled[],
  settings: TrainingSettings,
): Draft {
  const met = wordsMet(taught, gold, settings);
  for (const [word, { arcs }] of base.entries) {
    if (arcs.length === 0) continue;
    for (const text of [word, ...arcs.map(({ target }) => target)])
      for (const part of [text, ...text.split(" ")]) met.add(part);
  }
  const entries = new Map(
    [...base.entries].filter(([word], id) => id < FIRST_WORD || met.has(word) || word.includes(" ")),
  );
  return { ...base, entries, omitted: base.entries.size - entries.size };
}
