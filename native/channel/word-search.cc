#include "channel/word-search.h"

#include <algorithm>

namespace longhand {
namespace {

// src/channel/word-search.ts explains this.
constexpr Cost kCostPerLetter = 4 * kCostPerNat;

}  // namespace

WordSearch::WordSearch(const Channel& channel, const WordTrie& trie)
    : channel_(channel), trie_(trie), rules_(channel, trie) {}

Span<const FoundWord> WordSearch::find(std::u16string_view noisy, const SearchOptions& options) {
  if (!MarkedWord::fits(noisy) || options.limit == 0) return {};
  best_.start(options);
  prepare(MarkedWord(noisy));
  run(options.budget);
  return best_.words();
}

void WordSearch::prepare(const MarkedWord& noisy) {
  size_ = static_cast<uint32_t>(noisy.size());
  places_[size_].rest = 0;
  places_[size_].run = WordTrie::kEmptyRun;
  for (uint32_t at = size_; at-- > 0;) preparePlace(noisy, at);
  itself_ = WordTrie::kRoot;
  for (uint32_t at = 0; at < size_ && itself_ != WordTrie::kNoNode; ++at) {
    itself_ = trie_.child(itself_, places_[at].symbol);
  }
  tasks_.clear();
  visits_.clear();
  steps_ = 0;
}

void WordSearch::preparePlace(const MarkedWord& noisy, uint32_t at) {
  Place& place = places_[at];
  const auto costIf = [&](bool possible, LetterEdit edit) {
    return possible ? channel_.editCost(edit) : Channel::kUnreachable;
  };
  place.symbol = trie_.symbolOf(noisy[at]);
  place.run = WordTrie::runOf(place.symbol, places_[at + 1].run);
  place.insertion = costIf(noisy.isInside(at), insertionAt(noisy, at));
  place.deletion = costIf(at > 0, deletionAt(noisy, at));
  place.substitution = costIf(noisy.isInside(at), LetterEdit::kSubstitute);
  place.swap = costIf(noisy.isInside(at) && noisy.isInside(at + 1), LetterEdit::kSwap);
  place.rest = places_[at + 1].rest + std::min(kCostPerLetter, place.insertion);
  place.setCount = 0;
  channel_.forEachRuleSet(noisy, at, [&](uint32_t set) { place.sets[place.setCount++] = set; });

  place.cheapest.fill(Channel::kUnreachable);
  for (const Cost cost : {place.insertion, place.deletion, place.substitution, place.swap}) {
    place.cheapest[tierOf(cost)] = std::min(place.cheapest[tierOf(cost)], cost);
  }
  for (uint32_t tier = kTiers; tier-- > 0;) {
    Cost& cheapest = place.cheapest[tier];
    cheapest = std::min(cheapest, place.cheapest[tier + 1]);
    for (const uint32_t set : Span(place.sets.data(), place.setCount)) {
      cheapest = std::min(cheapest, rules_.tier(set, tier).cheapest);
    }
  }
}

// The node after the two letters from `at` on, the other way round.
inline WordSearch::Node WordSearch::swapped(Node node, uint32_t at) const {
  const Node first = trie_.child(node, places_[at + 1].symbol);
  return first == WordTrie::kNoNode ? first : trie_.child(first, places_[at].symbol);
}

// Offers the word that the rest of the noisy word leads to unchanged, if there is one.
inline void WordSearch::finish(Node node, uint32_t at, Cost cost) {
  while (node != WordTrie::kNoNode && at < size_) node = trie_.child(node, places_[at++].symbol);
  if (node == WordTrie::kNoNode || node == itself_ || !trie_.isLeaf(node)) return;
  const Cost total = cost + trie_.bestPrior(node);
  if (total <= best_.bound()) best_.offer({trie_.wordId(node), cost, total});
}

// Offers every word that is one rule or edit away, outside the budget.
void WordSearch::sweep() {
  Node node = WordTrie::kRoot;
  for (uint32_t at = 0; node != WordTrie::kNoNode && at < size_; ++at) {
    const Cost slack = best_.bound() - trie_.bestPrior(node);
    sweepRules(node, at, slack);
    sweepEdits(node, at, slack);
    node = trie_.child(node, places_[at].symbol);
  }
}

void WordSearch::sweepRules(Node node, uint32_t at, Cost slack) {
  const Place& place = places_[at];
  for (const uint32_t set : Span(place.sets.data(), place.setCount)) {
    const uint32_t next = at + channel_.ruleSets()[set].noisyLength;
    rules_.addWalkers(set, node, places_[next].run, next, walkers_);
  }
  for (const Walkers::Walker& walker : walkers_.takeSurvivors(trie_)) {
    const Cost cost = rules_.costOf(walker.origin);
    if (cost <= slack) finish(rules_.follow(walker.origin, node), walker.at, cost);
  }
}

void WordSearch::sweepEdits(Node node, uint32_t at, Cost slack) {
  const Place& place = places_[at];
  if (place.insertion <= slack) finish(node, at + 1, place.insertion);
  if (place.swap <= slack) finish(swapped(node, at), at + 2, place.swap);
  const auto addChildren = [&](uint32_t next) {
    trie_.forEachChild(node, [&](Node child) { walkers_.add({child, places_[next].run, child, next}); });
  };
  if (place.deletion <= slack) addChildren(at);
  if (place.substitution <= slack) addChildren(at + 1);
  for (const Walkers::Walker& walker : walkers_.takeSurvivors(trie_))
    finish(walker.origin, walker.at, walker.at == at ? place.deletion : place.substitution);
}

void WordSearch::run(uint32_t budget) {
  sweep();
  reach(WordTrie::kRoot, 0, 0);
  while (!tasks_.empty() && steps_++ < budget) {
    const Task task = tasks_.pop().first;
    const Cost total = task.cost + trie_.bestPrior(task.node);
    const Place& place = places_[task.at];
    if (total + place.cheapest[task.tier] > best_.bound()) continue;
    const bool isFirstTier = task.tier == tierOf(place.cheapest[0]);
    if (isFirstTier && !visits_.improve(task.node * 128 + task.at, task.cost)) continue;
    tryRules(task, total);
    tryEdits(task, total);
    defer(task.node, task.at, task.cost, total, task.tier + 1u);
  }
}

// Follows the rest of the word unchanged, and leaves a task wherever an edit could still pay.
void WordSearch::reach(Node node, uint32_t at, Cost cost) {
  for (; node != WordTrie::kNoNode; node = trie_.child(node, places_[at++].symbol)) {
    const Cost total = cost + trie_.bestPrior(node);
    if (total > best_.bound()) return;
    ++steps_;
    if (at == size_) {
      if (node != itself_ && trie_.isLeaf(node)) best_.offer({trie_.wordId(node), cost, total});
      return;
    }
    defer(node, at, cost, total, 0);
  }
}

void WordSearch::defer(Node node, uint32_t at, Cost cost, Cost total, uint32_t tier) {
  const Place& place = places_[at];
  const Cost edit = place.cheapest[tier];
  if (total + edit > best_.bound()) return;
  tasks_.push({node, cost, static_cast<uint16_t>(at), static_cast<uint16_t>(tierOf(edit))},
              total + edit / 2 + place.rest);
}

void WordSearch::tryRules(const Task& task, Cost total) {
  const Place& place = places_[task.at];
  for (const uint32_t set : Span(place.sets.data(), place.setCount)) {
    const uint32_t next = task.at + channel_.ruleSets()[set].noisyLength;
    rules_.apply(rules_.tier(set, task.tier), task.node, best_.bound() - total,
                 [&](Node node, Cost cost) { reach(node, next, task.cost + cost); });
  }
}

void WordSearch::tryEdits(const Task& task, Cost total) {
  const Place& place = places_[task.at];
  const auto isDue = [&](Cost cost) { return tierOf(cost) == task.tier && total + cost <= best_.bound(); };
  if (isDue(place.insertion)) reach(task.node, task.at + 1, task.cost + place.insertion);
  if (isDue(place.swap)) reach(swapped(task.node, task.at), task.at + 2, task.cost + place.swap);
  if (isDue(place.deletion)) {
    trie_.forEachChild(task.node, [&](Node child) { reach(child, task.at, task.cost + place.deletion); });
  }
  if (isDue(place.substitution)) {
    trie_.forEachChild(task.node,
                       [&](Node child) { reach(child, task.at + 1, task.cost + place.substitution); });
  }
}

}  // namespace longhand
