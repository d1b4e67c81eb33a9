#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "decode/fst/transducer.h"
#include "span.h"

namespace longhand {

// A transducer's arcs by source state and then by input label. Equal ones stay in the order added.
class ArcIndex {
 public:
  explicit ArcIndex(const Transducer& transducer)
      : starts_(transducer.stateCount() + size_t{1}), arcs_(transducer.arcCount()) {
    transducer.checkArcs();
    for (ArcId id = 0; id < transducer.arcCount(); ++id) ++starts_[transducer.source(id) + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::vector<uint32_t> free = starts_;
    for (ArcId id = 0; id < transducer.arcCount(); ++id)
      arcs_[free[transducer.source(id)]++] = transducer.arc(id);
    for (StateId state = 0; state < transducer.stateCount(); ++state) {
      const auto first = arcs_.begin() + starts_[state], last = arcs_.begin() + starts_[state + 1];
      if (!std::is_sorted(first, last, readsLess)) std::stable_sort(first, last, readsLess);
    }
  }

  Span<const Arc> leaving(StateId state) const {
    return Span<const Arc>(arcs_).slice(starts_[state], starts_[state + 1]);
  }

  Span<const Arc> reading(StateId state, Label input) const {
    const Span<const Arc> arcs = leaving(state);
    const auto [first, last] = std::equal_range(arcs.begin(), arcs.end(), Arc{input, 0, 0, 0}, readsLess);
    return {first, static_cast<size_t>(last - first)};
  }

 private:
  static constexpr auto readsLess = [](const Arc& a, const Arc& b) { return a.input < b.input; };

  std::vector<uint32_t> starts_;
  std::vector<Arc> arcs_;
};

}  // namespace longhand
