// Tests the SIMD kernels without Node, so that scripts/test-emulated.sh can run them on other CPUs.
// Besides this CPU's levels, it runs the AVX-512 shape (16 lanes, 32 registers) on plain arrays.
#include <cmath>
#include <cstdio>
#include <numeric>
#include <string>
#include <vector>

#include "embeddings/cbow.h"
#include "embeddings/kernel-bodies.h"
#include "embeddings/neighbours.h"
#include "embeddings/ranking.h"
#include "embeddings/replica.h"
#include "simd/portable.h"

using namespace longhand;
using namespace longhand::embeddings;

namespace {

constexpr uint32_t kWords = 90;
constexpr size_t kWindow = 2;
constexpr size_t kDims[] = {3, 50, 100, 250};
// One lane is plain scalar arithmetic.
constexpr Kernels kScalar = kKernelsOf<simd::Portable<1, 16>>;

std::vector<float> randomFloats(size_t count, float bound, uint32_t seed) {
  Random random(seed);
  std::vector<float> values(count);
  for (float& value : values) value = static_cast<float>(2 * random.fraction() - 1) * bound;
  return values;
}

double cosine(const float* a, const float* b, size_t dim) {
  const auto dot = [dim](const float* x, const float* y) { return std::inner_product(x, x + dim, y, 0.0); };
  return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

bool neighboursEqualBruteForce(const Kernels& kernels, size_t dim) {
  constexpr size_t k = 5;
  const std::vector<float> vectors = randomFloats(kWords * dim, 1, 1);
  std::vector<WordId> words(kWords);
  std::iota(words.begin(), words.end(), 0);
  std::vector<WordId> ids(kWords * k);
  std::vector<float> cosines(ids.size());
  findNeighbours(kernels, {vectors, dim, words, words, k, 2}, ids, cosines);

  for (WordId query = 0; query < kWords; ++query) {
    const auto cosineTo = [&](WordId word) {
      return cosine(&vectors[query * dim], &vectors[word * dim], dim);
    };
    std::sort(words.begin(), words.end(), [&](WordId a, WordId b) { return cosineTo(a) > cosineTo(b); });
    for (size_t rank = 0; rank < k; ++rank) {
      const WordId expected = words[rank + 1];
      if (ids[query * k + rank] != expected ||
          !(std::abs(cosines[query * k + rank] - cosineTo(expected)) < 1e-5))
        return false;
    }
  }
  return true;
}

std::unique_ptr<Trainer> makeTrainer(const Kernels& kernels, const std::string& loss,
                                     const TrainerSetup& setup) {
  // Word w is drawn as w ^ 1, and its path is node w / 2 and then the root.
  std::vector<uint32_t> aliases, offsets{0}, steps;
  for (uint32_t word = 0; word < kWords; ++word) {
    aliases.insert(aliases.end(), {0, word ^ 1});
    steps.insert(steps.end(), {word, word % 3 / 2});
    offsets.push_back(static_cast<uint32_t>(steps.size()));
  }
  if (loss == "ns") return negativeSamplingTrainer(kernels, setup, aliases, 5);
  if (loss == "hs") return hierarchicalSoftmaxTrainer(kernels, setup, offsets, steps);
  const std::vector<float> weights = randomFloats((2 * kWindow + 1) * kHiddenUnits * setup.dim, 0.1f, 2);
  const std::vector<float> units = randomFloats(2 * kHiddenUnits, 0.5f, 3);
  return rankingTrainer(kernels, setup, aliases, weights, units);
}

// How far a short training moves each value.
std::vector<float> trainingSteps(const Kernels& kernels, const std::string& loss, size_t dim) {
  const std::vector<float> initial = randomFloats(kWords * dim, 0.3f, 4);
  const std::vector<float> keepRates(kWords, 1);
  Random random(5);
  std::vector<WordId> tokens(100);
  for (WordId& token : tokens) token = random.below(8) == 0 ? kSentenceEnd : 3 + random.below(kWords - 3);

  const auto trainer = makeTrainer(kernels, loss, {initial, keepRates, {}, dim, kWindow, 1});
  trainer->train(tokens, 1, 0.05, 0.05);
  std::vector<float> steps(initial.size());
  trainer->copyVectors(steps);
  for (size_t i = 0; i < steps.size(); ++i) steps[i] -= initial[i];
  return steps;
}

bool trainingEqualsScalar(const Kernels& kernels, const std::string& loss, size_t dim) {
  const std::vector<float> expected = trainingSteps(kScalar, loss, dim);
  const std::vector<float> actual = trainingSteps(kernels, loss, dim);
  double error = 0, size = 0;
  for (size_t i = 0; i < expected.size(); ++i) {
    error += std::abs(actual[i] - expected[i]);
    size += std::abs(expected[i]);
  }
  return error < 1e-3 * size;
}

// Two threads make the same change to a row, and a third makes another.
bool mergingCutsOnlyOverlap(const Kernels& kernels) {
  const simd::Matrix shared(1, 40);
  std::mutex mutex;
  std::vector<Replica> replicas;
  for (const size_t moved : {0, 0, 39}) {
    replicas.emplace_back(kernels, shared, Replica::firstRows(1), mutex).row(0)[moved] = 1;
  }
  for (Replica& replica : replicas) replica.merge(2);
  return shared.row(0)[0] == 1.5f && shared.row(0)[39] == 1 && replicas[2].row(0)[0] == 1.5f;
}

bool testKernels(const char* name, const Kernels& kernels) {
  std::string failures = mergingCutsOnlyOverlap(kernels) ? "" : "merging ";
  for (const size_t dim : kDims) {
    const std::string where = "/" + std::to_string(dim) + " ";
    if (!neighboursEqualBruteForce(kernels, dim)) failures += "neighbours" + where;
    for (const std::string loss : {"ns", "hs", "ranking"}) {
      if (!trainingEqualsScalar(kernels, loss, dim)) failures += loss + where;
    }
  }
  std::printf("%s: %s%s\n", name, failures.c_str(), failures.empty() ? "passed" : "FAILED");
  return failures.empty();
}

}  // namespace

// The argument, if there is one, is the level that this CPU should choose.
int main(int argc, char** argv) {
  const std::string chosen = simd::nameOf(simd::chosenLevel());
  bool passed = argc < 2 || chosen == argv[1];
  std::printf("chosen level: %s%s\n", chosen.c_str(), passed ? "" : " FAILED");
  for (const simd::Level level : simd::supportedLevels())
    passed &= testKernels(simd::nameOf(level), kernelsFor(level));
  passed &= testKernels("16 lanes on plain arrays", kKernelsOf<simd::Portable<16, 32>>);
  return passed ? 0 : 1;
}
