#include "openfst-search.h"

#include <fst/arcsort.h>
#include <fst/compose.h>
#include <fst/const-fst.h>
#include <fst/shortest-path.h>
#include <fst/vector-fst.h>

#include <cmath>
#include <map>

namespace {

using fst::StdArc;
using Distances = std::vector<StdArc::Weight>;
using Matcher = fst::PhiMatcher<fst::SortedMatcher<fst::StdConstFst>>;
using LatticeMatcher = fst::SortedMatcher<fst::StdVectorFst>;
// Neither side has an epsilon to match, so the cheapest filter will do.
using Filter = fst::TrivialComposeFilter<LatticeMatcher, Matcher>;

fst::StdVectorFst toOpenFst(const OpenFstSearch::Acceptor& acceptor, int firstFinal) {
  fst::StdVectorFst result;
  while (result.NumStates() < acceptor.states) result.AddState();
  result.SetStart(0);
  for (int state = firstFinal; state < acceptor.states; ++state) result.SetFinal(state, 0);
  for (const auto& [source, label, next, cost] : acceptor.arcs)
    result.AddArc(source, StdArc(label, label, cost, next));
  fst::ArcSort(&result, fst::ILabelCompare<StdArc>());
  return result;
}

fst::StdComposeFst compose(const fst::StdVectorFst& lattice, const fst::StdConstFst& grammar) {
  fst::ComposeFstImplOptions<LatticeMatcher, Matcher, Filter> options(fst::CacheOptions(false, 0));
  options.matcher1 = new LatticeMatcher(&lattice, fst::MATCH_NONE);
  options.matcher2 =
      new Matcher(&grammar, fst::MATCH_INPUT, OpenFstSearch::kBackoff, false, fst::MATCHER_REWRITE_NEVER);
  return {lattice, grammar, options};
}

template <typename Queue>
void search(const fst::StdComposeFst& composed, Queue queue, Distances& distances, bool stopAtFirst) {
  const fst::ShortestPathOptions<StdArc, Queue, fst::AnyArcFilter<StdArc>> options(
      &queue, {}, 1, false, false, fst::kShortestDelta, stopAtFirst);
  fst::StdVectorFst path;
  fst::ShortestPath(composed, &path, &distances, options);
}

fst::Log64Weight sumFrom(const fst::StdComposeFst& composed, int state,
                         std::map<int, fst::Log64Weight>& known) {
  if (const auto found = known.find(state); found != known.end()) return found->second;
  fst::Log64Weight sum(composed.Final(state).Value());
  for (fst::ArcIterator<fst::StdComposeFst> arcs(composed, state); !arcs.Done(); arcs.Next()) {
    const StdArc arc = arcs.Value();
    sum = Plus(sum, Times(fst::Log64Weight(arc.weight.Value()), sumFrom(composed, arc.nextstate, known)));
  }
  return known[state] = sum;
}

}  // namespace

struct OpenFstSearch::Machines {
  fst::StdConstFst grammar;
  std::vector<fst::StdVectorFst> lattices;
  Distances distances;
};

OpenFstSearch::OpenFstSearch(const Acceptor& grammar, const std::vector<Acceptor>& lattices)
    : machines_(new Machines{fst::StdConstFst(toOpenFst(grammar, 0)), {}, {}}) {
  for (const Acceptor& lattice : lattices)
    machines_->lattices.push_back(toOpenFst(lattice, lattice.states - 1));
}

OpenFstSearch::~OpenFstSearch() = default;

void OpenFstSearch::findBestPath(size_t lattice, int method) {
  const fst::StdComposeFst composed = compose(machines_->lattices[lattice], machines_->grammar);
  Distances& distances = machines_->distances;
  if (method == 0) search(composed, fst::StateOrderQueue<int>(), distances, false);
  if (method == 1) search(composed, fst::FifoQueue<int>(), distances, false);
  if (method == 2)
    search(composed, fst::NaturalShortestFirstQueue<int, StdArc::Weight>(distances), distances, true);
}

double OpenFstSearch::totalCost(size_t lattice) const {
  const fst::StdComposeFst composed = compose(machines_->lattices[lattice], machines_->grammar);
  std::map<int, fst::Log64Weight> known;
  return sumFrom(composed, composed.Start(), known).Value();
}
