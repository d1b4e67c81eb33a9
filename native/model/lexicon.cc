#include "model/lexicon.h"

#include <algorithm>

#include "core/packed.h"

namespace longhand {
namespace {

bool risesTo(Span<const uint32_t> offsets, size_t end) {
  return std::is_sorted(offsets.begin(), offsets.end()) && offsets.back() == end;
}

bool allBelow(Span<const uint32_t> values, uint32_t bound) {
  return std::all_of(values.begin(), values.end(), [bound](uint32_t value) { return value < bound; });
}

}  // namespace

Lexicon::Lexicon(Span<const uint8_t> bytes) {
  Unpacker arrays(bytes, "lexicon");
  textStart_ = arrays.next<uint32_t>();
  text_ = arrays.next<char16_t>();
  slots_ = arrays.next<WordId>();
  facts_ = arrays.next<int8_t>();
  arcStart_ = arrays.next<uint32_t>();
  targets_ = arrays.next<WordId>();
  evidence_ = arrays.next<int8_t>();
  arrays.check(textStart_.size() > kSentenceEnd + 1 && size() <= kMaxVocabulary);
  arrays.check(facts_.size() == size_t{size()} * fact::kAll && arcStart_.size() == textStart_.size());
  arrays.check(evidence_.size() == targets_.size() * evidence::kAll);
  arrays.check(std::find(slots_.begin(), slots_.end(), kUnknown) != slots_.end());
  arrays.check(risesTo(textStart_, text_.size()) && risesTo(arcStart_, targets_.size()));
  arrays.check(allBelow(slots_, size()) && allBelow(targets_, size()));
}

}  // namespace longhand
