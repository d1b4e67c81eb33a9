#include "embeddings/trainer.h"

#include "errors.h"
#include "parallel.h"

namespace longhand::embeddings {
namespace {

constexpr size_t kChunkTokens = 4096;

size_t checkedDim(const TrainerSetup& setup) {
  requireArgument(setup.dim > 0 && setup.dim <= kMaxDim, "expected a dimension in range");
  requireArgument(setup.window > 0 && setup.window <= kMaxWindow, "expected a window in range");
  requireArgument(setup.threads > 0 && setup.threads <= kMaxThreads, "expected a thread count in range");
  requireArgument(
      setup.keepRates.size() > kSentenceEnd && setup.keepRates.size() <= kMaxVocabulary + size_t{1},
      "expected a vocabulary in range");
  return setup.dim;
}

}  // namespace

Trainer::Trainer(const Kernels& kernels, const TrainerSetup& setup)
    : kernels_(kernels),
      dim_(checkedDim(setup)),
      window_(setup.window),
      threads_(setup.threads),
      rowKernels_(kernels.rowKernels(dim_)),
      vectors_(setup.keepRates.size(), rowKernels_.paddedDim),
      keepRates_(setup.keepRates.begin(), setup.keepRates.end()) {
  vectors_.assign(setup.initial, dim_);
}

void Trainer::train(Span<const WordId> tokens, uint32_t seed, double firstRate, double lastRate) {
  const size_t chunks = simd::divideUp(tokens.size(), kChunkTokens);
  parallelFor(chunks, threads_, [&](size_t chunk, unsigned thread) {
    Random random(Random(seed + static_cast<uint32_t>(chunk)).next());
    const size_t from = chunk * kChunkTokens;
    const size_t to = std::min(from + kChunkTokens, tokens.size());
    const double share = (static_cast<double>(chunk) + 0.5) / static_cast<double>(chunks);
    const auto rate = static_cast<float>(firstRate + (lastRate - firstRate) * share);
    trainChunk(subsample(tokens.slice(from, to), rate, random), random, thread);
  });
}

Trainer::Chunk Trainer::subsample(Span<const WordId> tokens, float rate, Random& random) const {
  std::vector<WordId> words(tokens.size());
  size_t count = 0;
  for (const WordId token : tokens) {
    if (token >= keepRates_.size()) continue;
    // No branch, since it could not be predicted.
    words[count] = token;
    count += random.fraction() < keepRates_[token];
  }
  words.resize(count);
  std::vector<Sentence> sentences;
  for (uint32_t start = 0, end = 0; end < count; start = ++end) {
    while (end < count && words[end] != kSentenceEnd) ++end;
    if (end - start >= 2) sentences.push_back({start, end});
  }
  return {std::move(words), std::move(sentences), rate};
}

}  // namespace longhand::embeddings
