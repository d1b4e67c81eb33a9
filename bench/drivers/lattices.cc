// Usage: lattices PACK TEXTS ROUNDS. Searches the lattices of record-lattices.mjs as the decoder does, and
// with OpenFst. Prints a line for each text: the number of lattices, how many have the same total cost in
// both, and for each round our seconds and OpenFst's.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <unordered_map>
#include <vector>

#include "decode/lattice.h"
#include "model/log-sum.h"
#include "model/packed.h"
#include "openfst-search.h"

namespace {

using namespace longhand;
using Acceptor = OpenFstSearch::Acceptor;
using State = LanguageModel::State;

// Our sums come from a table of 64ths of a nat, and drop the paths outside a beam.
constexpr double kToleranceNats = 0.05;

float toNats(int64_t cost) { return static_cast<float>(cost) / kCostPerNat; }
int toLabel(WordId word) { return static_cast<int>(word) + OpenFstSearch::kBackoff + 1; }

// The language model as an acceptor with the same states, and one before them all. A lattice's first label
// leads from that one to the state in which the lattice starts.
struct Grammar {
  struct Context {
    int number;
    WordId lastWord;
    State backoff;
  };

  Grammar(const LanguageModel& lm, Unpacker& ngrams) {
    std::vector<State> before{lm.empty()};
    for (unsigned length = 1; length <= lm.order(); ++length) {
      const auto starts = ngrams.next<uint32_t>(), words = ngrams.next<uint32_t>();
      const auto backoffs = ngrams.next<float>();
      std::vector<State> after(words.size());
      for (size_t context = 0; context < before.size(); ++context) {
        const Context from = contexts.at(before[context]);
        for (uint32_t entry = starts[context]; entry < starts[context + 1]; ++entry) {
          const WordId word = words[entry];
          const auto [cost, next] = lm.step(before[context], word);
          const State backoff = length == 1 ? lm.empty() : lm.step(from.backoff, word).next;
          const auto [to, isNew] =
              contexts.try_emplace(after[entry] = next, Context{acceptor.states, word, backoff});
          acceptor.arcs.push_back({from.number, toLabel(word), to->second.number, toNats(cost)});
          if (!isNew) continue;
          acceptor.arcs.push_back({acceptor.states++, OpenFstSearch::kBackoff, contexts.at(backoff).number,
                                   -std::log(backoffs[entry])});
        }
      }
      before = std::move(after);
    }
  }

  int labelThatEnters(State state) {
    const auto [entry, isNew] = entries.try_emplace(state, toLabel(static_cast<WordId>(entries.size())));
    if (isNew) acceptor.arcs.push_back({0, entry->second, contexts.at(state).number, 0});
    return entry->second;
  }

  Acceptor acceptor{2, {}};
  std::unordered_map<State, Context> contexts{
      {LanguageModel::empty(), {1, kUnknown, LanguageModel::empty()}}};
  std::unordered_map<State, int> entries;
};

struct Recorded {
  State state;
  WordId before;
  std::vector<LatticeArc> arcs;
  std::vector<WordId> words;
};

Recorded readLattice(const int32_t*& field, const LanguageModel& lm, const Grammar& grammar) {
  const auto state = static_cast<State>(*field++);
  Recorded lattice{state, grammar.contexts.at(state).lastWord, {}, {}};
  lattice.arcs.resize(*field++);
  for (LatticeArc& arc : lattice.arcs) {
    arc.place = *field++;
    arc.end = *field++;
    arc.cost = *field++;
    arc.firstWord = static_cast<uint32_t>(lattice.words.size());
    for (int32_t left = *field++; left > 0; --left, ++field)
      lattice.words.push_back(lm.knows(*field) ? *field : kUnknown);
    arc.endWord = static_cast<uint32_t>(lattice.words.size());
  }
  return lattice;
}

// The states inside phrases come first, so that the last place is the last state.
Acceptor toAcceptor(const Recorded& lattice, Grammar& grammar) {
  const auto firstPlace = static_cast<int>(1 + lattice.words.size() - lattice.arcs.size());
  Acceptor result{firstPlace + static_cast<int>(lattice.arcs.back().place) + 2,
                  {{0, grammar.labelThatEnters(lattice.state), firstPlace, 0}}};
  int inner = 0;
  for (const LatticeArc& arc : lattice.arcs) {
    int source = firstPlace + static_cast<int>(arc.place);
    for (uint32_t at = arc.firstWord; at < arc.endWord; ++at) {
      const int next = at + 1 == arc.endWord ? firstPlace + static_cast<int>(arc.end) : ++inner;
      result.arcs.push_back(
          {source, toLabel(lattice.words[at]), next, at == arc.firstWord ? toNats(arc.cost) : 0});
      source = next;
    }
  }
  return result;
}

// Returns the cost of all paths together.
int64_t sumPaths(Lattice& search, const Recorded& lattice) {
  search.arcs = lattice.arcs;
  search.words = lattice.words;
  search.forwardBackward(lattice.state, lattice.before);
  int64_t total = kNoPath;
  for (auto arc = search.arcs.begin(); arc != search.arcs.end() && arc->place == 0; ++arc)
    total = either(total, arc->through);
  return total;
}

template <typename Search>
double secondsOf(size_t first, size_t end, Search search) {
  const auto start = std::chrono::steady_clock::now();
  for (size_t index = first; index < end; ++index) search(index);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::vector<uint8_t> bytes(std::filesystem::file_size(argv[1]));
  std::ifstream(argv[1], std::ios::binary)
      .read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  Unpacker unpacker(bytes, "input");
  const LanguageModel lm(unpacker.next<uint8_t>());
  Grammar grammar(lm, unpacker);
  std::vector<Recorded> lattices;
  std::vector<Acceptor> acceptors;
  std::vector<size_t> ends;
  for (int left = std::stoi(argv[2]); left > 0; --left) {
    const auto fields = unpacker.next<int32_t>();
    for (const int32_t* field = fields.begin(); field != fields.end();)
      acceptors.push_back(toAcceptor(lattices.emplace_back(readLattice(field, lm, grammar)), grammar));
    ends.push_back(lattices.size());
  }

  Lattice ours(&lm);
  OpenFstSearch theirs(grammar.acceptor, acceptors);
  size_t first = 0;
  for (const size_t end : ends) {
    size_t same = 0;
    for (size_t index = first; index < end; ++index)
      same += std::abs(toNats(sumPaths(ours, lattices[index])) - theirs.totalCost(index)) < kToleranceNats;
    std::cout << end - first << ' ' << same;
    for (int left = std::stoi(argv[3]); left > 0; --left) {
      std::cout << ' ' << secondsOf(first, end, [&](size_t index) { sumPaths(ours, lattices[index]); });
      double least = INFINITY;
      for (int method = 0; method < OpenFstSearch::kMethods; ++method)
        least =
            std::min(least, secondsOf(first, end, [&](size_t index) { theirs.findBestPath(index, method); }));
      std::cout << ' ' << least;
    }
    std::cout << '\n';
    first = end;
  }
}
