#include "model/lexicon.h"

#include <algorithm>

#include "model/packed.h"

namespace longhand {
namespace {

bool risesTo(Span<const uint32_t> offsets, size_t end, uint32_t longestStep) {
  const auto isWrong = [longestStep](uint32_t from, uint32_t to) {
    return to < from || to - from > longestStep;
  };
  return std::adjacent_find(offsets.begin(), offsets.end(), isWrong) == offsets.end() &&
         offsets.back() == end;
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
  hearsay_ = Hearsay(arrays.next<uint32_t>());
  arrays.check(textStart_.size() > kSentenceEnd + 1 && size() <= kMaxVocabulary);
  arrays.check(facts_.size() == size_t{size()} * kFacts && arcStart_.size() == textStart_.size());
  arrays.check(evidence_.size() == targets_.size() * kEvidence);
  arrays.check(!slots_.empty());
  arrays.check(risesTo(textStart_, text_.size(), kMaxEntryLength) &&
               risesTo(arcStart_, targets_.size(), kMaxArcs));
  arrays.check(allBelow(slots_, size()) && allBelow(targets_, size()));
  fillFilters();
}

void Lexicon::fillFilters() {
  std::vector<TextHash> phrases, targets;
  isPhrase_.resize(size());
  for (WordId id = 0; id < size(); ++id) {
    isPhrase_[id] = word(id).find(u' ') != Text::npos;
    if (isPhrase_[id] && firstArc(id) < firstArc(id + 1)) {
      for (Text start = word(id); start.find(u' ') != Text::npos; start = start.substr(0, start.rfind(u' ')))
        phrases.push_back(TextHash(start));
    }
    if (fact(id, Fact::Flags) & WordFlag::Target) targets.push_back(TextHash(word(id)));
  }
  phraseHashes_ = HashFilter(phrases);
  targetHashes_ = HashFilter(targets);
}

}  // namespace longhand
