import type { Model } from "../decode/model.js";
import { Readings } from "../decode/readings.js";
import { toNats } from "../model/cost.js";
import { ArcFlag, Evidence, NOT_BY } from "../model/facts.js";
import type { Arc } from "../model/lexicon.js";
import { openTrees } from "../rank/tree-ranker.js";
import { learnChannels } from "./channels/learn-channels.js";
import { learnSpelling } from "./channels/spelling.js";
import { autoSettings } from "./decoding-settings.js";
import { earlierShorthand, priceSenses } from "./domain/write-layer.js";
import { type Draft, hasFlag, newDraft, setFlag, setPrior } from "./draft.js";
import { priceArcs } from "./lexicon/searched-arcs.js";
import { settle } from "./lexicon/settle.js";
import { lettersOf } from "./readings/roles.js";
import type { TrainingSettings } from "./training.js";

const NO_LESSONS = { typos: [], abbreviations: [], pairs: [] };

/**
 * Format 1's trees read other features, so they cannot be built on. What they make of each arc out of context
 * becomes its prior, from which its habit follows as if it had been mined.
 */
function fromFormat1({ packed, tables }: Model, settings: TrainingSettings): Draft {
  const { lexicon } = tables;
  const entries = lexicon.entries();
  const readings = new Readings(packed);
  const forms = [...entries].filter(([, { arcs }]) => arcs.length > 0);
  for (const [form, entry] of forms) {
    const first = lexicon.firstArc(lexicon.find(form));
    for (const { reading, score } of readings.optionsOf(form)) {
      const arc: Arc | undefined = entry.arcs[reading.arc - first];
      if (arc) setPrior(arc, toNats(score));
    }
    entry.arcs = entry.arcs.filter((arc) => hasFlag(arc, ArcFlag.Live));
    for (const arc of entry.arcs) {
      arc.evidence[Evidence.Habit] = arc.evidence[Evidence.Dropped] = NOT_BY;
      // Format 1 fixed a domain's readings, which context may now choose among. It left given pairs unranked,
      // whose counts may be too few for a habit, and which were to be applied whatever those were.
      const [isGiven, isDomain] = [hasFlag(arc, ArcFlag.Unranked), hasFlag(arc, ArcFlag.Fixed)];
      setFlag(arc, ArcFlag.Fixed, isGiven);
      setFlag(arc, ArcFlag.Unranked, isDomain);
    }
  }
  const letters = tables.settings.letters || lettersOf(entries.keys());
  const draft = newDraft(entries, autoSettings(letters), { lm: packed.lm });
  Object.assign(draft, learnChannels(draft, NO_LESSONS, settings));
  draft.spelling = learnSpelling(entries, letters, settings.backend);
  const written = forms.map(([form]) => form);
  priceArcs(draft, written, settings);
  settle(draft, written);
  priceSenses(draft, earlierShorthand(entries).keys());
  return draft;
}

/** A model's tables, ready to learn more. */
export function draftOf(base: Model, settings: TrainingSettings): Draft {
  if (base.packed.scorer.length > 0) return fromFormat1(base, settings);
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
