#pragma once

#include <cstdint>

#include "span.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace longhand {

#ifdef __linux__
inline void adviseWholeHugePages(Span<const uint8_t> bytes, int advice) {
  constexpr uintptr_t kHugePage = 2 << 20;
  const uintptr_t first = (reinterpret_cast<uintptr_t>(bytes.begin()) + kHugePage - 1) & ~(kHugePage - 1);
  const uintptr_t end = reinterpret_cast<uintptr_t>(bytes.end()) & ~(kHugePage - 1);
  if (first < end) madvise(reinterpret_cast<void*>(first), end - first, advice);
}
#endif

// Asks Linux to move bytes that are read at random into huge pages, which spares most misses of the TLB. It
// takes a few milliseconds, keeps their address and content, and is only a hint.
inline void preferHugePages([[maybe_unused]] Span<const uint8_t> bytes) {
#ifdef __linux__
  // MADV_COLLAPSE, which older headers lack and older kernels refuse.
  adviseWholeHugePages(bytes, 25);
#endif
}

// The same hint for new memory that is about to be filled, which then takes a fault only every 2 MB.
inline void expectFilling([[maybe_unused]] Span<const uint8_t> bytes) {
#ifdef __linux__
  adviseWholeHugePages(bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace longhand
