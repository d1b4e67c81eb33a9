#include "decode/lattice.h"

#include "append.h"
#include "model/log-sum.h"

namespace longhand {

// Leaves the nodes that go further, best first. Of two equal states the one that was reached first leads.
inline void Lattice::prune(std::vector<uint32_t>& nodes) const {
  if (nodes.size() < 2) return;
  std::sort(nodes.begin(), nodes.end(), [&](uint32_t a, uint32_t b) {
    return nodes_[a].forward != nodes_[b].forward ? nodes_[a].forward < nodes_[b].forward : a < b;
  });
  while (nodes.size() > kMostStates || nodes_[nodes.back()].forward > nodes_[nodes[0]].forward + kStateBeam)
    nodes.pop_back();
}

inline void Lattice::follow(uint32_t from, uint32_t index) {
  const LatticeArc& arc = arcs[index];
  LanguageModel::State next = nodes_[from].state;
  int64_t cost = arc.cost;
  for (uint32_t word = arc.firstWord; lm_ && word < arc.endWord; ++word) {
    const LanguageModel::Step step = lm_->step(next, words[word]);
    cost += step.cost;
    next = step.next;
  }
  cost = std::clamp<int64_t>(cost, -kMaxEdgeCost, kMaxEdgeCost);
  const int64_t forward = nodes_[from].forward + cost;
  std::vector<uint32_t>& there = nodesAt_[arc.end];
  const auto found =
      std::find_if(there.begin(), there.end(), [&](uint32_t node) { return nodes_[node].state == next; });
  const uint32_t to = found == there.end() ? static_cast<uint32_t>(nodes_.size()) : *found;
  if (found == there.end()) {
    there.push_back(to);
    append(nodes_, {next, forward, kNoPath});
  } else {
    nodes_[to].forward = either(nodes_[to].forward, forward);
  }
  append(edges_, {from, to, index, static_cast<Cost>(cost)});
}

// Visits each arc with each word that can come just before it.
template <typename Visit>
void Lattice::forEachJoin(WordId before, Visit visit) const {
  for (const LatticeArc& arc : arcsAt(0)) visit(before, arc);
  for (const LatticeArc& earlier : arcs) {
    for (const LatticeArc& arc : arcsAt(earlier.end)) visit(words[earlier.endWord - 1], arc);
  }
}

// Each step of the language model would wait for memory in turn. So all the bigrams are asked for at once,
// and then all the trigrams, whose places follow from them.
void Lattice::prefetch(LanguageModel::State state, WordId before) const {
  for (const LatticeArc& arc : arcsAt(0)) lm_->prefetch(state, words[arc.firstWord]);
  forEachJoin(before,
              [&](WordId last, const LatticeArc& arc) { lm_->prefetchBigram(last, words[arc.firstWord]); });
  forEachJoin(before, [&](WordId last, const LatticeArc& arc) {
    const LanguageModel::State pair = lm_->afterBigram(last, words[arc.firstWord]);
    if (pair == lm_->empty()) return;
    if (arc.endWord > arc.firstWord + 1) return lm_->prefetch(pair, words[arc.firstWord + 1]);
    for (const LatticeArc& next : arcsAt(arc.end)) lm_->prefetch(pair, words[next.firstWord]);
  });
}

void Lattice::forwardBackward(LanguageModel::State state, WordId before) {
  const uint32_t places = arcs.back().place + 1;
  firstArcs_.assign(places + 2, static_cast<uint32_t>(arcs.size()));
  for (auto arc = static_cast<uint32_t>(arcs.size()); arc-- > 0;) firstArcs_[arcs[arc].place] = arc;
  if (lm_) prefetch(state, before);
  if (nodesAt_.size() <= places) nodesAt_.resize(places + 1);
  for (uint32_t place = 0; place <= places; ++place) nodesAt_[place].clear();
  nodes_.assign(1, {state, 0, kNoPath});
  nodesAt_[0].push_back(0);
  edges_.clear();
  for (uint32_t place = 0; place < places; ++place) {
    prune(nodesAt_[place]);
    for (const uint32_t from : nodesAt_[place]) {
      for (uint32_t arc = firstArcs_[place]; arc < firstArcs_[place + 1]; ++arc) follow(from, arc);
    }
  }
  for (const uint32_t node : nodesAt_[places]) nodes_[node].backward = 0;
  for (auto edge = edges_.rbegin(); edge != edges_.rend(); ++edge) {
    if (nodes_[edge->to].backward == kNoPath) continue;
    Node& from = nodes_[edge->from];
    const int64_t onward = edge->cost + nodes_[edge->to].backward;
    from.backward = either(from.backward, onward);
    arcs[edge->arc].through = either(arcs[edge->arc].through, from.forward + onward);
  }
}

}  // namespace longhand
