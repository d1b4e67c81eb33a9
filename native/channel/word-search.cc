#include "channel/word-search.h"

#include <algorithm>
#include <tuple>

namespace longhand {

WordSearch::WordSearch(const Channel& channel, const WordTrie& trie)
    : channel_(channel),
      trie_(trie),
      anyLetterCost_(
          std::min(channel.editCost(LetterEdit::kSubstitute), channel.editCost(LetterEdit::kDelete))) {
  for (const Channel::RuleSet& set : channel.ruleSets()) {
    Cost cheapest = Channel::kUnreachable;
    for (uint32_t index = set.begin; index < set.end; ++index) {
      Rule rule{UINT32_MAX, channel.ruleCost(index), 0, {}};
      for (const char16_t letter : channel.canonicalGroup(index)) {
        if (letter == 0) break;
        rule.symbols[rule.length++] = trie.symbolOf(letter);
      }
      if (rule.length > 0) rule.firstBit = WordTrie::bitOf(rule.symbols[0]);
      cheapest = std::min(cheapest, rule.cost);
      rules_.push_back(rule);
    }
    cheapestInSet_.push_back(cheapest);
  }
}

Span<const FoundWord> WordSearch::find(std::u16string_view noisy, const SearchOptions& options) {
  found_.clear();
  if (!MarkedWord::fits(noisy) || options.limit == 0) return {};
  options_ = options;
  options_.beam = std::clamp(options.beam, 0, Channel::kUnreachable);
  bound_ = std::min(options.maxCost, Channel::kUnreachable);
  prepare(MarkedWord(noisy));
  run();
  return found_;
}

void WordSearch::prepare(const MarkedWord& noisy) {
  size_ = static_cast<uint32_t>(noisy.size());
  itself_ = WordTrie::kRoot;
  for (uint32_t at = 0; at < size_; ++at) {
    Place& place = places_[at];
    place.symbol = trie_.symbolOf(noisy[at]);
    place.insertion = channel_.editCost(insertionAt(noisy, at));
    place.cheapestEdit = std::min({anyLetterCost_, channel_.editCost(LetterEdit::kSwap), place.insertion});
    place.setCount = 0;
    channel_.forEachRuleSet(noisy, at, [&](uint32_t set) {
      place.sets[place.setCount++] = set;
      place.cheapestEdit = std::min(place.cheapestEdit, cheapestInSet_[set]);
    });
    if (itself_ != WordTrie::kNoNode) itself_ = trie_.child(itself_, place.symbol);
  }
  tasks_.clear();
  buckets_.fill(kNoTask);
  visits_.clear();
  bucket_ = 0;
  steps_ = 0;
}

void WordSearch::run() {
  reach(WordTrie::kRoot, 0, 0);
  for (; bucket_ <= kLastBucket && bucket_ * kBucketWidth <= bound_; ++bucket_) {
    while (buckets_[bucket_] != kNoTask) {
      if (steps_++ >= options_.budget) return;
      const Task task = tasks_[buckets_[bucket_]];
      buckets_[bucket_] = task.next;
      if (task.anyLetter) {
        tryAnyLetter(task);
      } else {
        tryRules(task);
      }
    }
  }
}

// Follows the rest of the word unchanged, and leaves a task wherever an edit could still pay.
void WordSearch::reach(Node node, uint32_t at, Cost cost) {
  for (; node != WordTrie::kNoNode; node = trie_.child(node, places_[at++].symbol)) {
    const Cost total = cost + trie_.bestPrior(node);
    if (total > bound_) return;
    ++steps_;
    if (at == size_) return offer(node, cost, total);
    const Cost least = total + places_[at].cheapestEdit;
    if (least > bound_) continue;
    if (!visits_.improve(node * 128 + at, cost)) return;
    defer(node, at, cost, false, least);
  }
}

void WordSearch::defer(Node node, uint32_t at, Cost cost, bool anyLetter, Cost least) {
  if (least > bound_) return;
  uint32_t& top = buckets_[std::clamp(least / kBucketWidth, bucket_, kLastBucket)];
  tasks_.push_back({node, cost, static_cast<uint16_t>(at), anyLetter, top});
  top = static_cast<uint32_t>(tasks_.size() - 1);
}

void WordSearch::tryRules(const Task& task) {
  const Place& place = places_[task.at];
  const Cost total = task.cost + trie_.bestPrior(task.node);
  const uint32_t childBits = trie_.childBits(task.node);
  for (const uint32_t index : Span(place.sets.data(), place.setCount)) {
    const Channel::RuleSet& set = channel_.ruleSets()[index];
    for (const Rule& rule : Span<const Rule>(rules_).slice(set.begin, set.end)) {
      if (!(rule.firstBit & childBits) || total + rule.cost > bound_) continue;
      Node node = task.node;
      for (uint32_t i = 0; i < rule.length && node != WordTrie::kNoNode; ++i) {
        node = trie_.child(node, rule.symbols[i]);
      }
      reach(node, task.at + set.noisyLength, task.cost + rule.cost);
    }
  }
  if (task.at == 0) return;
  if (task.at + 1u < size_) reach(task.node, task.at + 1, task.cost + place.insertion);
  if (task.at + 2u < size_) {
    const Node first = trie_.child(task.node, places_[task.at + 1].symbol);
    if (first != WordTrie::kNoNode) {
      reach(trie_.child(first, place.symbol), task.at + 2, task.cost + channel_.editCost(LetterEdit::kSwap));
    }
  }
  defer(task.node, task.at, task.cost, true, total + anyLetterCost_);
}

void WordSearch::tryAnyLetter(const Task& task) {
  const Cost deleted = task.cost + channel_.editCost(LetterEdit::kDelete);
  const Cost substituted = task.cost + channel_.editCost(LetterEdit::kSubstitute);
  trie_.forEachChild(task.node, [&](Node child) {
    reach(child, task.at, deleted);
    if (task.at + 1u < size_) reach(child, task.at + 1, substituted);
  });
}

void WordSearch::offer(Node leaf, Cost cost, Cost total) {
  if (leaf == itself_ || !trie_.isLeaf(leaf)) return;
  const FoundWord word{trie_.wordId(leaf), cost, total};
  const auto earlier =
      std::find_if(found_.begin(), found_.end(), [&](const FoundWord& other) { return other.id == word.id; });
  if (earlier != found_.end()) {
    if (earlier->total <= total) return;
    found_.erase(earlier);
  }
  const auto isBetter = [&](const FoundWord& other) {
    return std::tie(other.total, other.id) < std::tie(word.total, word.id);
  };
  found_.insert(std::partition_point(found_.begin(), found_.end(), isBetter), word);
  bound_ = std::min(bound_, found_[0].total + options_.beam);
  if (found_.size() >= options_.limit) bound_ = std::min(bound_, found_[options_.limit - 1].total);
  while (found_.size() > options_.limit || found_.back().total > bound_) found_.pop_back();
}

}  // namespace longhand
