#include "layer/chain.h"

#include "candidates/reading.h"
#include "model/log-sum.h"

namespace longhand::layer {

static void lowerToZero(Span<Offer> offers, int64_t Offer::*cost) {
  int64_t least = INT64_MAX;
  for (const Offer& offer : offers) least = std::min(least, offer.*cost);
  for (Offer& offer : offers) offer.*cost -= least;
}

void Chain::weigh(Word before, Span<const Claim> claims, Word after) const {
  for (size_t at = 0; at < claims.size(); ++at) {
    for (Offer& offer : claims[at].offers) {
      int64_t sum = at == 0 ? cost(before, offer.first) : kNever;
      for (const Offer& earlier : at == 0 ? Span<Offer>() : claims[at - 1].offers)
        sum = either(sum, earlier.forward + cost(earlier.last, offer.first));
      offer.forward = sum + offer.cost;
    }
    lowerToZero(claims[at].offers, &Offer::forward);
  }
  for (size_t at = claims.size(); at-- > 0;) {
    const bool isLast = at + 1 == claims.size();
    for (Offer& offer : claims[at].offers) {
      offer.backward = isLast ? cost(offer.last, after) : kNever;
      for (const Offer& later : isLast ? Span<Offer>() : claims[at + 1].offers)
        offer.backward = either(offer.backward, cost(offer.last, later.first) + later.cost + later.backward);
    }
    lowerToZero(claims[at].offers, &Offer::backward);
  }
}

// -ln(lift): by the phrasing's own pair, or else by the model's language model and the words' endings.
int64_t Chain::cost(Word a, Word b) const {
  int64_t general = generalCost(a.id, b.id);
  if (table_.isPack()) {
    const int64_t endings = phrased(a.entry, b.ending, EntryField::EndingBackoff) +
                            phrased(a.ending, b.entry, EntryField::Backoff);
    general = general * kGeneralWeight / 16 + endings * kEndingWeight / 16;
  }
  return either(table_.pairCost(a.entry, b.entry), table_.field(a.entry, EntryField::Backoff) + general);
}

int64_t Chain::phrased(uint32_t first, uint32_t second, int backoff) const {
  return second == kNoEntry ? 0 : either(table_.pairCost(first, second), table_.field(first, backoff));
}

// A smoothed model's cost with no context counts a word's contexts, not its uses, so the lexicon's is used.
int64_t Chain::generalCost(WordId first, WordId second) const {
  if (!tables_.lm) return 0;
  const LanguageModel& lm = *tables_.lm;
  const WordId word = lm.knows(second) ? second : kUnknown;
  const int64_t cost =
      lm.step(lm.empty(), word).cost - lm.pairLift(first, word) - rarityOf(tables_.lexicon, word);
  return std::clamp<int64_t>(cost, -kMostLift, kMostLift);
}

}  // namespace longhand::layer
