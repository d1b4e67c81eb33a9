#pragma once

#include <cstdint>

#include "span.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace longhand {

// Asks Linux to move bytes that are read at random into huge pages, which spares most misses of the TLB. It
// takes a few milliseconds, keeps their address and content, and is only a hint.
inline void preferHugePages([[maybe_unused]] Span<const uint8_t> bytes) {
#ifdef __linux__
  constexpr uintptr_t kHugePage = 2 << 20;
  // MADV_COLLAPSE, which older headers lack and older kernels refuse.
  constexpr int kCollapse = 25;
  const uintptr_t first = (reinterpret_cast<uintptr_t>(bytes.begin()) + kHugePage - 1) & ~(kHugePage - 1);
  const uintptr_t end = reinterpret_cast<uintptr_t>(bytes.end()) & ~(kHugePage - 1);
  if (first < end) madvise(reinterpret_cast<void*>(first), end - first, kCollapse);
#endif
}

}  // namespace longhand
