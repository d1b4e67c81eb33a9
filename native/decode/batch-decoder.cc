#include "decode/batch-decoder.h"

#include "parallel.h"

namespace longhand {

// A few hundred microseconds of work, which is worth starting a thread for.
constexpr size_t kTextsPerTask = 32;
// A decoder keeps a few bytes for each unit of the longest text that it has read, so past this it is dropped.
constexpr size_t kLongestPooledText = 1 << 18;

std::vector<Rewrite> BatchDecoder::decode(const Batch& batch) {
  std::vector<std::vector<Rewrite>> parts((batch.size() + kTextsPerTask - 1) / kTextsPerTask);
  parallelFor(parts.size(), settings_.threads, [&](size_t task, unsigned) {
    std::unique_ptr<SentenceDecoder> decoder = borrow();
    std::vector<Rewrite> rewrites;
    size_t longest = 0;
    for (size_t index = task * kTextsPerTask; index < std::min(batch.size(), (task + 1) * kTextsPerTask);
         ++index) {
      decoder->decode(batch[index], static_cast<uint32_t>(index), rewrites);
      longest = std::max(longest, batch[index].size());
    }
    parts[task] = std::move(rewrites);
    if (longest > kLongestPooledText) return;
    const std::lock_guard<std::mutex> lock(idleMutex_);
    idle_.push_back(std::move(decoder));
  });
  if (parts.size() == 1) return std::move(parts[0]);
  std::vector<Rewrite> rewrites;
  for (const auto& part : parts) rewrites.insert(rewrites.end(), part.begin(), part.end());
  return rewrites;
}

std::unique_ptr<SentenceDecoder> BatchDecoder::borrow() {
  const std::lock_guard<std::mutex> lock(idleMutex_);
  if (idle_.empty())
    return std::make_unique<SentenceDecoder>(tables_, alphabet_, settings_.kinds, settings_.minMargin);
  std::unique_ptr<SentenceDecoder> decoder = std::move(idle_.back());
  idle_.pop_back();
  return decoder;
}

}  // namespace longhand
