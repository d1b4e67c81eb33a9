import { nearestNeighbours } from "../../embeddings/neighbours.js";
import { type Candidate, cosineOf, newVariant, type Study } from "./study.js";

const NEIGHBOURS = 3;
const LEAST_COSINE = 0.4;

/** A route from a word to a target through a known variant of that target: "cuzz", "cuz", "because". */
export interface Detour {
  /** From the word to the variant, and on from there. */
  first: Candidate;
  second: Candidate;
}

/** Routes through each source's nearest known variants, and through those among its candidates. */
export function findDetours(
  study: Study,
  sources: readonly number[],
  known: readonly Candidate[],
  candidates: readonly Candidate[],
): Detour[] {
  const readingOf = new Map(known.map((pair) => [pair.source, pair]));
  const firsts = candidates.filter(({ target }) => readingOf.has(target));
  const { ids, cosines } = nearestNeighbours(
    study.vectors,
    Uint32Array.from(sources),
    Uint32Array.from(readingOf.keys()),
    NEIGHBOURS,
    study.machine,
  );
  ids.forEach((variant, at) => {
    if (cosines[at] >= LEAST_COSINE)
      firsts.push(newVariant(study, sources[Math.floor(at / NEIGHBOURS)], variant));
  });
  return firsts
    .map((first) => ({ first, second: readingOf.get(first.target) as Candidate }))
    .filter(({ first, second }) => first.source !== second.target);
}

/** The candidate that a priced detour amounts to. Its second leg is known to be walked, so it costs half. */
export function shortcut(study: Study, { first, second }: Detour): Candidate {
  const direct = cosineOf(study, first.source, second.target);
  return {
    ...newVariant(study, first.source, second.target),
    cosine: Math.max(direct, (direct + first.cosine) / 2),
    channel: first.channel + second.channel / 2,
  };
}
