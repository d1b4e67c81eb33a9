#pragma once

#include <string>
#include <vector>

#include "candidates/passage.h"
#include "layer/table.h"

namespace longhand::layer {

// A token, a form of several tokens, or a piece of one token.
struct Place {
  // Its tokens, and its offsets in the text.
  uint32_t first, end, from, to;
  // The layer's entry for it, if it is to be read by that.
  uint32_t entry;
};

// 0 outside the text.
inline char16_t unitAt(Text text, uint32_t index) { return index < text.size() ? text[index] : 0; }

// Finds a layer's forms in a passage: whole, over several tokens, or within joined ones.
class Places {
 public:
  Places(const LayerTable& table, const Lexicon& lexicon)
      : table_(table), lexicon_(lexicon), entries_(lexicon.size(), kNotSought) {}

  // They are in order, cover every word, and last until the next call.
  Span<const Place> of(const Passage& passage);

 private:
  static constexpr uint32_t kNotSought = UINT32_MAX;

  bool isListed(uint32_t entry) const { return table_.has(entry, EntryFlag::Right) || table_.isForm(entry); }
  uint32_t entryAt(const Passage& passage, uint32_t index);
  Place longestAt(const Passage& passage, uint32_t first);
  void addDots(const Passage& passage);
  bool isOrdinary(Text word) const;
  bool standsByHyphen(Text word, uint32_t entry) const;
  bool cut(const Passage& passage, uint32_t index);
  void add(size_t from, size_t to, uint32_t entry);
  uint32_t find(size_t from, size_t to) const { return table_.texts.find(key_.substr(from, to - from)); }
  void addWord(size_t from, size_t to);
  bool addNumbered(size_t from, size_t to);
  void addJoined(bool mayBePath);
  void addList(size_t start, size_t end, bool mayBePath);

  const LayerTable& table_;
  const Lexicon& lexicon_;
  // By the model's id.
  std::vector<uint32_t> entries_;
  std::vector<Place> places_;
  // The token that is being cut, and its text in lower case.
  uint32_t index_ = 0, start_ = 0;
  Text key_;
  std::u16string numbered_;
};

}  // namespace longhand::layer
