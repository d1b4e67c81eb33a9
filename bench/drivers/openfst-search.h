#pragma once

#include <memory>
#include <vector>

// OpenFst's side of lattices.cc. It includes nothing of ours, so that its slow compilation is seldom
// repeated.
class OpenFstSearch {
 public:
  // An acceptor that starts at state 0. Labels are from 1, and costs are in nats.
  struct Acceptor {
    struct Arc {
      int source, label, next;
      float cost;
    };
    int states;
    std::vector<Arc> arcs;
  };

  // The grammar follows an arc with this label, reading nothing, only where no other matches.
  static constexpr int kBackoff = 1;
  static constexpr int kMethods = 3;

  // Every state of the grammar is final, and the last of each lattice.
  OpenFstSearch(const Acceptor& grammar, const std::vector<Acceptor>& lattices);
  ~OpenFstSearch();

  // Composes a lattice with the grammar and finds the best path, with one of OpenFst's queues.
  void findBestPath(size_t lattice, int method);
  // The cost of all the composition's paths together.
  double totalCost(size_t lattice) const;

 private:
  struct Machines;
  std::unique_ptr<Machines> machines_;
};
