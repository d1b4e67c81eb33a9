#include "simd/level.h"

#include <cstdlib>
#include <string>

#include "errors.h"

#ifdef LONGHAND_X86
#include <cpuid.h>
#endif

namespace longhand::simd {

#ifdef LONGHAND_X86
namespace {

bool hasAll(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

// __builtin_cpu_supports would say the same, but needs a runtime library that not every toolchain links.
Level detectLevel() {
  unsigned eax, ebx, ecx, edx;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !hasAll(ecx, bit_OSXSAVE | bit_AVX | bit_FMA)) {
    return Level::kBaseline;
  }
  // XCR0 names the registers that the operating system saves.
  constexpr unsigned kYmm = 0x06, kZmm = 0xe0;
  unsigned saved;
  asm volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
  if (!hasAll(saved, kYmm) || !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) || !hasAll(ebx, bit_AVX2)) {
    return Level::kBaseline;
  }
  return hasAll(saved, kZmm) && hasAll(ebx, bit_AVX512F | bit_AVX512BW) ? Level::kAvx512 : Level::kAvx2;
}

}  // namespace
#endif

const char* nameOf(Level level) {
  constexpr const char* kNames[] = {"baseline", "neon", "avx2", "avx512"};
  return kNames[static_cast<int>(level)];
}

std::vector<Level> supportedLevels() {
  std::vector<Level> levels{Level::kBaseline};
#ifdef LONGHAND_X86
  // In a virtual machine, each cpuid takes microseconds.
  static const Level best = detectLevel();
  if (best >= Level::kAvx2) levels.push_back(Level::kAvx2);
  if (best >= Level::kAvx512) levels.push_back(Level::kAvx512);
#endif
#ifdef LONGHAND_NEON
  levels.push_back(Level::kNeon);
#endif
  return levels;
}

Level chosenLevel() {
  const std::vector<Level> levels = supportedLevels();
  const char* variable = std::getenv("LONGHAND_SIMD");
  const std::string forced = variable == nullptr ? "" : variable;
  if (forced.empty()) return levels.back();
  std::string names;
  for (const Level level : levels) {
    if (forced == nameOf(level)) return level;
    names += (names.empty() ? "" : ", ") + std::string(nameOf(level));
  }
  throw Error("BACKEND", "LONGHAND_SIMD is \"" + forced + "\", but this CPU supports only: " + names);
}

}  // namespace longhand::simd
