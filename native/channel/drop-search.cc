#include "channel/drop-search.h"

namespace longhand {

// Keeps or drops the letter that leads to `node`: as a word's last letter, and as one with more to come.
inline void DropSearch::step(const Task& from, WordTrie::Node node, uint32_t symbol, bool dropped) {
  const uint32_t at = from.at + !dropped;
  if (needed_[at] & ~lettersBelow_[node]) return;
  const auto costAs = [&](int place) {
    return from.cost +
           drops_.cost(symbol, from.before, from.depth == 0 ? Place::First : place, from.run, dropped);
  };
  const WordTrie::Node leaf = at == length_ && from.depth >= at ? trie_.leafAt(node) : WordTrie::kNoNode;
  if (leaf != WordTrie::kNoNode) {
    const Cost cost = costAs(Place::Last);
    const Cost total = cost + trie_.bestPrior(leaf);
    if (total <= best_.bound()) best_.offer({trie_.wordId(leaf), cost, total});
  }
  const Cost cost = costAs(Place::Middle);
  const Cost total = cost + trie_.bestPrior(node);
  if (total > best_.bound() || trie_.isLeaf(node)) return;
  trie_.prefetchChildren(node, lettersBelow_);
  const int run = dropped ? std::min(from.run + 1, kDropRuns - 1) : 0;
  tasks_.push({node, cost, from.depth + 1, static_cast<uint8_t>(symbol), static_cast<uint8_t>(at),
               static_cast<uint8_t>(run)},
              total + static_cast<Cost>(length_ - at) * kCostPerUnexplained);
}

// Returns the number of children.
inline uint32_t DropSearch::expand(const Task& task, Text form) {
  const auto follow = [&](WordTrie::Node child, uint32_t letter) {
    const uint32_t symbol = drops_.symbolOf(letter);
    if (task.at < length_ && letter == form[task.at]) step(task, child, symbol, false);
    step(task, child, symbol, true);
  };
  // Most children are out by their letters, or else by their priors, as no cost is below 0.
  const uint32_t needed = needed_[std::min(task.at + 1u, length_)];
  const Cost slack = best_.bound() - task.cost;
  const bool mayEnd = task.at + 1u >= length_;
  const auto mayPay = [&](WordTrie::Node child) {
    const bool hasLetters = (needed & ~lettersBelow_[child]) == 0, isLeaf = trie_.isLeaf(child);
    const bool isLikely = trie_.bestPrior(child) <= slack;
    return hasLetters & (isLikely | (mayEnd & !isLeaf));
  };
  return trie_.forEachLetter(task.node, mayPay, follow);
}

Span<const FoundWord> DropSearch::find(Text form, const SearchOptions& options) {
  if (!MarkedWord::fits(form) || options.limit == 0) return {};
  length_ = static_cast<uint32_t>(form.size());
  if (lettersBelow_.empty()) lettersBelow_ = trie_.lettersBelow();
  needed_.assign(length_ + 1, 0);
  for (uint32_t at = length_; at-- > 0;)
    needed_[at] = needed_[at + 1] | WordTrie::bitOf(trie_.symbolOf(form[at]));
  best_.start(options);
  tasks_.clear();
  const WordTrie::Node start = trie_.child(WordTrie::kRoot, trie_.symbolOf(MarkedWord::kStart));
  if (start != WordTrie::kNoNode) tasks_.push({start, 0, 0, 0, 0, 0}, 0);
  for (uint64_t steps = 0; !tasks_.empty() && steps < options.budget; ++steps) {
    const Task task = tasks_.pop().first;
    if (task.cost + trie_.bestPrior(task.node) > best_.bound()) continue;
    steps += expand(task, form) / kChildrenPerStep;
  }
  return best_.words();
}

}  // namespace longhand
