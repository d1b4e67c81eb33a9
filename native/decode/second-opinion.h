#pragma once

#include <vector>

#include "rank/ranker.h"

namespace longhand {

// Asks the network about word-for-word options, where the language model has left the choice close.
class SecondOpinion {
 public:
  // The tables must have a network.
  explicit SecondOpinion(const Tables& tables) : tables_(tables), network_(*tables.network) {}

  void ask(const Sentence& sentence, Span<const Choice> choices);

 private:
  void readSentence(const Sentence& sentence, Span<const Choice> choices);
  bool isAsked(const Option& option) const;

  const Tables& tables_;
  network::ContextNetwork network_;
  // The sentence as the lattice best reads it, and where each token's words start in that.
  std::vector<WordId> words_;
  std::vector<size_t> starts_;
};

}  // namespace longhand
