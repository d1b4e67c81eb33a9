#pragma once

#include <cstdint>
#include <deque>

#include "lm/network/kernels.h"
#include "lm/network/shape.h"
#include "simd/matrix.h"

namespace longhand::network {

constexpr float kFarWeight = 0.05f;

struct TrainedWeights {
  Span<float> table, hidden, output;
};

// One thread's passes over a batch. src/lm/network/gradients.ts explains the loss.
class Gradients {
  // Declared first, since the matrices lie in it.
  std::deque<simd::AlignedVector<float>> memory_;

 public:
  Gradients(const Kernels& kernels, const Shape& shape, size_t batchSize);
  Gradients(const Gradients&) = delete;

  void compute(const TrainedWeights& weights, const uint16_t* batch);

  const Floats hidden, output;
  // A row for each example.
  const Floats inputErrors, contextErrors, centreErrors;

 private:
  Floats allocate(size_t rows, size_t columns);
  void forward(Floats layer, Floats input, Floats result) const;
  void backward(Floats layer, Floats input, Floats errors, Floats gradient, Floats inputErrors) const;

  const Kernels& kernels_;
  const Shape shape_;
  const Floats inputs_, units_, unitErrors_, contexts_, centres_, scores_;
  const Floats transposed_, panel_;
};

}  // namespace longhand::network
