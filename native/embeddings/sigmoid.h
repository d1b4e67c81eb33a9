#pragma once

#include <array>
#include <cmath>
#include <cstddef>

namespace longhand::embeddings {

// 1 / (1 + exp(-x)), read from a table of steps over [-8, 8].
class Sigmoid {
 public:
  static const Sigmoid& table() {
    static const Sigmoid sigmoid;
    return sigmoid;
  }

  float operator()(float x) const {
    float step = x * kStepsPerUnit + (kSteps / 2.0f + 0.5f);
    step = step > 0 ? step : 0;  // NaN ends here too
    step = step < kSteps ? step : kSteps;
    return values_[static_cast<int>(step)];
  }

 private:
  static constexpr int kSteps = 1024;
  static constexpr int kStepsPerUnit = 64;

  Sigmoid() {
    for (int step = 0; step <= kSteps; ++step) {
      values_[step] = static_cast<float>(1 / (1 + std::exp((kSteps / 2.0 - step) / kStepsPerUnit)));
    }
  }

  std::array<float, kSteps + 1> values_;
};

}  // namespace longhand::embeddings
