// Prints one core's peak floating-point operations a second: multiply-adds that wait for nothing.
// Compile it with SIMD defined as an instruction set of native/simd, and with that set's flags.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "simd/target.h"
#ifdef __aarch64__
#include "simd/neon.h"
#else
#include "simd/x86.h"
#endif

int main(int argc, char**) {
  using Simd = longhand::simd::SIMD;
  constexpr int kChains = Simd::kRegisters * 3 / 4;
  constexpr int kSteps = 2'000'000;
  const Simd::Vec factor = Simd::broadcast(0.5f / static_cast<float>(argc));
  double best = 0;
  for (int round = 0; round < 20; ++round) {
    Simd::Vec sums[kChains];
    LONGHAND_UNROLL for (int i = 0; i < kChains; ++i) sums[i] = Simd::broadcast(static_cast<float>(i));
    const auto start = std::chrono::steady_clock::now();
    for (int step = 0; step < kSteps; ++step) {
      LONGHAND_UNROLL for (int i = 0; i < kChains; ++i) sums[i] = Simd::multiplyAdd(sums[i], factor, factor);
    }
    [[maybe_unused]] volatile float result;
    LONGHAND_UNROLL for (int i = 0; i < kChains; ++i) result = Simd::sum(sums[i]);
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    best = std::max(best, 2.0 * Simd::kLanes * kChains * kSteps / seconds.count());
  }
  std::printf("%g\n", best);
}
