#include "lm/network/gradients.h"

#include <algorithm>

namespace longhand::network {
namespace {

// In blocks, so that both sides use whole cache lines.
void transpose(Floats from, Floats to) {
  constexpr size_t kBlock = simd::kCacheLineFloats;
  for (size_t row = 0; row < from.rows; row += kBlock) {
    for (size_t column = 0; column < from.columns; column += kBlock) {
      float block[kBlock][kBlock];
      for (size_t i = 0; i < kBlock; ++i) std::copy_n(from.row(row + i) + column, kBlock, block[i]);
      for (size_t j = 0; j < kBlock; ++j) {
        for (size_t i = 0; i < kBlock; ++i) to.row(column + j)[row + i] = block[i][j];
      }
    }
  }
}

}  // namespace

Gradients::Gradients(const Kernels& kernels, const Shape& shape, size_t batchSize)
    : hidden(allocate(shape.hidden, shape.inputs())),
      output(allocate(shape.dim, shape.hidden)),
      inputErrors(allocate(batchSize, shape.inputs())),
      contextErrors(allocate(batchSize, shape.dim)),
      centreErrors(allocate(batchSize, shape.dim)),
      kernels_(kernels),
      shape_(shape),
      inputs_(allocate(batchSize, shape.inputs())),
      units_(allocate(batchSize, shape.hidden)),
      unitErrors_(allocate(batchSize, shape.hidden)),
      contexts_(allocate(batchSize, shape.dim)),
      centres_(allocate(batchSize, shape.dim)),
      scores_(allocate(batchSize, batchSize)),
      transposed_(allocate(std::max({batchSize, shape.hidden, shape.dim}), batchSize)),
      panel_(allocate(std::max({batchSize, shape.hidden, shape.dim, shape.inputs()}), kWidestPanel)) {}

Floats Gradients::allocate(size_t rows, size_t columns) {
  return {memory_.emplace_back(rows * columns).data(), rows, columns};
}

void Gradients::forward(Floats layer, Floats input, Floats result) const {
  kernels_.multiply(input, layer, true, result, panel_.data);
}

void Gradients::backward(Floats layer, Floats input, Floats errors, Floats gradient,
                         Floats errorsOfInput) const {
  kernels_.multiply(errors, layer, false, errorsOfInput, panel_.data);
  const Floats byUnit{transposed_.data, errors.columns, errors.rows};
  transpose(errors, byUnit);
  kernels_.multiply(byUnit, input, false, gradient, panel_.data);
}

void Gradients::compute(const TrainedWeights& weights, const uint16_t* batch) {
  const Floats table{weights.table.data(), shape_.rows, shape_.dim};
  const Floats hiddenLayer{weights.hidden.data(), hidden.rows, hidden.columns};
  const Floats outputLayer{weights.output.data(), output.rows, output.columns};
  const size_t places = shape_.places();

  for (size_t i = 0; i < inputs_.rows; ++i) {
    const uint16_t* example = batch + i * places;
    for (size_t place = 0; place < places && i + 1 < inputs_.rows; ++place) {
      const float* next = table.row(example[places + place]);
      for (size_t at = 0; at < shape_.dim; at += simd::kCacheLineFloats) LONGHAND_PREFETCH(next + at);
    }
    std::copy_n(table.row(example[shape_.reach]), shape_.dim, centres_.row(i));
    for (size_t slot = 0; slot < 2 * shape_.window; ++slot)
      std::copy_n(table.row(example[shape_.placeOfSlot(slot)]), shape_.inputDim,
                  inputs_.row(i) + slot * shape_.inputDim);
  }
  forward(hiddenLayer, inputs_, units_);
  for (float& unit : Span<float>(units_.data, units_.size())) unit = unit > 0 ? unit : 0;
  forward(outputLayer, units_, contexts_);
  for (size_t i = 0; i < contexts_.rows; ++i) {
    shape_.forFarRows(batch + i * places, [&](size_t row) {
      kernels_.addScaled(contexts_.row(i), kFarWeight, table.row(row), shape_.dim);
    });
  }

  forward(centres_, contexts_, scores_);
  for (size_t i = 0; i < scores_.rows; ++i) {
    kernels_.softmax(scores_.row(i), scores_.columns);
    scores_.row(i)[i] -= 1;
  }
  backward(centres_, contexts_, scores_, centreErrors, contextErrors);
  backward(outputLayer, units_, contextErrors, output, unitErrors_);
  for (size_t i = 0; i < units_.size(); ++i) {
    const float error = unitErrors_.data[i];
    unitErrors_.data[i] = units_.data[i] > 0 ? error : 0;
  }
  backward(hiddenLayer, inputs_, unitErrors_, hidden, inputErrors);
}

}  // namespace longhand::network
