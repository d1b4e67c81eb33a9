#pragma once

#include <vector>

#include "layer/chain.h"
#include "layer/genre.h"
#include "layer/mender.h"
#include "layer/neighbours.h"

namespace longhand::layer {

// Reads a passage by a layer, after the model has ranked its own options. Each thread needs its own.
class Layer {
 public:
  Layer(const LayerTable& table, const Tables& tables, const Passage& passage, const Proposer& proposer);

  // The places that the layer reads, in order, until the next call. The options that it rules out or takes
  // over end up not live.
  Span<const Claim> claim(Span<const Choice> choices);

 private:
  void spareRight(Span<const Place> places, Span<const Choice> choices);
  void spareWords(Span<const Choice> choices);
  void hearGenre(Span<const Place> places);
  void readForm(const Place& place);
  void mend(const Place& place);
  void takeOver(Span<const Choice> choices);
  void weighRuns(Span<const Place> places);
  int64_t capitalsCost(const Place& place);
  void startOffers(const Place& place, int64_t keepingCost);
  void addOffer(uint32_t entry, int32_t kind, int64_t cost);
  void addRival(const Option& rival, int64_t cost);
  bool covers(const Option& option, const Place& place) const;

  const LayerTable& table_;
  const Lexicon& lexicon_;
  const Passage& passage_;
  const Proposer& proposer_;
  Places places_;
  Mender mender_;
  const Chain chain_;
  Neighbours neighbours_;
  Genre genre_;

  // Whether the passage has a word in small letters, once that has been asked.
  std::optional<bool> hasSmall_;
  // By token.
  std::vector<Span<Option>> optionsAt_;
  std::vector<uint8_t> isMarked_;
  // Those of the claim that is being made.
  std::vector<Offer> offers_;
  Arena<Offer> keptOffers_;
  std::vector<Claim> claims_;
};

}  // namespace longhand::layer
