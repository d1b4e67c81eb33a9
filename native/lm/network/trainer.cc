#include "lm/network/trainer.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "errors.h"
#include "parallel.h"

namespace longhand::network {
namespace {

constexpr float kLeastRowSquares = 1e-3f;
constexpr size_t kScheduleFields = 3;

void check(const Round& round) {
  const Shape& shape = round.shape;
  const auto fits = [&](const TrainedWeights& arrays, size_t tableWidth) {
    return arrays.table.size() == shape.rows * tableWidth &&
           arrays.hidden.size() == shape.hidden * shape.inputs() &&
           arrays.output.size() == shape.dim * shape.hidden;
  };
  requireArgument(fits(round.weights, shape.dim) && fits(round.squares, 1),
                  "expected weights of the network's shape");
  requireArgument(round.batchSize > 0 && round.batchSize <= kMaxBatchSize && round.batchSize % 16 == 0,
                  "expected a batch size in range");
  requireArgument(round.examples.size() ==
                      uint64_t{round.schedule.size() / kScheduleFields} * round.batchSize * shape.places(),
                  "expected a batch of examples for each step of the schedule");
  requireArgument(
      std::all_of(round.examples.begin(), round.examples.end(), [&](size_t row) { return row < shape.rows; }),
      "expected examples of the table's rows");
  requireArgument(round.threads > 0 && round.threads <= kMaxThreads, "expected a thread count in range");
}

// AdaGrad by rows.
void updateTable(const Kernels& kernels, const Round& round, const Gradients& gradients,
                 const uint16_t* example, float rate) {
  const Shape& shape = round.shape;
  const auto update = [&](size_t row, float scale, const float* errors, size_t length) {
    const float squares = round.squares.table[row] + scale * scale * kernels.sumOfSquares(errors, length) /
                                                         static_cast<float>(shape.dim);
    round.squares.table[row] = squares;
    kernels.addScaled(&round.weights.table[row * shape.dim],
                      -rate * scale / std::sqrt(squares + kLeastRowSquares), errors, length);
  };
  for (size_t i = 0; i < round.batchSize; ++i, example += shape.places()) {
    update(example[shape.reach], 1, gradients.centreErrors.row(i), shape.dim);
    for (size_t slot = 0; slot < 2 * shape.window; ++slot)
      update(example[shape.placeOfSlot(slot)], 1, gradients.inputErrors.row(i) + slot * shape.inputDim,
             shape.inputDim);
    shape.forFarRows(example,
                     [&](size_t row) { update(row, kFarWeight, gradients.contextErrors.row(i), shape.dim); });
  }
}

}  // namespace

void trainRound(const Kernels& kernels, const Round& round) {
  check(round);
  std::vector<std::optional<Gradients>> scratch(round.threads);
  parallelFor(round.schedule.size() / kScheduleFields, round.threads, [&](size_t batch, unsigned thread) {
    if (!scratch[thread]) scratch[thread].emplace(kernels, round.shape, round.batchSize);
    Gradients& gradients = *scratch[thread];
    const uint16_t* examples = &round.examples[batch * round.batchSize * round.shape.places()];
    const float* step = &round.schedule[batch * kScheduleFields];
    const float tableRate = step[0], layerRate = step[1], renewal = step[2];
    gradients.compute(round.weights, examples);
    kernels.updateLayer(round.weights.output.data(), round.squares.output.data(), gradients.output, layerRate,
                        renewal);
    kernels.updateLayer(round.weights.hidden.data(), round.squares.hidden.data(), gradients.hidden, layerRate,
                        renewal);
    updateTable(kernels, round, gradients, examples, tableRate);
  });
}

}  // namespace longhand::network
