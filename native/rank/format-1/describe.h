#pragma once

#include "rank/format-1/line.h"
#include "rank/format-1/scorer.h"

namespace longhand::format1 {

// A reading of the tokens from `first` up to `end`, with its evidence as format 1 has it.
struct Candidate : Reading {
  uint32_t first, end;
  // What those tokens spell, and its id or kUnknown.
  Text text;
  WordId source;
  // The best prior among the source's other arcs.
  int rival;
};

// `words` are those of the option's target.
Features describe(const Tables& tables, const Line& line, const Candidate& option, Span<const WordId> words);

}  // namespace longhand::format1
