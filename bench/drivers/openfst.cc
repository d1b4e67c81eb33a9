// Composes lattices that are already in memory with a back-off model, and finds each one's best path.
// Usage: openfst longhand|openfst PACK LATTICE_COUNT COSTS_FILE. Prints the seconds and the fastest method.
#include <fst/arcsort.h>
#include <fst/compose.h>
#include <fst/const-fst.h>
#include <fst/shortest-path.h>
#include <fst/vector-fst.h>

#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <vector>

#include "decode/fst/path-search.h"
#include "model/packed.h"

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

longhand::Transducer readTransducer(longhand::Unpacker& unpacker) {
  const auto finals = unpacker.next<int32_t>();
  return {finals, unpacker.next<int32_t>()};
}

fst::StdVectorFst toOpenFst(const longhand::Transducer& transducer) {
  fst::StdVectorFst result;
  for (longhand::StateId state = 0; state < transducer.stateCount(); ++state) {
    result.SetFinal(result.AddState(), toWeight(transducer.finalCost(state)));
  }
  result.SetStart(0);
  for (longhand::ArcId id = 0; id < transducer.arcCount(); ++id) {
    const auto [input, output, cost, next] = transducer.arc(id);
    result.AddArc(transducer.source(id), StdArc(toLabel(input), toLabel(output), toWeight(cost), next));
  }
  fst::ArcSort(&result, fst::ILabelCompare<StdArc>());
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

struct Timing {
  double seconds;
  const char* method;
  std::vector<float> costs;
};

template <typename Lattice, typename Search>
Timing measure(const char* method, const std::vector<Lattice>& lattices, Search search) {
  std::vector<float> costs;
  const auto start = std::chrono::steady_clock::now();
  for (const Lattice& lattice : lattices) costs.push_back(search(lattice));
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(), method, costs};
}

Timing runLonghand(const std::vector<longhand::Transducer>& lattices, const longhand::LanguageModel& model) {
  longhand::PathSearch search;
  return measure("Viterbi", lattices, [&](const longhand::Transducer& lattice) {
    search.find(lattice, 1, &model);
    return static_cast<float>(search.cost(0)) / longhand::kCostPerNat;
  });
}

Timing runOpenFst(const std::vector<longhand::Transducer>& ours, const longhand::Transducer& model) {
  const fst::StdConstFst grammar(toOpenFst(model));
  std::vector<fst::StdVectorFst> lattices;
  for (const auto& lattice : ours) lattices.push_back(toOpenFst(lattice));
  std::vector<StdArc::Weight> distances;
  const auto with = [&](const char* method, auto queue, bool stopAtFirst) {
    return measure(method, lattices, [&](const fst::StdVectorFst& lattice) {
      return bestCost(compose(lattice, grammar), queue, distances, stopAtFirst);
    });
  };
  return std::min(
      {with("state order", fst::StateOrderQueue<int>(), false),
       with("first in, first out", fst::FifoQueue<int>(), false),
       with("shortest first", fst::NaturalShortestFirstQueue<int, StdArc::Weight>(distances), true)},
      [](const Timing& a, const Timing& b) { return a.seconds < b.seconds; });
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 5) return 2;
  std::ifstream file(argv[2], std::ios::binary);
  std::vector<uint8_t> bytes(std::filesystem::file_size(argv[2]));
  file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  longhand::Unpacker unpacker(bytes, "input");
  const longhand::LanguageModel model(unpacker.next<uint8_t>());
  const longhand::Transducer grammar = readTransducer(unpacker);
  std::vector<longhand::Transducer> lattices;
  for (int left = std::stoi(argv[3]); left > 0; --left) lattices.push_back(readTransducer(unpacker));

  const bool isOurs = std::string(argv[1]) == "longhand";
  const Timing timing = isOurs ? runLonghand(lattices, model) : runOpenFst(lattices, grammar);
  std::ofstream output(argv[4]);
  for (const float cost : timing.costs) output << std::setprecision(9) << cost << '\n';
  std::cout << timing.seconds << '\t' << timing.method << '\n';
}
