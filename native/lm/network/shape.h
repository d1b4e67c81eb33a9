#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "span.h"

namespace longhand::network {

// src/lm/network/shape.ts describes the network and these sizes.
struct Shape {
  static constexpr size_t kMaxDim = 256;

  size_t rows, dim, inputDim, hidden, window, reach, commonRows;

  // Nothing, unless the sizes are valid.
  static std::optional<Shape> from(Span<const uint32_t> sizes) {
    if (sizes.size() != 7) return std::nullopt;
    const Shape shape{sizes[0], sizes[1], sizes[2], sizes[3], sizes[4], sizes[5], sizes[6]};
    const auto within = [](size_t value, size_t least, size_t most, size_t step = 1) {
      return value >= least && value <= most && value % step == 0;
    };
    const bool valid = within(shape.rows, 3, 65536) && within(shape.dim, 16, kMaxDim, 16) &&
                       within(shape.inputDim, 16, shape.dim, 16) && within(shape.hidden, 32, 1024, 32) &&
                       within(shape.window, 1, 8) && within(shape.reach, shape.window, 32) &&
                       within(shape.commonRows, 3, 65536);
    return valid ? std::optional(shape) : std::nullopt;
  }

  size_t inputs() const { return 2 * window * inputDim; }
  size_t places() const { return 2 * reach + 1; }
  size_t placeOfSlot(size_t slot) const { return reach - window + slot + (slot >= window); }

  // Calls use(row) for an example's words that lie past the window and count.
  template <typename Use>
  void forFarRows(const uint16_t* example, Use use) const {
    for (const size_t first : {size_t{0}, reach + window + 1}) {
      for (size_t place = first; place < first + reach - window; ++place) {
        if (example[place] >= commonRows) use(example[place]);
      }
    }
  }
};

}  // namespace longhand::network
