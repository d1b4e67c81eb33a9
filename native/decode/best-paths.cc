#include "decode/best-paths.h"

namespace longhand {

// State i of the lattice lies before token i. An arc's input label is its option's index.
Span<const Option* const> BestPaths::find(const Passage& passage, Span<const Option* const> options) {
  // Mostly there is nothing to settle: no two overlap.
  const auto overlap = [](const Option* a, const Option* b) { return a->end > b->first; };
  if (std::adjacent_find(options.begin(), options.end(), overlap) == options.end()) return options;

  lattice_.clear();
  for (const WordId id : passage.ids) {
    const StateId state = lattice_.addState();
    lattice_.addArc(state, {kEpsilon, static_cast<Label>(id), 0, state + 1});
  }
  lattice_.setFinal(lattice_.addState());
  for (size_t input = 0; input < options.size(); ++input) {
    const Option& option = *options[input];
    words_.clear();
    appendTargetWords(tables_.lexicon, *option.reading, words_);
    StateId state = option.first;
    for (size_t index = 0; index < words_.size(); ++index) {
      const StateId next = index + 1 == words_.size() ? option.end : lattice_.addState();
      const auto output = static_cast<Label>(words_[index]);
      lattice_.addArc(state, index == 0 ? Arc{static_cast<Label>(input), output, option.pathCost, next}
                                        : Arc{kEpsilon, output, 0, next});
      state = next;
    }
  }
  path_.clear();
  for (const ArcId arc : search_.find(lattice_, nullptr, 0)) {
    if (const Label input = lattice_.arc(arc).input; input != kEpsilon) path_.push_back(options[input]);
  }
  return path_;
}

}  // namespace longhand
