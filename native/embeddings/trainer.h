#pragma once

#include <vector>

#include "embeddings/kernels.h"
#include "random.h"

namespace longhand::embeddings {

// src/embeddings/trainer.ts describes each field.
struct TrainerSetup {
  Span<const float> initial;
  Span<const float> keepRates;
  Span<const WordId> commonWords;
  size_t dim;
  size_t window;
  unsigned threads;
};

// What every loss shares: the word vectors, subsampling, the falling rate and the threads.
// Threads update shared weights without locks (Hogwild), so only one thread gives repeatable vectors.
class Trainer {
 public:
  Trainer(const Kernels& kernels, const TrainerSetup& setup);
  virtual ~Trainer() = default;

  void train(Span<const WordId> tokens, uint32_t seed, double firstRate, double lastRate);
  void copyVectors(Span<float> into) const { vectors_.copyTo(into, dim_); }

 protected:
  struct Sentence {
    uint32_t start, end;
  };

  // One thread's task: the words that subsampling kept, and their sentences of two words or more.
  struct Chunk {
    std::vector<WordId> words;
    std::vector<Sentence> sentences;
    float rate;
  };

  virtual void trainChunk(const Chunk& chunk, Random& random, unsigned thread) = 0;

  const Kernels& kernels_;
  const size_t dim_;
  const size_t window_;
  const unsigned threads_;
  const RowKernels rowKernels_;
  simd::Matrix vectors_;

 private:
  Chunk subsample(Span<const WordId> tokens, float rate, Random& random) const;

  std::vector<float> keepRates_;
};

}  // namespace longhand::embeddings
