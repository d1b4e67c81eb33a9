#include "layer/mender.h"

#include "model/log-sum.h"

namespace longhand::layer {

static SearchOptions optionsFor(int64_t evenCost) {
  const int64_t maxCost = std::min<int64_t>(evenCost + kMendingDoubt, kRarestWord + kNearCost);
  return {kMostMendings, kMendingBeam, static_cast<Cost>(maxCost), kMendingBudget};
}

Mender::Mender(const LayerTable& table, const Tables& tables) : table_(table) {
  if (!table.trie) return;
  typos_.emplace(*table.channel, *table.trie);
  if (tables.drops && table.isPack()) drops_.emplace(*tables.drops, *table.trie);
}

// A form with a digit is a code, and one slip from its neighbours in a catalogue.
Span<const Mending> Mender::mendingsOf(const Form& form) {
  const Text text = form.text;
  if (!typos_ || text.size() < kShortestMended || std::any_of(text.begin(), text.end(), isDigit)) return {};
  if (const auto known = found_.find(text); known != found_.end()) return known->second;
  mendings_.clear();
  add(typos_->find(text, optionsFor(form.own - kMistypedCost)), kMistypedCost - form.own, true);
  if (drops_)
    add(drops_->find(text, optionsFor(form.own - kShortenedCost)), kShortenedCost - form.own, false);
  if (found_.size() >= kMenderCache) {
    found_.clear();
    kept_.clear();
    texts_.clear();
  }
  const Span<Mending> kept = kept_.keep(mendings_);
  return found_[{texts_.keep(text).data(), text.size()}] = {kept.data(), kept.size()};
}

void Mender::add(Span<const FoundWord> words, int64_t offset, bool isTypo) {
  for (const FoundWord& word : words) {
    if (word.id >= table_.texts.size() || word.cost > kNearCost) continue;
    if (!isTypo && table_.has(word.id, EntryFlag::Own)) continue;
    const int64_t cost = offset + word.cost + table_.field(word.id, EntryField::Rarity);
    const auto isSame = [&](const Mending& mending) { return mending.entry == word.id; };
    if (const auto same = std::find_if(mendings_.begin(), mendings_.end(), isSame); same != mendings_.end()) {
      same->cost = either(same->cost, cost);
    } else {
      mendings_.push_back({word.id, cost});
    }
  }
}

}  // namespace longhand::layer
