#include "rank/binned-trees.h"

#include <algorithm>

#include "model/shared.h"
#include "simd/level.h"
#include "simd/target.h"

#ifdef LONGHAND_X86
#include <immintrin.h>
#endif
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace longhand {
namespace {

// A shuffle picks among this many bytes, and gives 0 for an index past the widest row.
[[maybe_unused]] constexpr size_t kGroup = 16;
constexpr size_t kWidest = 128;

bool canShuffle() {
#ifdef __wasm_simd128__
  return true;
#else
  return simd::chosenLevel() >= simd::Level::kAvx2;
#endif
}

// Of the first trees, up to `count` of them.
template <size_t kSize>
inline int64_t sumOfLeaves(const int32_t* leaves, const uint8_t (&reached)[kSize], size_t count) {
  int64_t sum = 0;
  if (count >= kSize) {
    // Left to itself, the compiler would pick each byte out of a register, which is slower than loading it.
    const uint8_t* bytes = reached;
    LONGHAND_OPAQUE(bytes);
    LONGHAND_UNROLL for (size_t at = 0; at < kSize; ++at) sum += leaves[at * kTreeLeaves + bytes[at]];
  } else {
    for (size_t at = 0; at < count; ++at) sum += leaves[at * kTreeLeaves + reached[at]];
  }
  return sum;
}

}  // namespace

std::optional<BinnedTrees> BinnedTrees::of(Span<const uint8_t> features, Span<const int16_t> thresholds,
                                           size_t width) {
  if (!canShuffle() || width > kWidest) return std::nullopt;
  std::vector<std::vector<int16_t>> byFeature(width);
  for (size_t at = 0; at < features.size(); ++at) byFeature[features[at]].push_back(thresholds[at]);
  BinnedTrees trees;
  for (std::vector<int16_t>& own : byFeature) {
    std::sort(own.begin(), own.end());
    own.erase(std::unique(own.begin(), own.end()), own.end());
    if (own.size() > UINT8_MAX) return std::nullopt;
    trees.addRange(own);
  }
  const size_t count = features.size() / kTreeDepth;
  trees.questions_.resize((count + kBlock - 1) / kBlock * kTreeDepth);
  for (size_t at = 0; at < features.size(); ++at) {
    const size_t tree = at / kTreeDepth, level = at % kTreeDepth;
    const Range& range = trees.ranges_[features[at]];
    Questions& questions = trees.questions_[tree / kBlock * kTreeDepth + level];
    questions.features[tree % kBlock] = features[at];
    questions.bins[tree % kBlock] = trees.bins_[range.first + (thresholds[at] - range.least)];
  }
  return trees;
}

// `thresholds` are distinct and rising.
void BinnedTrees::addRange(const std::vector<int16_t>& thresholds) {
  const int32_t least = thresholds.empty() ? 0 : thresholds[0];
  const auto first = static_cast<uint32_t>(bins_.size());
  int8_t bin = INT8_MIN;
  for (const int16_t threshold : thresholds) bins_.resize(first + (threshold - least) + 1, bin++);
  bins_.push_back(bin);
  ranges_.push_back({least, least + static_cast<int32_t>(bins_.size() - 1 - first), first});
}

inline void BinnedTrees::findBins(const int16_t* row, int8_t* bins) const {
  // A store of a byte could alias a member, which would then be loaded again for each feature.
  const Span<const Range> ranges = ranges_;
  const int8_t* table = bins_.data();
  for (size_t feature = 0; feature < ranges.size(); ++feature) {
    const auto [least, most, first] = ranges[feature];
    bins[feature] = table[first + (std::clamp<int32_t>(row[feature], least, most) - least)];
  }
}

#ifdef LONGHAND_X86
__attribute__((target("avx2"))) int64_t BinnedTrees::sum(const int16_t* row,
                                                         Span<const int32_t> leaves) const {
  alignas(kGroup) int8_t bins[kWidest] = {};
  findBins(row, bins);
  // A feature is found in its own group and in all before it, so each group is stored as its xor with the
  // last.
  const size_t groups = (ranges_.size() + kGroup - 1) / kGroup;
  __m256i changes[kWidest / kGroup], before = _mm256_setzero_si256();
  for (size_t group = 0; group < groups; ++group) {
    const __m256i own =
        _mm256_broadcastsi128_si256(_mm_load_si128(reinterpret_cast<const __m128i*>(bins) + group));
    changes[group] = own ^ before;
    before = own;
  }

  int64_t sum = 0;
  const Questions* block = questions_.data();
  const int32_t* tree = leaves.data();
  for (size_t left = leaves.size() / kTreeLeaves; left > 0;
       left -= std::min(left, kBlock), block += kTreeDepth) {
    __m256i leaf = _mm256_setzero_si256();
    for (size_t level = kTreeDepth; level-- > 0;) {
      __m256i features = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(block[level].features));
      __m256i picked = _mm256_setzero_si256();
      for (size_t group = 0; group < groups; ++group) {
        picked ^= _mm256_shuffle_epi8(changes[group], features);
        features = _mm256_sub_epi8(features, _mm256_set1_epi8(kGroup));
      }
      const __m256i above =
          _mm256_cmpgt_epi8(picked, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(block[level].bins)));
      leaf = _mm256_sub_epi8(_mm256_add_epi8(leaf, leaf), above);
    }
    alignas(kBlock) uint8_t reached[kBlock];
    _mm256_store_si256(reinterpret_cast<__m256i*>(reached), leaf);
    sum += sumOfLeaves(tree, reached, left);
    tree += std::min(left, kBlock) * kTreeLeaves;
  }
  return sum;
}
#endif

#ifdef __wasm_simd128__
// A swizzle gives 0 for an index past its group, so each group answers only for its own features.
int64_t BinnedTrees::sum(const int16_t* row, Span<const int32_t> leaves) const {
  alignas(kGroup) int8_t bins[kWidest] = {};
  findBins(row, bins);
  int64_t sum = 0;
  const size_t width = ranges_.size(), count = leaves.size() / kTreeLeaves;
  for (size_t first = 0; first < count; first += kGroup) {
    const Questions* block = &questions_[first / kBlock * kTreeDepth];
    v128_t picked[kTreeDepth] = {};
    for (size_t feature = 0; feature < width; feature += kGroup) {
      const v128_t group = wasm_v128_load(bins + feature);
      const v128_t offset = wasm_u8x16_splat(static_cast<uint8_t>(feature));
      LONGHAND_UNROLL for (size_t level = 0; level < kTreeDepth; ++level) {
        const v128_t features = wasm_v128_load(block[level].features + first % kBlock);
        picked[level] |= wasm_i8x16_swizzle(group, wasm_i8x16_sub(features, offset));
      }
    }
    v128_t leaf = {};
    LONGHAND_UNROLL for (size_t level = kTreeDepth; level-- > 0;) {
      const v128_t above = wasm_i8x16_gt(picked[level], wasm_v128_load(block[level].bins + first % kBlock));
      leaf = wasm_i8x16_sub(wasm_i8x16_add(leaf, leaf), above);
    }
    alignas(kGroup) uint8_t reached[kGroup];
    wasm_v128_store(reached, leaf);
    sum += sumOfLeaves(leaves.data() + first * kTreeLeaves, reached, count - first);
  }
  return sum;
}
#endif

}  // namespace longhand
