// Composes lattices with a back-off model in OpenFst and finds each one's best path, in several ways.
// Usage: openfst PACK LATTICE_COUNT COSTS_FILE. Prints the seconds and the name of the fastest way.
#include <fst/arcsort.h>
#include <fst/compose.h>
#include <fst/const-fst.h>
#include <fst/shortest-path.h>
#include <fst/vector-fst.h>

#include <chrono>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <vector>

#include "core/packed.h"
#include "fst/transducer.h"

namespace {

using fst::StdArc;
using Matcher = fst::PhiMatcher<fst::SortedMatcher<fst::StdConstFst>>;
using LatticeMatcher = fst::SortedMatcher<fst::StdVectorFst>;
// Neither side has an epsilon to match, so the cheapest filter will do.
using Filter = fst::TrivialComposeFilter<LatticeMatcher, Matcher>;

constexpr int kPhi = 1;

int toLabel(longhand::Label label) {
  return label == longhand::kEpsilon ? 0 : label == longhand::kBackoff ? kPhi : label + 2;
}

float toWeight(longhand::Cost cost) {
  return cost == longhand::kNotFinal ? INFINITY : static_cast<float>(cost) / longhand::kCostPerNat;
}

fst::StdVectorFst readTransducer(longhand::Unpacker& unpacker) {
  fst::StdVectorFst result;
  for (const auto cost : unpacker.next<int32_t>()) result.SetFinal(result.AddState(), toWeight(cost));
  result.SetStart(0);
  const auto arcs = unpacker.next<int32_t>();
  for (const int32_t* arc = arcs.begin(); arc != arcs.end(); arc += 5) {
    result.AddArc(arc[0], StdArc(toLabel(arc[1]), toLabel(arc[2]), toWeight(arc[3]), arc[4]));
  }
  return result;
}

fst::StdComposeFst compose(const fst::StdVectorFst& lattice, const fst::StdConstFst& grammar) {
  fst::ComposeFstImplOptions<LatticeMatcher, Matcher, Filter> options(fst::CacheOptions(false, 0));
  options.matcher1 = new LatticeMatcher(&lattice, fst::MATCH_NONE);
  options.matcher2 = new Matcher(&grammar, fst::MATCH_INPUT, kPhi, false, fst::MATCHER_REWRITE_NEVER);
  return {lattice, grammar, options};
}

// Searches the lazy composition, and returns the cost of the path found.
template <typename Queue>
float bestCost(const fst::StdComposeFst& composed, Queue queue, std::vector<StdArc::Weight>& distances,
               bool stopAtFirst) {
  const fst::ShortestPathOptions<StdArc, Queue, fst::AnyArcFilter<StdArc>> options(
      &queue, {}, 1, false, false, fst::kShortestDelta, stopAtFirst);
  fst::StdVectorFst path;
  fst::ShortestPath(composed, &path, &distances, options);
  float cost = 0;
  int state = path.Start();
  while (path.NumArcs(state) > 0) {
    const StdArc arc = fst::ArcIterator<fst::StdVectorFst>(path, state).Value();
    cost += arc.weight.Value();
    state = arc.nextstate;
  }
  return cost + path.Final(state).Value();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::ifstream file(argv[1], std::ios::binary);
  const std::vector<uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
  longhand::Unpacker unpacker(bytes, "input");
  fst::StdVectorFst unsorted = readTransducer(unpacker);
  fst::ArcSort(&unsorted, fst::ILabelCompare<StdArc>());
  const fst::StdConstFst grammar(unsorted);
  std::vector<fst::StdVectorFst> lattices;
  for (int left = std::stoi(argv[2]); left > 0; --left) lattices.push_back(readTransducer(unpacker));

  std::vector<StdArc::Weight> distances;
  std::pair<double, const char*> fastest{INFINITY, ""};
  const auto race = [&](const char* name, auto makeQueue, bool stopAtFirst) {
    std::vector<float> costs;
    const auto start = std::chrono::steady_clock::now();
    for (const auto& lattice : lattices) {
      costs.push_back(bestCost(compose(lattice, grammar), makeQueue(), distances, stopAtFirst));
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    if (taken.count() >= fastest.first) return;
    fastest = {taken.count(), name};
    std::ofstream output(argv[3]);
    for (const float cost : costs) output << std::setprecision(9) << cost << '\n';
  };
  race(
      "state order", [] { return fst::StateOrderQueue<int>(); }, false);
  race(
      "first in, first out", [] { return fst::FifoQueue<int>(); }, false);
  race(
      "shortest first", [&] { return fst::NaturalShortestFirstQueue<int, StdArc::Weight>(distances); }, true);
  std::cout << fastest.first << '\t' << fastest.second << '\n';
}
