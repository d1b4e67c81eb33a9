#pragma once

#include "embeddings/contenders.h"
#include "embeddings/kernels.h"

namespace longhand::embeddings {

// Rules targets out by a matrix product of bytes, and adds the rest to the contenders. None is missed.
//
// A query is scaled to Q and rounded to q, and a target to T and t. Q.T = q.t + (Q - q).t + Q.(T - t), so by
// Cauchy and Schwarz Q.T <= q.t + |Q - q| |t| + |Q| |T - t|. The second term goes into the query's threshold
// and the third into the sum's starting value, each with the greatest length that |t| or |Q| can have.
template <typename Simd, typename Pairs>
class ByteScreen {
 public:
  // Starts at target `from`, and returns where it stopped: early, if too many pass for the screen to pay.
  static size_t scan(Contenders<Simd>& contenders, size_t from) {
    const NeighbourBlock& block = contenders.block();
    ByteScreen screen(contenders, block);
    while (from < block.targetCount()) {
      const size_t end = std::min(from + kStretch, block.targetCount());
      size_t passed = 0;
      for (; from < end; from += kRows) {
        passed += screen.scanTargets(from);
        if (passed > kStretch * block.queryCount() / kPairsPerPass) return std::min(from + kRows, end);
      }
    }
    return block.targetCount();
  }

 private:
  static constexpr size_t kRows = 6;
  static constexpr size_t kRowVectors = Pairs::kRegisters / 8;
  static constexpr size_t kColumns = kRowVectors * Pairs::kLanes;
  static constexpr size_t kVectors = kRows * kRowVectors;
  static constexpr size_t kStretch = 64 * kRows;
  // Following up one pair that passes costs about what the screen saves on this many.
  static constexpr size_t kPairsPerPass = 32;

  // A target's values fit in a signed byte, and any two of their sizes add up to 127 sqrt(2) + 1 at most.
  static constexpr float kTargetLength = 127;
  // A query's values lie within this of 0, and have it added. So two products come to 180 x 180 at most, and
  // never saturate.
  static constexpr int kOffset = 90;
  // In units of a sum: far more than the floats' own rounding can move the bound.
  static constexpr int kSlack = 2;

  struct Rounding {
    float scale;
    // The length of what rounding took away.
    float error;
  };

  ByteScreen(Contenders<Simd>& contenders, const NeighbourBlock& block)
      : contenders_(contenders),
        block_(block),
        pairs_(simd::divideUp(block.dim(), 2)),
        mostError_(std::sqrt(static_cast<float>(block.dim())) / 2),
        // The greatest |Q| for which (|Q| + e)(|T| + e) + |Q| e, and so every finished sum, fits in 16 bits.
        queryLength_((INT16_MAX - 2 * kSlack - mostError_ * (kTargetLength + mostError_)) /
                     (kTargetLength + 2 * mostError_)),
        queries_(block.queryCount(), block.dim()),
        targets_(kRows, block.dim()),
        stride_(queries_.stride()),
        errors_(stride_),
        bytes_(stride_),
        panels_(simd::roundUp(block.queryCount(), kColumns) * 2 * pairs_, kOffset),
        // Nothing passes the threshold of the columns that pad the last panel.
        thresholds_(simd::roundUp(block.queryCount(), kColumns), INT16_MAX),
        rows_(kRows * stride_ / 2) {
    for (size_t query = 0; query < block.queryCount(); ++query) {
      float* const unit = queries_.row(query);
      toUnit(block.query(query), unit);
      float largest = kOffset / queryLength_;
      for (size_t d = 0; d < block.dim(); ++d) largest = std::max(largest, std::abs(unit[d]));
      roundings_.push_back(toBytes(unit, kOffset / largest));
      uint8_t* const column = &panels_[2 * ((query - query % kColumns) * pairs_ + query % kColumns)];
      for (size_t d = 0; d < block.dim(); ++d)
        column[d / 2 * 2 * kColumns + d % 2] = static_cast<uint8_t>(bytes_[d] + kOffset);
      setThreshold(query);
    }
  }

  void toUnit(NeighbourBlock::Row row, float* unit) const {
    for (size_t d = 0, dim = block_.dim(); d < dim; ++d)
      unit[d] = static_cast<float>(row.values[d] * row.inverseNorm);
  }

  // Rounds a scaled row into `bytes_`.
  Rounding toBytes(const float* unit, float scale) {
    int32_t* const bytes = bytes_.data();
    float* const errors = errors_.data();
    for (size_t d = 0, stride = stride_; d < stride; ++d) {
      const float value = unit[d] * scale;
      const int rounded = static_cast<int>(value + 128.5f) - 128;
      errors[d] = value - static_cast<float>(rounded);
      bytes[d] = rounded;
    }
    return {scale, std::sqrt(dot(errors, errors))};
  }

  float dot(const float* a, const float* b) const {
    typename Simd::Vec sums = Simd::broadcast(0);
    for (size_t d = 0; d < stride_; d += Simd::kLanes)
      sums = Simd::multiplyAdd(Simd::load(a + d), Simd::load(b + d), sums);
    return Simd::sum(sums);
  }

  void setThreshold(size_t query) {
    const auto [scale, error] = roundings_[query];
    const float least = contenders_.least(query);
    const float threshold = least * scale * kTargetLength - error * (kTargetLength + mostError_) - kSlack;
    // A query of zeros ties with every target, and the earlier ones win.
    const bool isSettled = block_.query(query).inverseNorm == 0 && least == 0;
    thresholds_[query] = isSettled ? INT16_MAX : static_cast<int16_t>(std::max<float>(threshold, INT16_MIN));
  }

