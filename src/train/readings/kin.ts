import type { Entries } from "../../model/lexicon.js";
import { entryOf, isKind, orderArcs, priorOf, rarityOf, setPrior, usualArc } from "../draft.js";
import { USUAL_LEAD } from "./prior.js";
import { cosineOf, type Study } from "./study.js";

/** Acronyms whose vectors are this near are used alike. */
const LEAST_COSINE = 0.6;
/** In nats: a commoner word is shared by chance, and what sharing another is worth at a cosine of 1. */
const SHARED = { rarity: 8, worth: 6 };

/**
 * A phrase that is seldom written out has a poor vector. So among an acronym's phrases, those gain that share a
 * telling word with the phrase of an acronym that is used alike. The best phrase's odds stay as they were.
 * An acronym whose phrases are tied has no say, but its kin may settle it.
 */
export function favourKin(study: Study, entries: Entries): void {
  const acronyms = [...entries].flatMap(([word, entry]) => {
    const [id, [leader]] = [study.corpus.ids.get(word), entry.arcs];
    if (id === undefined || priorOf(leader) <= USUAL_LEAD || !isKind(leader, "acronym")) return [];
    const words = usualArc(entry)?.target.split(" ") ?? [];
    const telling = words.filter((part) => rarityOf(entryOf(entries, part)) > SHARED.rarity);
    return [{ id, entry, telling }];
  });
  for (const { id, entry } of acronyms) {
    const kin = acronyms
      .map((other) => ({ ...other, cosine: other.id === id ? 0 : cosineOf(study, id, other.id) }))
      .filter(({ cosine }) => cosine >= LEAST_COSINE);
    const arcs = entry.arcs.filter((arc) => isKind(arc, "acronym"));
    const priors = arcs.map((arc) => {
      const words = arc.target.split(" ");
      const sharing = kin.filter(({ telling }) => telling.some((word) => words.includes(word)));
      return priorOf(arc) + SHARED.worth * Math.max(0, ...sharing.map(({ cosine }) => cosine));
    });
    const best = Math.max(...priors);
    const excess = best - Math.max(...arcs.map(priorOf));
    if (excess === 0) continue;
    for (const [at, arc] of arcs.entries()) setPrior(arc, priors[at] - excess);
    const winner = arcs[priors.indexOf(best)];
    const leads = entry.arcs.every((arc) => arc === winner || priorOf(winner) > priorOf(arc) + USUAL_LEAD);
    orderArcs(entry, leads || usualArc(entry) ? winner : undefined);
  }
}
