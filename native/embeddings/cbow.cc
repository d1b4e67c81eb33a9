#include "embeddings/cbow.h"

#include <utility>

#include "embeddings/replica.h"
#include "embeddings/sampling.h"
#include "errors.h"

namespace longhand::embeddings {
namespace {

// The yes-or-no outputs that a chunk's words train, one word after another.
struct Targets {
  std::vector<float*> rows;
  std::vector<float> labels;
  uint32_t count = 0;

  void makeRoomForWord() {
    if (rows.size() >= count + kMaxTargets) return;
    rows.resize(2 * (count + kMaxTargets));
    labels.resize(rows.size());
  }
};

class NegativeSampling {
 public:
  // The word itself, and the one negative that is new.
  static constexpr size_t kColdTargets = 2;

  NegativeSampling(Span<const uint32_t> aliasTable, size_t negatives, size_t words)
      : sampler_(aliasTable, words), negatives_(negatives) {
    requireArgument(negatives > 0 && negatives < kMaxTargets, "expected a number of negatives in range");
  }

  static std::vector<uint32_t> busyOutputs(const TrainerSetup& setup) {
    return {setup.commonWords.begin(), setup.commonWords.end()};
  }

  // A function that adds the targets of the word at a position. src/embeddings/cbow.ts explains the spacing.
  auto targetWriter(Span<const WordId> words, const Replica& outputs, Random& random) const {
    constexpr size_t kSpacing = 96;
    // In loops this short, many look-ups miss the cache at once.
    std::vector<WordId> drawn(words.size() + kSpacing * (negatives_ - 1));
    for (WordId& word : drawn) word = sampler_.draw(random);
    std::vector<float*> noise(drawn.size()), rows(words.size());
    for (size_t i = 0; i < drawn.size(); ++i) noise[i] = outputs.row(drawn[i]);
    for (size_t i = 0; i < words.size(); ++i) rows[i] = outputs.row(words[i]);
    return [this, rows = std::move(rows), noise = std::move(noise)](size_t position, Targets& targets) {
      float* const word = rows[position];
      targets.rows[targets.count] = word;
      targets.labels[targets.count++] = 1;
      for (size_t i = negatives_; i-- > 0;) {
        float* const negative = noise[position + kSpacing * i];
        targets.rows[targets.count] = negative;
        targets.labels[targets.count] = 0;
        targets.count += negative != word;
      }
    };
  }

 private:
  WordSampler sampler_;
  size_t negatives_;
};

class HierarchicalSoftmax {
 public:
  // The nodes nearest the leaf.
  static constexpr size_t kColdTargets = 4;

  HierarchicalSoftmax(Span<const uint32_t> offsets, Span<const uint32_t> steps, size_t words)
      : offsets_(offsets.begin(), offsets.end()), steps_(steps.begin(), steps.end()) {
    bool valid = offsets.size() == words + 1 && offsets.back() == steps.size();
    for (size_t word = 0; valid && word < words; ++word) {
      valid = offsets[word] <= offsets[word + 1] && offsets[word + 1] - offsets[word] <= kMaxTargets;
    }
    for (const uint32_t step : steps) valid = valid && step / 2 < words;
    requireArgument(valid, "expected a Huffman path for each word");
  }

  // Nodes are numbered by falling weight.
  static std::vector<uint32_t> busyOutputs(const TrainerSetup& setup) {
    constexpr size_t kBusyNodes = 512;
    return Replica::firstRows(std::min(kBusyNodes, setup.keepRates.size()));
  }

  auto targetWriter(Span<const WordId> words, const Replica& outputs, Random&) const {
    return [this, words, &outputs](size_t position, Targets& targets) {
      const WordId word = words[position];
      for (const uint32_t step : Span<const uint32_t>(steps_).slice(offsets_[word], offsets_[word + 1])) {
        targets.rows[targets.count] = outputs.row(step >> 1);
        targets.labels[targets.count++] = static_cast<float>(step & 1);
      }
    };
  }

