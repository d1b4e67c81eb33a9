#include "decode/batch-decoder.h"

#include <functional>

#include "huge-pages.h"
#include "parallel.h"

namespace longhand {

// A few hundred microseconds of work, which is worth starting a thread for.
constexpr size_t kTextsPerTask = 32;
// A decoder keeps a few bytes for each unit of the longest text that it has read, so past this it is dropped.
constexpr size_t kLongestPooledText = 1 << 18;

// A program that decodes this many texts has time to gain back what huge pages cost to set up.
constexpr uint64_t kTextsWorthHugePages = 1000;

void BatchDecoder::countTexts(size_t texts) {
  const uint64_t before = texts_.fetch_add(texts, std::memory_order_relaxed);
  if (before >= kTextsWorthHugePages || before + texts < kTextsWorthHugePages) return;
  for (const Span<const uint8_t> section : packed_.sections) preferHugePages(section);
}

template <typename Item, typename Work>
std::vector<Item> BatchDecoder::gather(const Batch& batch, Work work) {
  countTexts(batch.size());
  std::vector<std::vector<Item>> parts((batch.size() + kTextsPerTask - 1) / kTextsPerTask);
  parallelFor(parts.size(), threads_, [&](size_t task, unsigned) {
    std::unique_ptr<PassageDecoder> decoder = borrow();
    std::vector<Item> items;
    size_t longest = 0;
    for (size_t index = task * kTextsPerTask; index < std::min(batch.size(), (task + 1) * kTextsPerTask);
         ++index) {
      work(*decoder, batch[index], static_cast<uint32_t>(index), items);
      longest = std::max(longest, batch[index].size());
    }
    parts[task] = std::move(items);
    giveBack(std::move(decoder), longest);
  });
  if (parts.size() == 1) return std::move(parts[0]);
  std::vector<Item> items;
  for (const auto& part : parts) items.insert(items.end(), part.begin(), part.end());
  return items;
}

std::vector<Rewrite> BatchDecoder::decode(const Batch& batch, DecodeSettings settings) {
  return gather<Rewrite>(batch,
                         [settings](PassageDecoder& decoder, Text text, uint32_t index, auto& rewrites) {
                           decoder.decode(text, index, settings, rewrites);
                         });
}

std::vector<int32_t> BatchDecoder::describe(const Batch& batch) {
  return gather<int32_t>(batch, std::mem_fn(&PassageDecoder::describe));
}

void BatchDecoder::decode(Text text, DecodeSettings settings, std::vector<Rewrite>& rewrites) {
  countTexts(1);
  std::unique_ptr<PassageDecoder> decoder = borrow();
  decoder->decode(text, 0, settings, rewrites);
  giveBack(std::move(decoder), text.size());
}

std::unique_ptr<PassageDecoder> BatchDecoder::borrow() {
  const std::lock_guard<std::mutex> lock(idleMutex_);
  if (idle_.empty()) return std::make_unique<PassageDecoder>(tables_, alphabet_);
  std::unique_ptr<PassageDecoder> decoder = std::move(idle_.back());
  idle_.pop_back();
  return decoder;
}

void BatchDecoder::giveBack(std::unique_ptr<PassageDecoder> decoder, size_t longestText) {
  if (longestText > kLongestPooledText) return;
  const std::lock_guard<std::mutex> lock(idleMutex_);
  idle_.push_back(std::move(decoder));
}

}  // namespace longhand
