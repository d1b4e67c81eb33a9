#include "embeddings/ranking-network.h"

namespace longhand::embeddings {
namespace {

// The layers learn at this share of the word vectors' rate, since every window moves them.
constexpr float kLayerRateShare = 1.0f / 32;

float hardTanh(float x) { return std::min(std::max(x, -1.0f), 1.0f); }
float hardTanhSlope(float x) { return x * x < 1 ? 1 : 0; }

void addUnlessZero(UnitErrors& active, size_t unit, float error) {
  active.units[active.count] = static_cast<uint32_t>(unit);
  active.errors[active.count] = error;
  active.count += error != 0;
}

}  // namespace

RankingNetwork::RankingNetwork(const Kernels& kernels, Parameters parameters, size_t dim)
    : kernels_(kernels),
      rowKernels_(kernels.rowKernels(dim)),
      parameters_(parameters),
      dim_(dim),
      length_(parameters.weights.rows() / kHiddenUnits),
      scratch_(kRankingBatch, rowKernels_.paddedDim) {}

void RankingNetwork::train(Span<const WordId> windows, float rate) {
  sums_ = {};
  for (size_t place = 0; place <= length_; ++place)
    kernels_.addPlaceToUnits(gather(windows, place), sums_[partOf(place)]);
  findErrors(windows.size() / (length_ + 1), rate * kLayerRateShare);
  for (size_t place = 0; place <= length_; ++place) {
    rowKernels_.updatePlace(gather(windows, place), errors_[partOf(place)], 1 / kLayerRateShare);
  }
}

RankingNetwork::Part RankingNetwork::partOf(size_t place) const {
  if (place == length_) return kFalseCentre;
  return place == length_ / 2 ? kTrueCentre : kContext;
}

RankingPlace RankingNetwork::gather(Span<const WordId> windows, size_t place) {
  float* padding = parameters_.vectors.row(kUnknown);
  for (size_t window = 0, at = place; window < kRankingBatch; ++window, at += length_ + 1) {
    vectors_[window] = at < windows.size() ? parameters_.vectors.row(windows[at]) : padding;
  }
  const simd::Matrix& weights = parameters_.weights;
  const size_t firstRow = (place == length_ ? length_ / 2 : place) * kHiddenUnits;
  return {vectors_.data(),       padding,        weights.row(firstRow), weights.stride(), dim_,
          rowKernels_.paddedDim, scratch_.row(0)};
}

void RankingNetwork::findErrors(size_t windows, float rate) {
  float* biases = parameters_.units.row(0);
  float* outputs = parameters_.units.row(1);
  auto& [context, trueSums, falseSums] = sums_;
  std::array<float, kRankingBatch> margins{};
  for (size_t unit = 0; unit < kHiddenUnits; ++unit) {
    for (size_t window = 0; window < kRankingBatch; ++window) {
      trueSums[unit][window] += context[unit][window] + biases[unit];
      falseSums[unit][window] += context[unit][window] + biases[unit];
      margins[window] +=
          outputs[unit] * (hardTanh(trueSums[unit][window]) - hardTanh(falseSums[unit][window]));
    }
  }
  for (size_t window = 0; window < kRankingBatch; ++window) {
    for (RankingErrors& part : errors_) part[window].count = 0;
    if (window >= windows || margins[window] >= 1) continue;
    for (size_t unit = 0; unit < kHiddenUnits; ++unit) {
      const float trueError = rate * outputs[unit] * hardTanhSlope(trueSums[unit][window]);
      const float falseError = -rate * outputs[unit] * hardTanhSlope(falseSums[unit][window]);
      addUnlessZero(errors_[kTrueCentre][window], unit, trueError);
      addUnlessZero(errors_[kFalseCentre][window], unit, falseError);
      addUnlessZero(errors_[kContext][window], unit, trueError + falseError);
      biases[unit] += trueError + falseError;
      outputs[unit] += rate * (hardTanh(trueSums[unit][window]) - hardTanh(falseSums[unit][window]));
    }
  }
}

}  // namespace longhand::embeddings
