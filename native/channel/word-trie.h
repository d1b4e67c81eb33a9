#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "channel/letters.h"
#include "model/cost.h"
#include "model/packed.h"
#include "simd/level.h"
#include "simd/target.h"
#include "span.h"

namespace longhand {

// A packed word list; src/channel/word-trie.ts has the layout. Links are checked as they are followed.
class WordTrie {
 public:
  using Node = uint32_t;
  // A letter's place in the alphabet, or kRare plus the letter if it has none.
  using Symbol = uint32_t;
  static constexpr Node kRoot = 0;
  static constexpr Node kNoNode = UINT32_MAX;

  // The bytes must outlive the trie.
  explicit WordTrie(Span<const uint8_t> bytes) {
    Unpacker unpacker(bytes, "word list");
    alphabet_ = unpacker.next<char16_t>();
    slots_ = unpacker.next<Slot>();
    unpacker.check(!alphabet_.empty() && alphabet_[0] == MarkedWord::kEnd && alphabet_.size() <= kRare);
    unpacker.check(!slots_.empty() && slots_.size() <= size_t{1} << (32 - kLinkShift));
    for (char16_t letter = 0; letter < asciiSymbols_.size(); ++letter)
      asciiSymbols_[letter] = findSymbol(letter);
  }

  Symbol symbolOf(char16_t letter) const {
    return letter < asciiSymbols_.size() ? asciiSymbols_[letter] : findSymbol(letter);
  }

  // A node can have a child by `symbol` only if childBits() has this bit.
  static uint32_t bitOf(Symbol symbol) { return 1u << std::min(symbol, kRare); }
  uint32_t childBits(Node node) const { return isLeaf(node) ? bitOf(kEndSymbol) : slots_[node].head; }

  bool isLeaf(Node node) const { return slots_[node].tail & 1; }
  uint32_t wordId(Node leaf) const { return slots_[leaf].head; }

  // A leaf's prior; for an inner node, at most the prior of any word below it.
  Cost bestPrior(Node node) const {
    const auto value = static_cast<Cost>(slots_[node].tail >> 1);
    return isLeaf(node) ? std::min(value, kMaxPrior) : (value & kMaxPriorSteps) * kPriorStep;
  }

  Node child(Node node, Symbol symbol) const {
    if (!(childBits(node) & bitOf(symbol))) return kNoNode;
    if (isLeaf(node)) return node;
    if (symbol >= kRare) return rareChild(node, symbol - kRare);
    const Node child = slotOf(node, symbol);
    return child < slots_.size() ? child : kNoNode;
  }

  // Up to six symbols, five bits each, with the first lowest. One that is all ones ends the run.
  using Run = uint32_t;
  static constexpr unsigned kRunBits = 5;
  static constexpr Run kEmptyRun = UINT32_MAX;
  // A rare letter ends the run early.
  static Run runOf(Symbol first, Run rest) { return rest << kRunBits | std::min(first, kRare); }

  // Follows a run's first symbol without branching, and returns whether it could. An empty run stays.
  bool advance(Node& node, Run& run) const {
    const auto [head, tail] = slots_[node];
    const Symbol symbol = run & kRare;
    const uint32_t isLeaf = tail & 1, isEmpty = symbol == kRare, stays = 0 - (isLeaf | isEmpty);
    const Node child = (tail >> kLinkShift) + countBits(head & ((1u << symbol) - 1));
    const uint32_t bits = (head & (isLeaf - 1)) | isLeaf;
    node = (node & stays) | (child & ~stays);
    run = run >> kRunBits | kEmptyRun << (32 - kRunBits) | (0 - isEmpty);
    return (bits >> symbol | isEmpty) & (node < slots_.size());
  }

  // Starts to load a node's children, and their places in a table of all nodes.
  void prefetchChildren(Node node, const std::vector<uint32_t>& byNode) const {
    const size_t first = std::min<size_t>(slots_[node].tail >> kLinkShift, slots_.size() - 1);
    LONGHAND_PREFETCH(&slots_[first]);
    LONGHAND_PREFETCH(&byNode[first]);
  }

  // Visits the children by any letter but the end mark.
  template <typename Visit>
  void forEachChild(Node node, Visit&& visit) const {
    if (isLeaf(node)) return;
    const size_t end = std::min<size_t>(slotOf(node, kRare), slots_.size());
    for (Node child = slotOf(node, kEndSymbol + 1); child < end; ++child) visit(child);
    if (childBits(node) & bitOf(kRare)) forEachRareChild(node, visit);
  }

