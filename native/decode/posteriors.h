#pragma once

#include <vector>

#include "decode/lattice.h"
#include "rank/ranker.h"

namespace longhand {

// Sets the posteriors of a sentence's live options, running the language model only around them.
class Posteriors {
 public:
  Posteriors(const Tables& tables, const Proposer& proposer)
      : lexicon_(tables.lexicon),
        lm_(tables.lm ? &*tables.lm : nullptr),
        reach_(lm_ ? lm_->order() - 1 : 0),
        proposer_(proposer),
        lattice_(lm_) {}

  void weigh(const Sentence& sentence, Span<const Choice> choices);

 private:
  void weighRun(const Sentence& sentence, uint32_t until);
  LanguageModel::State stateBefore(const Sentence& sentence, uint32_t first) const;
  void buildLattice(const Sentence& sentence, uint32_t first, uint32_t until);
  int64_t keptCost(const Sentence& sentence, uint32_t index) const;
  int64_t unmodelled(WordId id, int64_t rarity) const;

  const Lexicon& lexicon_;
  const LanguageModel* const lm_;
  const uint32_t reach_;
  const Proposer& proposer_;
  Lattice lattice_;
  // The options of one run, and the option of each arc: null for keeping.
  std::vector<Option*> run_, optionOf_;
  // By place: the cost of the paths on which its own options are not taken, and of those by its best arc.
  std::vector<int64_t> otherwise_, best_;
};

}  // namespace longhand
