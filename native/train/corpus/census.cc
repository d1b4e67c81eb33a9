#include "train/corpus/census.h"

#include <algorithm>

#include "simd/target.h"

namespace longhand {
namespace {

constexpr size_t kForeignWords = 6;
constexpr unsigned kInitialBits = 16;
constexpr WordId kEmpty = UINT32_MAX;

}  // namespace

Census::Census(const Alphabet& alphabet, const Batch& fixed, const Batch& listed, size_t maxTypes)
    : alphabet_(alphabet),
      tokenizer_(alphabet_),
      hasList_(listed.size() > 0),
      maxTypes_(maxTypes),
      slots_(size_t{1} << kInitialBits, {0, 0, kEmpty}),
      shift_(32 - kInitialBits) {
  for (size_t index = 0; index < fixed.size(); ++index) idOf(fixed[index]);
  for (size_t index = 0; index < listed.size(); ++index) usage_[idOf(listed[index])].listed = 1;
}

std::vector<WordId> Census::read(const Batch& batch, bool clean) {
  std::vector<WordId> ids;
  for (size_t index = 0; index < batch.size(); ++index) {
    const std::vector<Token>& tokens = tokenizer_.tokenize(batch[index]);
    const size_t start = ids.size();
    size_t words = 0, listed = 0;
    sought_.clear();
    for (const Token& token : tokens) {
      sought_.push_back(slotFor(tokenizer_.key(token)));
      LONGHAND_PREFETCH(&slots_[sought_.back().hash >> shift_]);
      words += token.isWordLike();
    }
    for (size_t at = 0; at < tokens.size(); ++at)
      ids.push_back(idOf(tokenizer_.key(tokens[at]), sought_[at]));
    for (size_t at = start; at < ids.size(); ++at) {
      Usage& usage = usage_[ids[at]];
      ++(clean ? usage.clean : usage.noisy);
      listed += usage.listed > 0;
    }
    countCase(tokens, ids.data() + start, words);
    if (words == 0 || (hasList_ && words >= kForeignWords && 3 * listed < words)) {
      ids.resize(start);
    } else {
      ids.push_back(kSentenceEnd);
    }
  }
  return ids;
}

void Census::countCase(const std::vector<Token>& tokens, const WordId* ids, size_t words) {
  const size_t capitals = std::count_if(
      tokens.begin(), tokens.end(), [](const Token& token) { return token.letterCase != LetterCase::Lower; });
  if (capitals == 0 || 5 * capitals > 3 * words) return;
  bool opening = true;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    if (token.type == TokenClass::Stop) opening = true;
    if (!token.isWordLike()) continue;
    if (!opening) {
      Usage& usage = usage_[ids[index]];
      ++usage.cased;
      if (token.letterCase != LetterCase::Lower)
        ++(token.letterCase == LetterCase::Upper ? usage.shouted : usage.capitalised);
    }
    opening = false;
  }
}

Census::Slot Census::slotFor(Text key) {
  // The leading 1 tells the length.
  uint64_t letters = 1;
  char16_t all = 0;
  for (const char16_t unit : key) {
    letters = letters << 7 | unit;
    all |= unit;
  }
  if (key.size() > 9 || all >= 0x80) return {0, hashWord(key), kEmpty};
  return {letters, static_cast<uint32_t>(letters * 0x9e3779b97f4a7c15u >> 32), kEmpty};
}

WordId Census::idOf(Text key, const Slot& sought) {
  const uint64_t letters = sought.letters;
  const uint32_t hash = sought.hash;
  size_t slot = hash >> shift_;
  for (; slots_[slot].id != kEmpty; slot = (slot + 1) & (slots_.size() - 1)) {
    const Slot& found = slots_[slot];
    if (found.letters == letters && (letters != 0 || (found.hash == hash && word(found.id) == key)))
      return found.id;
  }
  if (usage_.size() >= maxTypes_) return kUnknown;
  const auto id = static_cast<WordId>(usage_.size());
  textStart_.push_back(static_cast<uint32_t>(text_.append(key).size()));
  usage_.push_back({});
  slots_[slot] = {letters, hash, id};
  if (2 * usage_.size() > slots_.size()) grow();
  return id;
}

void Census::grow() {
  std::vector<Slot> larger(2 * slots_.size(), {0, 0, kEmpty});
  --shift_;
  for (const Slot& entry : slots_) {
    if (entry.id == kEmpty) continue;
    size_t slot = entry.hash >> shift_;
    while (larger[slot].id != kEmpty) slot = (slot + 1) & (larger.size() - 1);
    larger[slot] = entry;
  }
  slots_ = std::move(larger);
}

}  // namespace longhand
