#pragma once

#include <vector>

#include "decode/best-paths.h"
#include "decode/noise.h"
#include "decode/posteriors.h"
#include "decode/screen.h"
#include "decode/second-opinion.h"
#include "layer/layer.h"
#include "rank/tree-ranker.h"

namespace longhand {

// The numbers of one rewrite, in the order of Field.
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

// All that decoding reads of a model. Threads share one.
struct DecoderTables : Tables {
  explicit DecoderTables(const PackedTables& packed)
      : Tables(packed), trees(openTrees(packed.sections[Table::Trees])) {
    if (!packed.layer.empty()) layer.emplace(packed.layer, lexicon);
  }

  Trees trees;
  std::optional<layer::LayerTable> layer;
};

// Decodes one passage at a time: candidates, the lattice's posteriors, the ranker, and the best path.
// Once warm it allocates only for words that are new to it. Each thread needs its own.
class PassageDecoder {
 public:
  PassageDecoder(const DecoderTables& tables, const Alphabet& alphabet);

  // Appends the rewrites that have at least the least margin, in order, marked with `index`.
  void decode(Text text, uint32_t index, DecodeSettings settings, std::vector<Rewrite>& rewrites);
  // The same a passage at a time: after `start`, `decodeNext` is false once the text has been read.
  void start(Text text) { passage_.start(text); }
  bool decodeNext(uint32_t index, DecodeSettings settings, std::vector<Rewrite>& rewrites);
  size_t tokensRead() const { return passage_.size(); }
  // Appends kRowFields numbers for each option that the trees would be asked about.
  void describe(Text text, uint32_t index, std::vector<int32_t>& fields);

 private:
  void weigh();
  void addChoices(const Sentence& sentence);
  Span<const Option* const> choose(Cost minMargin);
  void addReadings(uint32_t index, Span<const layer::Claim> claims, unsigned kinds,
                   std::vector<Rewrite>& rewrites) const;
  Rewrite rewriteOf(uint32_t index, const Option& option, Cost margin) const;

  const DecoderTables& tables_;
  Passage passage_;
  Proposer proposer_;
  const Noise noise_;
  std::optional<Screen> screen_;
  Posteriors posteriors_;
  std::optional<SecondOpinion> secondOpinion_;
  TreeRanker ranker_;
  std::optional<layer::Layer> layer_;
  BestPaths paths_;

  std::vector<Sentence> sentences_;
  std::vector<Choice> choices_;
  Arena<Option> options_;
  std::vector<const Option*> allowed_;
};

}  // namespace longhand
