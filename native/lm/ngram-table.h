#pragma once

#include <cstdint>
#include <cstring>

#include "model/cost.h"
#include "model/packed.h"
#include "model/word-ids.h"

namespace longhand {

// One level of a packed language model. src/lm/ngram-table.ts has the layout.
class NgramTable {
 public:
  static constexpr uint32_t kAbsent = UINT32_MAX;

  NgramTable() = default;
  // `before` is the level before, or null for the unigrams.
  NgramTable(Unpacker& unpacker, const NgramTable* before, bool isLast);

  uint32_t slots() const { return slots_; }
  uint32_t key(uint32_t slot) const { return load(record(slot)) & keyMask_; }

  // The slot of the n-gram that extends the one at slot `context` of the level before, or kAbsent.
  uint32_t find(uint32_t context, WordId word) const {
    auto [slot, tag] = home(context, word);
    for (uint32_t wanted = tag + tagMask_ + 1;; wanted += tagMask_ + 1, ++slot) {
      const uint32_t held = key(slot);
      if (held <= wanted) return held == wanted ? slot : kAbsent;
    }
  }

  // Starts to load what find() will read.
  void prefetch([[maybe_unused]] uint32_t context, [[maybe_unused]] WordId word) const {
#ifdef __GNUC__
    // A probe often runs on into the next line of the cache.
    const uint32_t slot = home(context, word).slot;
    __builtin_prefetch(record(slot));
    __builtin_prefetch(record(slot + kUsualProbes));
    asm volatile("");  // GCC deletes calls to a function whose only effect is a prefetch.
#endif
  }

  Cost cost(uint32_t slot) const { return value(record(slot) + costOffset_, costs_); }
  Cost backoff(uint32_t slot) const { return value(record(slot) + backoffOffset_, backoffs_) >> 1; }
  bool isContext(uint32_t slot) const {
    return !isLast_ && (value(record(slot) + backoffOffset_, backoffs_) & 1) != 0;
  }

  struct Ngram {
    uint32_t context;
    WordId word;
  };

  // Undoes the hash. A damaged table can give any values.
  Ngram ngramAt(uint32_t slot) const {
    const uint32_t held = key(slot);
    const uint32_t tag = held & tagMask_;
    uint32_t high = slot + 1 - (held >> tagBits_) - rotation(tag);
    high += static_cast<int32_t>(high) < 0 ? homes_ : 0;
    const uint32_t low = (tag ^ scramble(high)) & tagMask_;
    return {(high << contextBits_) | (low & contextMask_), low >> contextBits_};
  }

 private:
  static constexpr uint32_t kUsualProbes = 6;

  struct Home {
    uint32_t slot, tag;
  };

  Home home(uint32_t context, WordId word) const {
    const uint32_t high = context >> contextBits_;
    const uint32_t tag = (((word << contextBits_) | (context & contextMask_)) ^ scramble(high)) & tagMask_;
    uint32_t slot = high + rotation(tag);
    slot -= slot < homes_ ? 0 : homes_;
    return {slot, tag};
  }
  static uint32_t load(const uint8_t* bytes) {
    uint32_t loaded;
    std::memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
  }
  static int32_t value(const uint8_t* bytes, const int32_t* codebook) {
    return codebook != nullptr ? codebook[*bytes] : static_cast<int32_t>(load(bytes));
  }
  static uint32_t scramble(uint32_t value) { return (value * 0x9e3779b1u) >> 8; }
  uint32_t rotation(uint32_t tag) const {
    return static_cast<uint32_t>((uint64_t{(tag * 0x85ebca6bu) >> 8} * homes_) >> 24);
  }
  const uint8_t* record(uint32_t slot) const { return records_ + size_t{slot} * stride_; }

  const uint8_t* records_ = nullptr;
  const int32_t* costs_ = nullptr;  // The codebooks are null unless the values are quantized.
  const int32_t* backoffs_ = nullptr;
  uint32_t homes_ = 0, slots_ = 0;
  uint32_t tagBits_ = 0, contextBits_ = 0;
  uint32_t keyMask_ = 0, tagMask_ = 0, contextMask_ = 0;
  uint32_t costOffset_ = 0, backoffOffset_ = 0, stride_ = 0;
  bool isLast_ = false;
};

}  // namespace longhand