 private:
  std::vector<uint32_t> offsets_;
  std::vector<uint32_t> steps_;
};

// A whole chunk's random draws are made first, so that the kernel can prefetch the rows that they pick.
template <typename Loss>
class CbowTrainer : public Trainer {
 public:
  CbowTrainer(const Kernels& kernels, const TrainerSetup& setup, Loss loss)
      : Trainer(kernels, setup),
        loss_(std::move(loss)),
        outputs_(vectors_.rows(), vectors_.stride()),
        workspaces_(threads_) {
    if (threads_ == 1) return;
    busyInputs_.assign(setup.commonWords.begin(), setup.commonWords.end());
    busyOutputs_ = Loss::busyOutputs(setup);
  }

 private:
  struct Workspace {
    explicit Workspace(CbowTrainer& trainer)
        : inputs(trainer.kernels_, trainer.vectors_, trainer.busyInputs_, trainer.mutex_),
          outputs(trainer.kernels_, trainer.outputs_, trainer.busyOutputs_, trainer.mutex_) {}

    Replica inputs;
    Replica outputs;
    std::vector<CbowExample> examples;
    Targets targets;
  };

  void trainChunk(const Chunk& chunk, Random& random, unsigned thread) override {
    if (!workspaces_[thread]) workspaces_[thread] = std::make_unique<Workspace>(*this);
    Workspace& workspace = *workspaces_[thread];
    drawExamples(chunk, random, workspace);
    std::vector<float*> words(chunk.words.size() + window_, vectors_.row(kUnknown));
    for (size_t i = 0; i < chunk.words.size(); ++i) words[i] = workspace.inputs.row(chunk.words[i]);
    const Targets& targets = workspace.targets;
    rowKernels_.trainCbow({workspace.examples, words.data(), targets.rows.data(), targets.labels.data(),
                           Loss::kColdTargets, window_, rowKernels_.paddedDim, chunk.rate});
    workspace.inputs.merge(threads_);
    workspace.outputs.merge(threads_);
  }

  void drawExamples(const Chunk& chunk, Random& random, Workspace& workspace) const {
    const auto addTargets = loss_.targetWriter(chunk.words, workspace.outputs, random);
    Targets& targets = workspace.targets;
    targets.count = 0;
    workspace.examples.clear();
    for (const auto [start, end] : chunk.sentences) {
      for (uint32_t centre = start; centre < end; ++centre) {
        const uint32_t reach = 1 + random.below(static_cast<uint32_t>(window_));
        const uint32_t firstTarget = targets.count;
        targets.makeRoomForWord();
        addTargets(centre, targets);
        workspace.examples.push_back({centre - std::min(reach, centre - start), centre,
                                      std::min(centre + reach + 1, end), firstTarget, targets.count});
      }
    }
  }

  const Loss loss_;
  simd::Matrix outputs_;
  std::vector<uint32_t> busyInputs_;
  std::vector<uint32_t> busyOutputs_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Workspace>> workspaces_;
};

}  // namespace

std::unique_ptr<Trainer> negativeSamplingTrainer(const Kernels& kernels, const TrainerSetup& setup,
                                                 Span<const uint32_t> aliasTable, size_t negatives) {
  return std::make_unique<CbowTrainer<NegativeSampling>>(
      kernels, setup, NegativeSampling(aliasTable, negatives, setup.keepRates.size()));
}

std::unique_ptr<Trainer> hierarchicalSoftmaxTrainer(const Kernels& kernels, const TrainerSetup& setup,
                                                    Span<const uint32_t> offsets,
                                                    Span<const uint32_t> steps) {
  return std::make_unique<CbowTrainer<HierarchicalSoftmax>>(
      kernels, setup, HierarchicalSoftmax(offsets, steps, setup.keepRates.size()));
}

}  // namespace longhand::embeddings
