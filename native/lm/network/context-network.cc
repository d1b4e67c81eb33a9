#include "lm/network/context-network.h"

#include <algorithm>

#include "model/packed.h"

namespace longhand::network {
namespace {

template <typename T>
Span<const T> nextSized(Unpacker& arrays, size_t size) {
  const Span<const T> array = arrays.next<T>();
  arrays.check(array.size() == size);
  return array;
}

int16_t clampToShort(int64_t value) {
  return static_cast<int16_t>(std::clamp<int64_t>(value, -32767, 32767));
}

}  // namespace

NetworkWeights::NetworkWeights(Span<const uint8_t> bytes) : kernels(kernelsFor(simd::chosenLevel())) {
  Unpacker arrays(bytes, "context network");
  const std::optional<Shape> sizes = Shape::from(arrays.next<uint32_t>());
  arrays.check(sizes.has_value());
  shape = *sizes;
  rowOfWord = arrays.next<uint16_t>();
  table = nextSized<int8_t>(arrays, shape.rows * shape.dim);
  hidden = nextSized<int8_t>(arrays, shape.hidden * shape.inputs());
  offsets = nextSized<int32_t>(arrays, shape.hidden);
  output = nextSized<int8_t>(arrays, shape.dim * shape.hidden);
  outputScales = nextSized<uint32_t>(arrays, shape.dim);
  farScales = nextSized<uint32_t>(arrays, shape.dim);
}

ContextNetwork::ContextNetwork(const NetworkWeights& weights)
    : weights_(weights),
      example_(weights.shape.places()),
      input_(weights.shape.inputs()),
      units_(weights.shape.hidden),
      sums_(std::max(weights.shape.hidden, weights.shape.dim)),
      context_(weights.shape.dim) {}

// Sizes and pointers are copied to locals throughout: a store of a byte could alias a member, and the loop
// would then not be vectorised.
void ContextNetwork::gather(Span<const WordId> words, size_t before, size_t after) {
  const Shape shape = weights_.shape;
  const size_t left = std::min(before, words.size());
  const size_t right = words.size() - std::min(after, words.size());
  for (size_t i = 0; i < shape.reach; ++i) {
    example_[shape.reach - 1 - i] = i < left ? weights_.rowOf(words[left - 1 - i]) : uint16_t{kSentenceStart};
    example_[shape.reach + 1 + i] = i < right ? weights_.rowOf(words[after + i]) : uint16_t{kSentenceEnd};
  }
  for (const size_t row : example_) {
    LONGHAND_PREFETCH(weights_.row(row));
    LONGHAND_PREFETCH(weights_.row(row) + shape.dim - 1);
  }
  for (size_t slot = 0; slot < 2 * shape.window; ++slot) {
    const int8_t* row = weights_.row(example_[shape.placeOfSlot(slot)]);
    uint8_t* input = &input_[slot * shape.inputDim];
    for (size_t i = 0; i < shape.inputDim; ++i) input[i] = static_cast<uint8_t>(row[i] + 128) >> 1;
  }
}

int ContextNetwork::activate() {
  const size_t count = units_.size();
  int32_t* sums = sums_.data();
  uint8_t* units = units_.data();
  weights_.kernels.multiplyBytes(weights_.hidden.data(), input_.data(), input_.size(), count, sums);
  int32_t peak = 0;
  for (size_t unit = 0; unit < count; ++unit) {
    // Unsigned, so that a damaged offset wraps around as it does in the reference.
    const uint32_t sum = static_cast<uint32_t>(sums[unit]) + static_cast<uint32_t>(weights_.offsets[unit]);
    sums[unit] = std::max(0, static_cast<int32_t>(sum));
    peak = std::max(peak, sums[unit]);
  }
  int shift = 0;
  while (peak >> shift > 254) ++shift;
  for (size_t unit = 0; unit < count; ++unit)
    units[unit] = static_cast<uint8_t>(((sums[unit] >> shift) + 1) >> 1);
  return shift;
}

void ContextNetwork::read(Span<const WordId> words, size_t before, size_t after) {
  gather(words, before, after);
  const int shift = activate();
  const size_t dim = context_.size();
  weights_.kernels.multiplyBytes(weights_.output.data(), units_.data(), units_.size(), dim, sums_.data());
  int16_t farSums[Shape::kMaxDim] = {};
  weights_.shape.forFarRows(example_.data(), [&](size_t index) {
    const int8_t* row = weights_.row(index);
    for (size_t i = 0; i < dim; ++i) farSums[i] = static_cast<int16_t>(farSums[i] + row[i]);
  });
  for (size_t i = 0; i < dim; ++i) {
    const int16_t nearPart = clampToShort((int64_t{sums_[i]} * weights_.outputScales[i]) >> (31 - shift));
    context_[i] = clampToShort(nearPart + ((int64_t{farSums[i]} * weights_.farScales[i]) >> 16));
  }
}

Cost ContextNetwork::lift(WordId word) const {
  const int8_t* row = weights_.row(weights_.rowOf(word));
  Cost sum = 0;
  for (size_t i = 0; i < context_.size(); ++i) sum += row[i] * context_[i];
  return sum;
}

}  // namespace longhand::network