  // The low 16 bits, in both halves.
  static uint32_t twice(uint32_t lane) { return (lane & 0xffff) | lane << 16; }

  void prepareTarget(size_t row, size_t target) {
    toUnit(block_.target(target), targets_.row(row));
    const float error = toBytes(targets_.row(row), kTargetLength).error;
    const int32_t* const bytes = bytes_.data();
    uint32_t* const pairs = &rows_[row * stride_ / 2];
    int total = 0;
    for (size_t d = 0, stride = stride_; d < stride; ++d) total += bytes[d];
    for (size_t pair = 0, count = stride_ / 2; pair < count; ++pair)
      pairs[pair] = twice((static_cast<uint32_t>(bytes[2 * pair]) & 0xff) |
                          static_cast<uint32_t>(bytes[2 * pair + 1]) << 8);
    // Sums wrap, so the queries' offset can be taken out beforehand.
    starts_[row] =
        twice(static_cast<uint32_t>(static_cast<int>(error * queryLength_) + kSlack - kOffset * total));
  }

  void prefetch(const float* row) const {
    for (size_t d = 0; d < block_.dim(); d += simd::kCacheLineFloats) LONGHAND_PREFETCH(row + d);
  }

  // Returns how many pairs passed.
  size_t scanTargets(size_t first) {
    const size_t last = block_.targetCount() - 1;
    for (size_t row = 0; row < kRows; ++row) {
      prepareTarget(row, std::min(first + row, last));
      prefetch(block_.target(std::min(first + row + kRows, last)).values);
    }
    passing_.clear();
    for (size_t firstQuery = 0; firstQuery < thresholds_.size(); firstQuery += kColumns) {
      for (uint32_t vectors = screen(firstQuery); vectors != 0; vectors &= vectors - 1) {
        const size_t vector = lowestBit(vectors);
        for (uint32_t lanes = lanes_[vector]; lanes != 0; lanes &= lanes - 1) {
          const size_t query = firstQuery + vector % kRowVectors * Pairs::kLanes + lowestBit(lanes);
          passing_.push_back({query, vector / kRowVectors});
          prefetch(queries_.row(query));
        }
      }
    }
    // A float's dot product of unit rows is this close.
    const float tolerance = static_cast<float>(block_.dim() + 4) * std::numeric_limits<float>::epsilon();
    for (const auto& [query, row] : passing_) {
      const float estimate = dot(queries_.row(query), targets_.row(row));
      if (first + row > last || estimate + tolerance < contenders_.least(query)) continue;
      contenders_.add(query, first + row, estimate, block_.query(query).inverseNorm == 0 ? 0 : tolerance);
      setThreshold(query);
    }
    return passing_.size();
  }

  // Sets a bit in `lanes_` for each pair that passes, and returns a bit for each vector that has one.
  LONGHAND_NOINLINE uint32_t screen(size_t firstQuery) {
    typename Pairs::Vec sums[kVectors];
    LONGHAND_UNROLL for (size_t i = 0; i < kVectors; ++i) sums[i] = Pairs::repeat(starts_[i / kRowVectors]);
    const uint8_t* panel = &panels_[2 * firstQuery * pairs_];
    const size_t rowLength = stride_ / 2;
    const uint32_t* pair = rows_.data();
    const uint32_t* const end = pair + pairs_;
    do {
      LONGHAND_UNROLL for (size_t i = 0; i < kVectors; ++i) {
        const auto columns = Pairs::load(panel + 2 * (i % kRowVectors) * Pairs::kLanes);
        sums[i] = Pairs::multiplyAdd(columns, Pairs::repeat(pair[i / kRowVectors * rowLength]), sums[i]);
      }
      panel += 2 * kColumns;
    } while (++pair != end);
    const int16_t* const thresholds = &thresholds_[firstQuery];
    uint32_t vectors = 0;
    LONGHAND_UNROLL for (size_t i = 0; i < kVectors; ++i) {
      lanes_[i] = Pairs::greater(sums[i], Pairs::load(thresholds + i % kRowVectors * Pairs::kLanes));
      vectors |= uint32_t{lanes_[i] != 0} << i;
    }
    return vectors;
  }

  Contenders<Simd>& contenders_;
  const NeighbourBlock& block_;
  const size_t pairs_;
  const float mostError_;
  const float queryLength_;
  // At length 1: every query, and the targets in hand.
  const simd::Matrix queries_;
  const simd::Matrix targets_;
  const size_t stride_;
  simd::AlignedVector<float> errors_;
  // As wide as the floats, since loops that mix widths vectorise badly on short rows.
  simd::AlignedVector<int32_t> bytes_;
  // For each kColumns queries: the first two bytes of each, then the next two, and so on.
  simd::AlignedVector<uint8_t> panels_;
  std::vector<Rounding> roundings_;
  simd::AlignedVector<int16_t> thresholds_;
  // For each target in hand: its pairs of bytes, and what its sums start at.
  simd::AlignedVector<uint32_t> rows_;
  uint32_t starts_[kRows];
  uint32_t lanes_[kVectors];
  // Queries, each with the row of a target. A query's targets are in order, as ties need.
  std::vector<std::pair<size_t, size_t>> passing_;
};

}  // namespace longhand::embeddings
