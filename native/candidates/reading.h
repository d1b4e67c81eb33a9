#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "model/lexicon.h"

namespace longhand {

constexpr int kProcesses = kProcessEvidence.size();

// One thing that a written form may stand for, whatever its context.
struct Reading {
  WordId target;
  // The second word of a split that was made on the spot; else kUnknown.
  WordId second;
  // Its place among the lexicon's arcs, or kGuessed.
  int32_t arc;
  std::array<int8_t, kEvidence> evidence;
};

// A reading made on the spot, which one process explains at `cost`.
inline Reading guess(int kind, int process, Cost cost, WordId target, WordId second = kUnknown) {
  Reading reading{target, second, kGuessed, {}};
  reading.evidence[Evidence::Flags] = ArcFlag::Live;
  reading.evidence[Evidence::Kind] = static_cast<int8_t>(kind);
  reading.evidence[Evidence::Prior] = kNoPrior;
  for (const int at : kProcessEvidence) reading.evidence[at] = kNotBy;
  reading.evidence[kProcessEvidence[process]] = static_cast<int8_t>(std::min(kNotBy, cost / kCostPerChannel));
  return reading;
}

inline int kindIndex(const Reading& reading) {
  return static_cast<uint8_t>(reading.evidence[Evidence::Kind]) % kEditKinds;
}

inline bool hasFlag(const Reading& reading, int flag) { return reading.evidence[Evidence::Flags] & flag; }

// Whether a glossary gives it so many of its form's uses that the trees must see it in any context.
inline bool isOwed(const Reading& reading) {
  return reading.evidence[Evidence::GlossShare] >= kLeastOwedShare;
}

// -ln P(form | target) by one process.
inline Cost costBy(const Reading& reading, int process) {
  const int byte = reading.evidence[kProcessEvidence[process]];
  return byte == kNotBy ? kNever : byte * kCostPerChannel;
}

inline Cost rarityOf(const Lexicon& lexicon, WordId id) {
  return lexicon.fact(id, Fact::Rarity) * kCostPerRarity;
}

// -ln P(target), with no context.
inline Cost targetRarity(const Lexicon& lexicon, const Reading& reading) {
  return rarityOf(lexicon, reading.target) +
         (reading.second == kUnknown ? 0 : rarityOf(lexicon, reading.second));
}

// Appends the ids of an entry's words: its own, unless it is a phrase.
inline void appendWords(const Lexicon& lexicon, WordId id, std::vector<WordId>& words) {
  if (!lexicon.isPhrase(id)) return words.push_back(id);
  Text rest = lexicon.word(id);
  for (size_t space = rest.find(u' '); space != Text::npos; space = rest.find(u' ')) {
    words.push_back(lexicon.find(rest.substr(0, space)));
    rest.remove_prefix(space + 1);
  }
  words.push_back(lexicon.find(rest));
}

inline void appendTargetWords(const Lexicon& lexicon, const Reading& reading, std::vector<WordId>& words) {
  if (reading.second == kUnknown) return appendWords(lexicon, reading.target, words);
  words.insert(words.end(), {reading.target, reading.second});
}

// The digits that a form starts with.
inline Text numberOf(Text form) { return form.substr(0, form.find_first_not_of(u"0123456789")); }

// A split takes its number from `form`. The result may lie in `scratch`.
inline Text targetText(const Lexicon& lexicon, const Reading& reading, Text form, std::u16string& scratch) {
  const Text first = lexicon.word(reading.target);
  if (reading.second == kUnknown) return first;
  return scratch.assign(first == kNumberKey ? numberOf(form) : first)
      .append(u" ")
      .append(lexicon.word(reading.second));
}

}  // namespace longhand
