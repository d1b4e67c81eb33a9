import { targetText } from "../candidates/reading.js";
import { type Claim, Ground, type Offer } from "../layer/claim.js";
import { toNats } from "../model/cost.js";
import { EDIT_KINDS } from "../model/edit-kind.js";
import { toConfidence } from "../rank/margin.js";
import { type CandidateEvidence, likenessOf } from "./evidence.js";
import type { Model } from "./model.js";
import type { Rewrite } from "./rewrite.js";

const SOURCES = { [Ground.Readings]: "listed", [Ground.Glossary]: "pack", [Ground.Typo]: "near" };

/** The cost of all ways to read the line that take this offer. */
export const totalCost = ({ forward, backward }: Offer): number => forward + backward;

export function rewriteOfOffer(model: Model, text: string, { place }: Claim, offer: Offer): Rewrite {
  const { lexicon, layer } = model;
  const own = offer.target - lexicon.size;
  return {
    start: place.from,
    end: place.to,
    target:
      layer && own >= 0
        ? layer.texts.word(own)
        : targetText(lexicon, offer, text.slice(place.from, place.to)),
    kind: EDIT_KINDS[offer.kind],
    confidence: toConfidence(offer.margin),
  };
}

export function evidenceOfOffer(model: Model, text: string, claim: Claim, offer: Offer): CandidateEvidence {
  const { start, end, target, kind, confidence } = rewriteOfOffer(model, text, claim, offer);
  const original = text.slice(start, end);
  const [kept] = claim.offers;
  const prior = toNats(kept.cost - offer.cost);
  const posterior = toNats(totalCost(kept) - totalCost(offer));
  const isModels = offer.target < model.lexicon.size;
  return {
    original,
    target,
    kind,
    fixed: false,
    sources: { [isModels ? "model" : SOURCES[claim.ground]]: toNats(offer.cost) },
    cosine: 0,
    lexical: likenessOf(model, original, target),
    channel: toNats(offer.cost),
    prior,
    languageModel: prior - posterior,
    posterior,
    network: null,
    trees: null,
    score: posterior,
    confidence,
  };
}
