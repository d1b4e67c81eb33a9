#include "embeddings/trainer.h"

#include "core/error.h"
#include "core/parallel.h"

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
      vectors_(setup.keepRates.size(), kernels.paddedDim(dim_)),
      keepRates_(setup.keepRates.begin(), setup.keepRates.end()) {
  vectors_.assign(setup.initial, dim_);
}

void Trainer::train(Span<const WordId> tokens, uint32_t seed, double firstRate, double lastRate) {
  const size_t chunks = simd::divideUp(tokens.size(), kChunkTokens);
  parallelFor(chunks, threads_, [&](size_t chunk, unsigned thread) {
    Random random(Random(seed + static_cast<uint32_t>(chunk)).next());
    const size_t from = chunk * kChunkTokens;
    const std::vector<WordId> words =
        subsample(tokens.slice(from, std::min(from + kChunkTokens, tokens.size())), random);
    const double share = (static_cast<double>(chunk) + 0.5) / static_cast<double>(chunks);
    trainChunk(words, static_cast<float>(firstRate + (lastRate - firstRate) * share), random, thread);
  });
}

std::vector<WordId> Trainer::subsample(Span<const WordId> tokens, Random& random) const {
  std::vector<WordId> words(tokens.size() + 1);
  size_t count = 0;
  for (const WordId token : tokens) {
    if (token >= keepRates_.size()) continue;
    // No branch, since it could not be predicted.
    words[count] = token;
    count += random.fraction() < keepRates_[token];
  }
  words[count] = kSentenceEnd;
  words.resize(count + 1);
  return words;
}

}  // namespace longhand::embeddings
