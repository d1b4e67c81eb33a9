#pragma once

#include <unordered_map>

#include "candidates/proposer.h"
#include "layer/table.h"

namespace longhand::layer {

// A word of the layer that a form may be, and the log-odds of keeping the form against that.
struct Mending {
  uint32_t entry;
  int64_t cost;
};

// Searches a layer's words for what an unlisted form may be. Each thread needs its own.
class Mender {
 public:
  Mender(const LayerTable& table, const Tables& tables);

  // Valid until the next call.
  Span<const Mending> mendingsOf(const Form& form);

 private:
  void add(Span<const FoundWord> words, int64_t offset, bool isTypo);

  const LayerTable& table_;
  std::optional<WordSearch> typos_;
  std::optional<DropSearch> drops_;
  std::vector<Mending> mendings_;

  std::unordered_map<Text, Span<const Mending>> found_;
  Arena<Mending> kept_;
  Arena<char16_t> texts_;
};

}  // namespace longhand::layer