  // Those of the same children that pass a test, each with the letter that leads to it. Returns the number
  // tested. The tests come first, without branching: which children pass is too irregular to predict.
  template <typename Test, typename Visit>
  uint32_t forEachLetter(Node node, Test&& passes, Visit&& visit) const {
    if (isLeaf(node)) return 0;
    struct Passed {
      Node child;
      uint32_t bits;
    };
    std::array<Passed, kRare> passed;
    uint32_t count = 0, tested = 0;
    uint32_t bits = slots_[node].head & ~bitOf(kEndSymbol) & ~bitOf(kRare);
    for (Node child = slotOf(node, kEndSymbol + 1); bits != 0 && child < slots_.size(); ++child, ++tested) {
      passed[count] = {child, bits};
      count += passes(child);
      bits &= bits - 1;
    }
    for (const Passed& one : Span(passed.data(), count)) {
      const Symbol symbol = countBits(~one.bits & (one.bits - 1));
      visit(one.child, symbol < alphabet_.size() ? uint32_t{alphabet_[symbol]} : 0);
    }
    if (!(slots_[node].head & bitOf(kRare))) return tested;
    forEachRareChild(node, [&](Node child) {
      ++tested;
      if (passes(child)) visit(child, slots_[child - 1].head);
    });
    return tested;
  }

  // For each node, the bits of all the letters that can still come after it. Children follow their parents.
  std::vector<uint32_t> lettersBelow() const {
    std::vector<uint32_t> below(slots_.size());
    for (auto node = static_cast<Node>(below.size()); node-- > 0;) {
      if (isLeaf(node)) continue;
      uint32_t letters = slots_[node].head & bitOf(kRare) ? UINT32_MAX : slots_[node].head;
      const size_t end = std::min<size_t>(slotOf(node, kRare), below.size());
      for (Node child = slotOf(node, kEndSymbol + 1); child < end; ++child) letters |= below[child];
      below[node] = letters;
    }
    return below;
  }

  // The leaf of the word that ends at `node`, or kNoNode.
  Node leafAt(Node node) const {
    const Node leaf = child(node, kEndSymbol);
    return leaf != kNoNode && isLeaf(leaf) ? leaf : kNoNode;
  }

 private:
  struct Slot {
    uint32_t head, tail;
  };

  static constexpr Symbol kEndSymbol = 0;
  static constexpr Symbol kRare = 31;
  static constexpr Node kMostRareChildren = 0x10000;
  static constexpr unsigned kLinkShift = 10;
  static constexpr Cost kPriorStep = kCostPerNat / 8;
  static constexpr Cost kMaxPriorSteps = 511;
  static constexpr Cost kMaxPrior = 4096 * kCostPerNat;

  // Baseline x86-64 has no instruction for this, and the compiler's stand-in is a call.
  uint32_t countBits(uint32_t bits) const {
#ifdef LONGHAND_X86
    if (__builtin_expect(hasPopcnt_, true)) {
      asm volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
      return bits;
    }
#elif defined(__wasm__)
    return __builtin_popcount(bits);
#endif
    bits -= (bits >> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333);
    return (((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101) >> 24;
  }

  Symbol findSymbol(char16_t letter) const {
    const char16_t* place = std::find(alphabet_.begin(), alphabet_.end(), letter);
    return place == alphabet_.end() ? kRare + letter : static_cast<Symbol>(place - alphabet_.begin());
  }

  Node slotOf(Node node, Symbol symbol) const {
    return (slots_[node].tail >> kLinkShift) + countBits(slots_[node].head & ((1u << symbol) - 1));
  }

  template <typename Visit>
  void forEachRareChild(Node node, Visit&& visit) const {
    const Node first = slotOf(node, kRare);
    const size_t end = std::min<size_t>(slots_.size(), first + 2 * kMostRareChildren);
    for (Node label = first; label + 1 < end; label += 2) {
      visit(label + 1);
      if (slots_[label].tail == 0) break;
    }
  }

  Node rareChild(Node node, uint32_t letter) const {
    Node found = kNoNode;
    forEachRareChild(node, [&](Node child) {
      if (found == kNoNode && slots_[child - 1].head == letter) found = child;
    });
    return found;
  }

  Span<const char16_t> alphabet_;
  Span<const Slot> slots_;
  std::array<Symbol, 128> asciiSymbols_{};
#ifdef LONGHAND_X86
  bool hasPopcnt_ = simd::chosenLevel() >= simd::Level::kAvx2;
#endif
};

}  // namespace longhand
