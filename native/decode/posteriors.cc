#include "decode/posteriors.h"

#include "append.h"
#include "model/log-sum.h"

namespace longhand {

// Choices further apart than the language model looks back cannot sway each other, so each run is done alone.
void Posteriors::weigh(const Sentence& sentence, Span<const Choice> choices) {
  run_.clear();
  uint32_t end = 0;
  for (const Choice& choice : choices) {
    for (Option& option : choice.options) {
      if (!option.live) continue;
      if (!run_.empty() && option.first >= end + reach_) {
        weighRun(sentence, end + reach_);
        run_.clear();
      }
      run_.push_back(&option);
      end = std::max(end, option.end);
    }
  }
  if (!run_.empty()) weighRun(sentence, end + reach_);
}

void Posteriors::weighRun(const Sentence& sentence, uint32_t until) {
  const uint32_t first = run_[0]->first;
  buildLattice(sentence, first, std::min(until, sentence.end + 1));
  lattice_.forwardBackward(stateBefore(sentence, first),
                           first > sentence.first ? sentence.passage.ids[first - 1] : kSentenceStart);

  // A token is not rewritten by its own options if it is kept, or if a merge from before takes it in.
  const std::vector<LatticeArc>& arcs = lattice_.arcs;
  otherwise_.clear();
  best_.clear();
  for (size_t index = 0; index < arcs.size(); ++index) {
    if (!optionOf_[index]) {
      otherwise_.push_back(arcs[index].through);
      best_.push_back(kNoPath);
    }
    best_.back() = std::min(best_.back(), arcs[index].through);
  }
  for (const LatticeArc& arc : arcs) {
    for (uint32_t place = arc.place + 1; place < arc.end; ++place)
      otherwise_[place] = either(otherwise_[place], arc.through);
  }
  for (size_t index = 0; index < arcs.size(); ++index) {
    Option* option = optionOf_[index];
    if (!option) continue;
    const LatticeArc& arc = arcs[index];
    const int64_t best = best_[arc.place];
    const bool isReached = arc.through < std::min(best + kNever, kNoPath);
    option->live = isReached || isOwed(*option->reading);
    if (option->live)
      option->posterior =
          isReached ? std::min(otherwise_[arc.place], best + kHopeless) - arc.through : -kHopeless;
  }
}

LanguageModel::State Posteriors::stateBefore(const Sentence& sentence, uint32_t first) const {
  if (!lm_) return 0;
  LanguageModel::State state = first - sentence.first < reach_ ? lm_->start() : lm_->empty();
  for (uint32_t index = first - std::min(first - sentence.first, reach_); index < first; ++index)
    state = lm_->step(state, sentence.passage.ids[index]).next;
  return state;
}

// The place after the sentence's last token is that of kSentenceEnd. Keeping comes first at each place.
void Posteriors::buildLattice(const Sentence& sentence, uint32_t first, uint32_t until) {
  std::vector<WordId>& words = lattice_.words;
  words.clear();
  lattice_.arcs.clear();
  optionOf_.clear();
  const auto wordCount = [&] { return static_cast<uint32_t>(words.size()); };
  auto next = run_.begin();
  for (uint32_t index = first; index < until; ++index) {
    const bool isEnd = index == sentence.end;
    words.push_back(isEnd ? kSentenceEnd : sentence.passage.ids[index]);
    append(lattice_.arcs, {index - first, index + 1 - first, wordCount() - 1, wordCount(),
                           isEnd ? 0 : keptCost(sentence, index)});
    optionOf_.push_back(nullptr);
    for (; next != run_.end() && (*next)->first == index; ++next) {
      const Option& option = **next;
      const uint32_t firstWord = wordCount();
      appendTargetWords(lexicon_, *option.reading, words);
      // With no language model, only a phrase's own rarity says that its words go together.
      int64_t cost = option.channel + (lm_ ? 0 : targetRarity(lexicon_, *option.reading));
      for (uint32_t at = firstWord; lm_ && at < wordCount(); ++at)
        cost += lm_->knows(words[at]) ? 0 : unmodelled(words[at], rarityOf(lexicon_, words[at]));
      append(lattice_.arcs, {index - first, option.end - first, firstWord, wordCount(), cost});
      optionOf_.push_back(*next);
    }
  }
  for (WordId& word : words) word = lm_ && lm_->knows(word) ? word : kUnknown;
}

int64_t Posteriors::keptCost(const Sentence& sentence, uint32_t index) const {
  const Passage& passage = sentence.passage;
  return passage.tokens[index].isWordLike() ? unmodelled(passage.ids[index], proposer_.formAt(index).own) : 0;
}

// What the language model leaves out of a word's cost: its share of <unk>, or with no model all of it.
int64_t Posteriors::unmodelled(WordId id, int64_t rarity) const {
  if (!lm_) return rarity;
  return lm_->knows(id) ? 0 : rarity - rarityOf(lexicon_, kUnknown);
}

}  // namespace longhand
