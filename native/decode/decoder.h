#pragma once

#include <vector>

#include "decode/describe.h"
#include "decode/fst/path-search.h"

namespace longhand {

// src/decode/kernels.ts reads these as seven numbers each.
struct Rewrite {
  uint32_t text, start, end;
  WordId target, second;
  int32_t kind;
  Cost margin;
};

// These may differ from call to call.
struct DecodeSettings {
  // Bit k allows EditKind k.
  unsigned kinds;
  Cost minMargin;
};

// Decodes one passage at a time: options, then their scores, then the best path through them.
// Once warm it allocates nothing. Each thread needs its own.
class SentenceDecoder {
 public:
  SentenceDecoder(const Tables& tables, const Alphabet& alphabet);

  // Appends the rewrites that have at least the least margin, in order, marked with `index`.
  void decode(Text text, uint32_t index, DecodeSettings settings, std::vector<Rewrite>& rewrites);

 private:
  struct Allowed {
    Option option;
    Cost margin, cost;
  };

  void decodePassage(uint32_t index, std::vector<Rewrite>& rewrites);
  void allowOptions(const std::vector<Option>& options);
  void buildLattice();

  const Tables& tables_;
  DecodeSettings settings_{};
  const int32_t pathWeight_;
  Sentence sentence_;
  Proposer proposer_;
  Describer describer_;
  Transducer lattice_;
  PathSearch search_;
  std::vector<Allowed> allowed_;
  std::vector<Cost> scores_, gains_;
  std::vector<WordId> words_;
};

}  // namespace longhand
