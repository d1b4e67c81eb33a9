#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "append.h"
#include "candidates/traits.h"
#include "text/tokenizer.h"

namespace longhand {

// The entries of the words that were last looked up. A search of the lexicon waits for memory six times, and
// this once, with no loop over the letters. Each thread needs its own.
class WordCache {
 public:
  explicit WordCache(const Lexicon& lexicon)
      : lexicon_(lexicon), lines_(std::min(lexicon.size(), kMostLines)) {
    std::transform(kClassKeys.begin(), kClassKeys.end(), classes_.begin(),
                   [&](Text key) { return entryOf(lexicon, lexicon.find(key)); });
  }

  // The entry of each of the tokenizer's tokens, until the next call. Each pass starts the loads of the next,
  // so that those of many words overlap.
  Span<const Entry> findAll(const Tokenizer& tokenizer) {
    const std::vector<Token>& tokens = tokenizer.tokens();
    entries_.resize(tokens.size());
    searches_.clear();
    for (uint32_t index = 0; index < tokens.size(); ++index) {
      if (!tokens[index].isWordLike()) {
        entries_[index] = classes_[tokens[index].classKeyIndex()];
        continue;
      }
      Line* line = &lineOf(keyOf(tokenizer.key(tokens[index])));
      LONGHAND_PREFETCH(line);
      append(searches_, {line, index, 0});
    }
    size_t missed = 0;
    for (const Search search : searches_) {
      const Text word = tokenizer.key(tokens[search.index]);
      entries_[search.index] = search.line->entry;
      if (!holds(*search.line, word))
        searches_[missed++] = {search.line, search.index, lexicon_.firstSlot(word)};
    }
    searches_.resize(missed);
    for (const Search& search : searches_) lexicon_.prefetchEntry(search.slot);
    for (const auto [line, index, slot] : searches_) {
      const Text word = tokenizer.key(tokens[index]);
      entries_[index] = entryOf(lexicon_, lexicon_.findFrom(slot, word));
      if (word.size() <= Tokenizer::kKeyPadding) *line = {keyOf(word), entries_[index]};
    }
    return entries_;
  }

 private:
  // A word's units and then zeros, which no word holds.
  using Key = std::array<uint64_t, 3>;
  static_assert(sizeof(Key) == Tokenizer::kKeyPadding * sizeof(char16_t));

  struct alignas(32) Line {
    Key key;
    Entry entry;
  };

  struct Search {
    Line* line;
    uint32_t index, slot;
  };

  static constexpr uint32_t kMostLines = 1 << 13;
  static constexpr uint64_t kSpread = 0x9e3779b97f4a7c15;

  static Key keyOf(Text word) {
    static constexpr Key kOnesThenZeros[2] = {{UINT64_MAX, UINT64_MAX, UINT64_MAX}, {}};
    const size_t size = std::min(word.size(), Tokenizer::kKeyPadding);
    Key units, mask;
    std::memcpy(&units, word.data(), sizeof units);
    std::memcpy(&mask, reinterpret_cast<const char*>(kOnesThenZeros) + sizeof mask - 2 * size, sizeof mask);
    return {units[0] & mask[0], units[1] & mask[1], units[2] & mask[2]};
  }

  Line& lineOf(const Key& key) {
    const uint64_t hash = (key[0] * kSpread ^ key[1] ^ key[2] >> 7) * kSpread;
    return lines_[(hash >> 32) * lines_.size() >> 32];
  }

  static bool holds(const Line& line, Text word) {
    const Key key = keyOf(word);
    return ((line.key[0] ^ key[0]) | (line.key[1] ^ key[1]) | (line.key[2] ^ key[2]) |
            (word.size() > Tokenizer::kKeyPadding)) == 0;
  }

  const Lexicon& lexicon_;
  std::vector<Line> lines_;
  std::array<Entry, kClassKeys.size()> classes_;
  std::vector<Search> searches_;
  std::vector<Entry> entries_;
};

}  // namespace longhand
