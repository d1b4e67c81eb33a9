#include "decode/batch-decoder.h"

#include "parallel.h"

namespace longhand {

// A few hundred microseconds of work, which is worth starting a thread for.
constexpr size_t kTextsPerTask = 32;
// A decoder keeps a few bytes for each unit of the longest text that it has read, so past this it is dropped.
constexpr size_t kLongestPooledText = 1 << 18;

std::vector<Rewrite> BatchDecoder::decode(const Batch& batch, DecodeSettings settings) {
  std::vector<std::vector<Rewrite>> parts((batch.size() + kTextsPerTask - 1) / kTextsPerTask);
  parallelFor(parts.size(), threads_, [&](size_t task, unsigned) {
    std::unique_ptr<SentenceDecoder> decoder = borrow();
    std::vector<Rewrite> rewrites;
    size_t longest = 0;
    for (size_t index = task * kTextsPerTask; index < std::min(batch.size(), (task + 1) * kTextsPerTask);
         ++index) {
      decoder->decode(batch[index], static_cast<uint32_t>(index), settings, rewrites);
      longest = std::max(longest, batch[index].size());
    }
    parts[task] = std::move(rewrites);
    giveBack(std::move(decoder), longest);
  });
  if (parts.size() == 1) return std::move(parts[0]);
  std::vector<Rewrite> rewrites;
  for (const auto& part : parts) rewrites.insert(rewrites.end(), part.begin(), part.end());
  return rewrites;
}

void BatchDecoder::decode(Text text, DecodeSettings settings, std::vector<Rewrite>& rewrites) {
  std::unique_ptr<SentenceDecoder> decoder = borrow();
  decoder->decode(text, 0, settings, rewrites);
  giveBack(std::move(decoder), text.size());
}

std::unique_ptr<SentenceDecoder> BatchDecoder::borrow() {
  const std::lock_guard<std::mutex> lock(idleMutex_);
  if (idle_.empty()) return std::make_unique<SentenceDecoder>(tables_, alphabet_);
  std::unique_ptr<SentenceDecoder> decoder = std::move(idle_.back());
  idle_.pop_back();
  return decoder;
}

void BatchDecoder::giveBack(std::unique_ptr<SentenceDecoder> decoder, size_t longestText) {
  if (longestText > kLongestPooledText) return;
  const std::lock_guard<std::mutex> lock(idleMutex_);
  idle_.push_back(std::move(decoder));
}

}  // namespace longhand
