import type { Model } from "../decode/model.js";
import { openTrees } from "../rank/tree-ranker.js";
import { type Draft, newDraft } from "./draft.js";

/** A model's tables, ready to learn more. */
export function draftOf(base: Model): Draft {
  const { lm, spelling, network, channel, drops, trees } = base.packed;
  const tables = {
    lm,
    spelling,
    network,
    channel,
    drops,
    trees: openTrees(trees)?.list() ?? [],
    hearsay: base.lexicon.hearsay.slots,
  };
  return newDraft(base.tables.lexicon.entries(), base.tables.settings.parts(), tables);
}
