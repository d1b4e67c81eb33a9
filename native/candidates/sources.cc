#include "candidates/sources.h"

#include "candidates/traits.h"

namespace longhand {

Sources::Sources(const Tables& tables)
    : tables_(tables),
      lexicon_(tables.lexicon),
      values_(tables.settings.values),
      letters_(tables.settings.letters) {
  if (tables.trie && tables.drops) drops_.emplace(*tables.drops, *tables.trie);
}

void Sources::addReadings(Text form, WordId id, std::vector<Reading>& readings) {
  if (id != kUnknown) addArcs(id, readings);
  if (tables_.trie && needsGuesses(form, id)) {
    if (!typos_) typos_.emplace(*tables_.channel, *tables_.trie);
    const Text sought = withoutLongRuns(form);
    addFound(*typos_, Process::Typo, Setting::TypoLimit, sought, readings);
    if (drops_) addFound(*drops_, Process::Dropped, Setting::DroppedLimit, sought, readings);
    addSplit(form, readings);
  }
  if (tables_.trie && isOpen(id)) {
    addCount(form, readings);
    addApostrophe(form, readings);
    if (lexicon_.fact(id, Fact::Gloss) == Gloss::None) addStretched(form, readings);
  }
  const size_t space = form.find(u' ');
  if (space == Text::npos || form.rfind(u' ') != space) return;
  if (const WordId whole = merged(form.substr(0, space), form.substr(space + 1)); whole != kUnknown)
    readings.push_back(guess(EditKind::Merge, Process::Typo, values_[Setting::MergeCost], whole));
}

bool Sources::needsGuesses(Text form, WordId id) const {
  const auto isLetter = [&](char16_t unit) { return unit != u' ' && letters_.numberOf(unit) != 0; };
  const int flags = lexicon_.fact(id, Fact::Flags) & (WordFlag::Unproven | WordFlag::Spared);
  const bool isUnproven = id == kUnknown || flags == WordFlag::Unproven;
  return isUnproven && form.size() >= static_cast<size_t>(values_[Setting::ShortestGuess]) &&
         form.front() != u'\'' && form.back() != u'\'' && std::all_of(form.begin(), form.end(), isLetter) &&
         std::count_if(form.begin(), form.end(), isDigit) <= 1;
}

Text Sources::withoutLongRuns(Text form) {
  shortened_.clear();
  for (size_t at = 0, run = 0; at < form.size(); ++at) {
    run = at > 0 && form[at] == form[at - 1] ? run + 1 : 1;
    if (run <= kLongestRun) shortened_.push_back(form[at]);
  }
  return shortened_;
}

Reading Sources::readingOf(uint32_t arc) const {
  Reading reading{lexicon_.target(arc), kUnknown, static_cast<int32_t>(arc), {}};
  std::copy_n(lexicon_.evidenceOf(arc), kEvidence, reading.evidence.begin());
  return reading;
}

void Sources::addArcs(WordId id, std::vector<Reading>& readings) const {
  for (uint32_t arc = lexicon_.firstArc(id); arc < lexicon_.firstArc(id + 1); ++arc) {
    if (!(lexicon_.evidence(arc, Evidence::Flags) & ArcFlag::Live)) break;
    readings.push_back(readingOf(arc));
  }
}

// The search's options are the four settings from `firstSetting` on.
template <typename Search>
void Sources::addFound(Search& search, int process, int firstSetting, Text form,
                       std::vector<Reading>& readings) const {
  const int32_t* given = &values_[firstSetting];
  const SearchOptions options{static_cast<uint32_t>(given[0]), given[1], given[2],
                              static_cast<uint32_t>(given[3])};
  for (const FoundWord& found : search.find(form, options)) {
    if (found.id < lexicon_.size())
      readings.push_back(guess(EditKind::Spelling, process, found.cost, found.id));
  }
}

// The cut into the two commonest words, if there is one.
void Sources::addSplit(Text word, std::vector<Reading>& readings) const {
  std::optional<Reading> best;
  for (size_t cut = 1; cut + 1 < word.size(); ++cut) {
    const WordId first = findTarget(word.substr(0, cut));
    const WordId second = first == kUnknown ? kUnknown : findTarget(word.substr(cut));
    if (second == kUnknown) continue;
    const Reading split = guess(EditKind::Split, Process::Typo, values_[Setting::SplitCost], first, second);
    if (!best || targetRarity(lexicon_, split) < targetRarity(lexicon_, *best)) best = split;
  }
  if (best) readings.push_back(*best);
}

bool Sources::isOpen(WordId id) const {
  return !(lexicon_.fact(id, Fact::Flags) & WordFlag::Spared) &&
         lexicon_.fact(id, Fact::Listing) == Listing::None && !isShorthand(lexicon_, id);
}

// A number run into its word, or into that word's usual short form.
void Sources::addCount(Text form, std::vector<Reading>& readings) const {
  const Text number = numberOf(form);
  if (number.empty() || form.size() - number.size() < kShortestCounted) return;
  const WordId written = lexicon_.find(form.substr(number.size()));
  const WordId word = isShorthand(lexicon_, written) ? lexicon_.target(lexicon_.firstArc(written)) : written;
  const WordId first = lexicon_.find(number.size() == 1 ? number : kNumberKey);
  if (first != kUnknown && word != kUnknown && lexicon_.fact(word, Fact::Flags) & WordFlag::Target &&
      lexicon_.fact(word, Fact::Listing) == Listing::Word)
    readings.push_back(guess(EditKind::Split, Process::Typo, values_[Setting::SplitCost], first, word));
}

// A semicolon for an apostrophe.
void Sources::addApostrophe(Text form, std::vector<Reading>& readings) {
  const size_t at = form.find(u';');
  if (at == Text::npos) return;
  joined_.assign(form)[at] = u'\'';
  if (const WordId word = findTarget(joined_); word != kUnknown)
    readings.push_back(guess(EditKind::Spelling, Process::Typo, values_[Setting::SplitCost], word));
}

// A stretch is three or more of a letter in a row, or two that end the word.
Text Sources::withStretchesOf(size_t letters, Text form) {
  shortened_.clear();
  for (size_t at = 0, end = 0; at < form.size(); at = end) {
    while (end < form.size() && form[end] == form[at]) ++end;
    const bool isStretch = !isDigit(form[at]) && end - at >= (end == form.size() ? 2 : 3);
    shortened_.append(isStretch ? letters : end - at, form[at]);
  }
  return shortened_;
}

// Stretched shorthand means what it usually does.
void Sources::addStretched(Text form, std::vector<Reading>& readings) {
  const Text single = withStretchesOf(1, form);
  if (single.size() == form.size() || single.size() < 2) return;
  WordId written = lexicon_.find(single);
  if (!isShorthand(lexicon_, written)) written = lexicon_.find(withStretchesOf(2, form));
  if (written == kUnknown || !isShorthand(lexicon_, written)) return;
  const Reading usual = readingOf(lexicon_.firstArc(written));
  if (hasFlag(usual, ArcFlag::Live))
    readings.push_back(
        guess(kindIndex(usual), Process::Typo, costBy(usual, Process::Habit) + kStretchCost, usual.target));
}

WordId Sources::merged(Text first, Text second) {
  if (values_[Setting::MergeCost] == 0) return kUnknown;
  return findTarget(joined_.assign(first).append(second));
}

WordId Sources::findTarget(Text word) const {
  const WordId id = lexicon_.targetWords().mayHold(TextHash(word)) ? lexicon_.find(word) : kUnknown;
  return lexicon_.fact(id, Fact::Flags) & WordFlag::Target ? id : kUnknown;
}

}  // namespace longhand
