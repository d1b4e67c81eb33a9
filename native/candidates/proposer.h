#pragma once

#include <unordered_map>
#include <vector>

#include "arena.h"
#include "candidates/passage.h"
#include "candidates/sources.h"

namespace longhand {

// All that a model makes of a word or phrase before it sees any context.
struct Form {
  Text text;
  // Its entry, or kUnknown.
  WordId id;
  Span<const Reading> readings;
  // The cost of its letters.
  Cost spelling;
  // -ln P(it is meant as written).
  int64_t own;
  TextHash hash;
  bool opensMerge;

  // What Noise has worked out of it, if `weighed`.
  mutable bool weighed = false;
  // Bit k is set if reading k may be live in some sentence. The last bit speaks for all later readings too.
  mutable uint32_t hopeful = 0;
  mutable std::array<Cost, kMaxLevels + 1> evidence{};
};

// The tokens from `first` up to `end`, which spell a form.
struct FormSpan {
  uint32_t first, end;
  const Form* form;
};

// Gathers the readings of a passage's words and phrases. Each thread needs its own.
class Proposer {
 public:
  explicit Proposer(const Tables& tables)
      : tables_(tables), sources_(tables), known_(tables.lexicon.size()) {}

  // Studies a passage's words. The forms of earlier passages may be forgotten.
  void read(const Passage& passage);
  // A token that is not word-like has an empty form, with no readings.
  const Form& formAt(uint32_t index) const { return *formAt_[index]; }
  // If not, the only span that starts at the token is its own.
  bool mayJoin(uint32_t first) const { return mayJoin_[first]; }
  // The spans that start at a token and have readings, shortest first. Valid until the next call.
  Span<const FormSpan> spansAt(const Passage& passage, uint32_t first);

  // The cost of a word's letters.
  Cost spellingOf(Text word) const;
  Cost spellingOfEntry(WordId id) const;

 private:
  bool isDomainForm(const Form& form) const;
  void addPhrases(const Passage& passage, uint32_t first);
  Form* cached(Text text, WordId id) const;
  Form& study(Text text, WordId id);
  Span<const Reading> readingsOf(Text text, WordId id);
  void forget();

  const Tables& tables_;
  Sources sources_;
  std::vector<const Form*> formAt_;
  std::vector<uint8_t> mayJoin_;
  std::vector<FormSpan> spans_;
  std::vector<Reading> found_;

  // The cache of forms: by id, or else by text.
  std::vector<Form*> known_;
  std::unordered_map<Text, Form*> unseen_;
  // By id; 0 until it is asked for.
  mutable std::vector<Cost> spellings_;
  size_t cachedForms_ = 0;
  Arena<Form> forms_;
  Arena<Reading> readings_;
  Arena<char16_t> texts_;
};

}  // namespace longhand
