#pragma once

#include <vector>

#if defined(__x86_64__) && defined(__GNUC__)
#define LONGHAND_X86 1
#elif defined(__aarch64__)
#define LONGHAND_NEON 1
#endif

namespace longhand::simd {

enum class Level { kBaseline, kNeon, kAvx2, kAvx512 };

const char* nameOf(Level level);

// The levels that this CPU can run, slowest first.
std::vector<Level> supportedLevels();

// The level that LONGHAND_SIMD names, or else the fastest. Throws if the CPU lacks the named one.
Level chosenLevel();

}  // namespace longhand::simd
