#include "decode/lattice.h"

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
    nodes_.push_back({next, forward, kNoPath});
  } else {
    nodes_[to].forward = either(nodes_[to].forward, forward);
  }
  edges_.push_back({from, to, index, static_cast<Cost>(cost)});
}

void Lattice::forwardBackward(LanguageModel::State state) {
  const uint32_t places = arcs.back().place + 1;
  if (nodesAt_.size() <= places) nodesAt_.resize(places + 1);
  for (uint32_t place = 0; place <= places; ++place) nodesAt_[place].clear();
  nodes_.assign(1, {state, 0, kNoPath});
  nodesAt_[0].push_back(0);
  edges_.clear();
  for (uint32_t place = 0, first = 0, end = 0; place < places; ++place, first = end) {
    while (end < arcs.size() && arcs[end].place == place) ++end;
    prune(nodesAt_[place]);
    for (const uint32_t from : nodesAt_[place]) {
      for (uint32_t arc = first; arc < end; ++arc) follow(from, arc);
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
