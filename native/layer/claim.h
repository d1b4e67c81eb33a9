#pragma once

#include "layer/places.h"
#include "model/log-sum.h"

namespace longhand::layer {

// A word as the model and the layer know it.
struct Word {
  WordId id;
  uint32_t entry, ending;
};

// One reading of a place that a layer has taken from the model. src/layer/claim.ts describes the fields.
struct Offer {
  Word first, last;
  int64_t cost;
  WordId target, second;
  int32_t kind;
  int64_t forward = 0, backward = 0;
  Cost margin = 0;
};

struct Claim {
  const Place* place;
  int ground;
  // The first keeps the place.
  Span<Offer> offers;
};

inline void setMargins(Span<Offer> offers) {
  for (Offer& chosen : offers) {
    int64_t others = 2 * kNever;
    for (const Offer& other : offers) {
      if (&other != &chosen) others = either(others, other.forward + other.backward);
    }
    chosen.margin = static_cast<Cost>(
        std::clamp<int64_t>(others - chosen.forward - chosen.backward, -kMaxMargin, kMaxMargin));
  }
}

// The reading to write, if any: the likeliest, if it has `minMargin`. A model's own cut-off guards against
// changing a right word, so under that a listed form needs less.
inline const Offer* chosenOf(const Claim& claim, Cost minMargin, bool isOwnCutOff) {
  const Offer* best = nullptr;
  for (const Offer& each : claim.offers.slice(1, claim.offers.size())) {
    if (!best || each.margin > best->margin) best = &each;
  }
  if (!best) return nullptr;
  const Cost kept = claim.offers[0].margin;
  bool isSure = best->margin >= minMargin;
  if (isOwnCutOff && claim.ground == Ground::Readings) isSure = best->margin > kept;
  if (isOwnCutOff && claim.ground == Ground::Glossary)
    isSure = -kept >= minMargin && best->margin >= kGlossaryMargin;
  return isSure ? best : nullptr;
}

}  // namespace longhand::layer
