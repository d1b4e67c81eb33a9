import type { EditKind } from "../../model/edit-kind.js";
import { Fact, fromCountByte, Listing, SCORE_PER_NAT } from "../../model/facts.js";
import type { Entry } from "../../model/lexicon.js";

/** A listed word is an ordinary one if clean text has it so often, and noisy text at most so many nats oftener. */
const ORDINARY = [
  { uses: 0, noisiness: 0 },
  { uses: 25, noisiness: 1 },
  { uses: 300, noisiness: 1.5 },
  { uses: 4000, noisiness: 2.5 },
];

/** An ordinary word put for another is a confusion. "wit" and "cant" are listed too, but are shorthand. */
export function kindOfRespelling({ facts }: Entry): EditKind {
  const isOrdinary = ORDINARY.some(
    ({ uses, noisiness }) =>
      fromCountByte(facts[Fact.CleanCount]) >= uses && facts[Fact.Noisiness] <= noisiness * SCORE_PER_NAT,
  );
  return isOrdinary && facts[Fact.Listing] === Listing.Word ? "confusion" : "spelling";
}
