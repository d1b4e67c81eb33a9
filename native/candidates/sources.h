#pragma once

#include <optional>
#include <string>
#include <vector>

#include "candidates/reading.h"
#include "candidates/tables.h"
#include "channel/drop-search.h"
#include "channel/word-search.h"

namespace longhand {

// The ways of finding readings that a model has the tables for. Each thread needs its own.
class Sources {
 public:
  explicit Sources(const Tables& tables);

  // Appends each source's readings in turn. `form` is a word, or words with single spaces, and `id` is its
  // entry or kUnknown.
  void addReadings(Text form, WordId id, std::vector<Reading>& readings);

  // The word that two words spell, or kUnknown.
  WordId merged(Text first, Text second);

 private:
  // The id of a word that may be proposed, or kUnknown.
  WordId findTarget(Text word) const;
  bool needsGuesses(Text form, WordId id) const;
  // Valid until the next call.
  Text withoutLongRuns(Text form);
  Reading readingOf(uint32_t arc) const;
  void addArcs(WordId id, std::vector<Reading>& readings) const;
  template <typename Search>
  void addFound(Search& search, int process, int firstSetting, Text form,
                std::vector<Reading>& readings) const;
  void addSplit(Text word, std::vector<Reading>& readings) const;
  bool isOpen(WordId id) const;
  void addCount(Text form, std::vector<Reading>& readings) const;
  void addApostrophe(Text form, std::vector<Reading>& readings);
  void addStretched(Text form, std::vector<Reading>& readings);
  // Valid until the next call.
  Text withStretchesOf(size_t letters, Text form);

  const Tables& tables_;
  const Lexicon& lexicon_;
  const Span<const int32_t> values_;
  const LetterIndex letters_;
  // Set up when the first unseen word comes.
  std::optional<WordSearch> typos_;
  std::optional<DropSearch> drops_;
  std::u16string joined_, shortened_;
};

}  // namespace longhand
