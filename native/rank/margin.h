#pragma once

#include "model/log-sum.h"
#include "rank/ranker.h"

namespace longhand {

// Gives each of a token's options its log-odds against all the others and against keeping, which scores 0.
inline void setMargins(Span<Option* const> options) {
  for (Option* chosen : options) {
    int64_t others = 0;
    for (const Option* option : options) {
      if (option != chosen) others = addLogs(others, option->score);
    }
    chosen->margin = static_cast<Cost>(std::clamp<int64_t>(chosen->score - others, -kMaxMargin, kMaxMargin));
  }
}

}  // namespace longhand
