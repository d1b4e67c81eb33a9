#pragma once

#include <cstdint>
#include <string>

#include "errors.h"
#include "span.h"

namespace longhand {

// Hands out the arrays of a pack in order, as views. src/model/packed.ts has the layout.
class Unpacker {
 public:
  Unpacker(Span<const uint8_t> bytes, const char* what) : bytes_(bytes), what_(what) {
    check(bytes.size() >= 4 && reinterpret_cast<uintptr_t>(bytes.data()) % 8 == 0);
    const auto* header = reinterpret_cast<const uint32_t*>(bytes.data());
    offset_ = aligned(4 + uint64_t{4} * header[0]);
    check(offset_ <= bytes.size());
    lengths_ = {header + 1, header[0]};
  }

  template <typename T>
  Span<const T> next() {
    check(index_ < lengths_.size());
    const uint64_t length = lengths_[index_++];
    check(length % sizeof(T) == 0 && offset_ + length <= bytes_.size());
    const auto* data = reinterpret_cast<const T*>(bytes_.data() + offset_);
    offset_ += aligned(length);
    return {data, static_cast<size_t>(length / sizeof(T))};
  }

  void check(bool valid) const {
    if (!valid) throw Error("MODEL", std::string("its ") + what_ + " is damaged");
  }

 private:
  static uint64_t aligned(uint64_t offset) { return (offset + 7) / 8 * 8; }

  Span<const uint8_t> bytes_;
  const char* what_;
  Span<const uint32_t> lengths_;
  size_t index_ = 0;
  uint64_t offset_ = 0;
};

}  // namespace longhand
