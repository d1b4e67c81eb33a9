#include "lm/ngram-table.h"

#include <algorithm>

namespace longhand {
namespace {

constexpr size_t kCodebookSize = 256;
constexpr uint32_t kMaxTagBits = 24;
constexpr uint32_t kDistanceBits = 6;
constexpr uint32_t kOverflowSlots = 1u << kDistanceBits;
constexpr uint32_t kMaxSlots = 1u << 28;
constexpr uint32_t kPaddingBytes = 4;

}  // namespace

NgramTable::NgramTable(Unpacker& unpacker, const NgramTable* before, bool isLast) : isLast_(isLast) {
  const auto shape = unpacker.next<uint32_t>();
  const auto costs = unpacker.next<int32_t>();
  const auto backoffs = unpacker.next<int32_t>();
  const auto records = unpacker.next<uint8_t>();
  unpacker.check(shape.size() == 4);
  const uint32_t wordBits = shape[1], keyBytes = shape[3];
  const uint32_t overflow = before != nullptr ? kOverflowSlots : 0;
  const bool quantized = !costs.empty();
  homes_ = shape[0];
  contextBits_ = shape[2];
  unpacker.check(uint64_t{wordBits} + contextBits_ <= kMaxTagBits && keyBytes <= 4 &&
                 homes_ <= kMaxSlots - overflow);
  unpacker.check(costs.size() == (quantized ? kCodebookSize : 0) && backoffs.size() == costs.size());
  unpacker.check(before == nullptr || (before->slots_ - 1) >> contextBits_ < homes_);

  const uint32_t valueBytes = quantized ? 1 : 4;
  slots_ = homes_ + overflow;
  tagBits_ = wordBits + contextBits_;
  keyMask_ = (1u << std::min(8 * keyBytes, tagBits_ + kDistanceBits)) - 1;
  tagMask_ = (1u << tagBits_) - 1;
  contextMask_ = (1u << contextBits_) - 1;
  costOffset_ = keyBytes;
  backoffOffset_ = keyBytes + valueBytes;
  stride_ = backoffOffset_ + (isLast ? 0 : valueBytes);
  unpacker.check(records.size() == uint64_t{slots_} * stride_ + kPaddingBytes);
  records_ = records.data();
  costs_ = quantized ? costs.data() : nullptr;
  backoffs_ = quantized ? backoffs.data() : nullptr;
}

}  // namespace longhand
