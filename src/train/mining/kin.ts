import type { Entries } from "../../model/lexicon.js";
import { entryOf, isKind, orderArcs, priorOf, rarityOf, setPrior, usualArc } from "../draft.js";
import { cosineOf, type Study } from "./study.js";

/** Acronyms whose vectors are this near are used alike. */
const LEAST_COSINE = 0.6;
/** In nats: a commoner word is shared by chance, and what sharing another is worth at a cosine of 1. */
const SHARED = { rarity: 8, worth: 6 };

/**
 * A phrase that is seldom written out has a poor vector. So among an acronym's phrases, those gain that share a
 * telling word with the phrase of an acronym that is used alike. The best phrase's odds stay as they were.
 */
export function favourKin(study: Study, entries: Entries): void {
  const acronyms = [...entries].flatMap(([word, entry]) => {
    const [id, usual] = [study.corpus.ids.get(word), usualArc(entry)];
    if (id === undefined || !usual || !isKind(usual, "acronym")) return [];
    const telling = usual.target
      .split(" ")
      .filter((part) => rarityOf(entryOf(entries, part)) > SHARED.rarity);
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
    orderArcs(entry, arcs[priors.indexOf(best)]);
  }
}
