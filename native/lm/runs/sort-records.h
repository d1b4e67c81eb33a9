#pragma once

#include <cstddef>
#include <cstdint>

#include "span.h"

namespace longhand {

constexpr unsigned kMaxRecordWidth = 8;

// Sorts records of `width` fields by their first `keys`. Records with the same keys become one, whose last
// field is the sum of theirs. Returns how many fields are left. `spare` is as long as `records`.
size_t sortRecords(Span<uint32_t> records, Span<uint32_t> spare, unsigned width, unsigned keys,
                   unsigned threads);

}  // namespace longhand
