#include "simd/level.h"

#include <cstdlib>
#include <string>

#include "errors.h"

namespace longhand::simd {

const char* nameOf(Level level) {
  constexpr const char* kNames[] = {"baseline", "neon", "avx2", "avx512"};
  return kNames[static_cast<int>(level)];
}

std::vector<Level> supportedLevels() {
  std::vector<Level> levels{Level::kBaseline};
#ifdef LONGHAND_X86
  // These also check that the operating system saves the wide registers.
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) levels.push_back(Level::kAvx2);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw")) {
    levels.push_back(Level::kAvx512);
  }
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
