#include "decode/decoder.h"

#include "decode/margin.h"

namespace longhand {

SentenceDecoder::SentenceDecoder(const Tables& tables, const Alphabet& alphabet)
    : tables_(tables),
      pathWeight_(tables.lm ? tables.scorer[setting::PathWeight] : 0),
      sentence_(tables.lexicon, alphabet, tables.tokenizer),
      proposer_(tables),
      describer_(tables) {}

void SentenceDecoder::decode(Text text, uint32_t index, DecodeSettings settings,
                             std::vector<Rewrite>& rewrites) {
  settings_ = settings;
  sentence_.start(text);
  while (sentence_.readPassage()) decodePassage(index, rewrites);
}

void SentenceDecoder::decodePassage(uint32_t index, std::vector<Rewrite>& rewrites) {
  const std::vector<Token>& tokens = sentence_.tokens();
  allowed_.clear();
  for (uint32_t first = 0; first < tokens.size(); ++first) {
    const std::vector<Option>& options = proposer_.propose(sentence_, first, settings_.kinds);
    if (!options.empty()) allowOptions(options);
  }
  if (allowed_.empty()) return;

  buildLattice();
  search_.find(lattice_, 1, pathWeight_ > 0 ? &*tables_.lm : nullptr, pathWeight_);
  for (const ArcId arc : search_.arcs(0)) {
    const Label label = lattice_.arc(arc).input;
    if (label == kEpsilon) continue;
    const Option& option = allowed_[label].option;
    rewrites.push_back({index, tokens[option.first].start, tokens[option.end - 1].end, option.target,
                        option.second, option.kind(), allowed_[label].margin});
  }
}

void SentenceDecoder::allowOptions(const std::vector<Option>& options) {
  scores_.clear();
  gains_.clear();
  for (const Option& option : options) {
    const Features features = describer_.describe(sentence_, option);
    const int flags = option.evidence[evidence::Flags];
    scores_.push_back(tables_.scorer.score(features, flags));
    gains_.push_back(flags & kFixed ? 0
                                    : features[feature::Gain] * (kCostPerScore / kWeightOne) * pathWeight_);
  }
  for (size_t index = 0; index < options.size(); ++index) {
    const Cost margin = marginOf(scores_, index);
    if (margin < settings_.minMargin) continue;
    // Where the path adds the language model's costs, the score's own share of them is taken out. Where
    // the scores alone decide, every allowed option must beat keeping, even one at under even odds.
    allowed_.push_back({options[index], margin,
                        pathWeight_ > 0 ? gains_[index] - scores_[index] : settings_.minMargin - margin - 1});
  }
}

// State i lies before token i. An arc's input label is its option's index.
void SentenceDecoder::buildLattice() {
  lattice_.clear();
  for (const WordId id : sentence_.ids) {
    const StateId state = lattice_.addState();
    lattice_.addArc(state, {kEpsilon, static_cast<Label>(id), 0, state + 1});
  }
  lattice_.setFinal(lattice_.addState());
  for (size_t label = 0; label < allowed_.size(); ++label) {
    const Option& option = allowed_[label].option;
    targetWords(tables_.lexicon, option, words_);
    StateId state = option.first;
    for (size_t index = 0; index < words_.size(); ++index) {
      const StateId next = index + 1 == words_.size() ? option.end : lattice_.addState();
      const auto output = static_cast<Label>(words_[index]);
      lattice_.addArc(state, index == 0 ? Arc{static_cast<Label>(label), output, allowed_[label].cost, next}
                                        : Arc{kEpsilon, output, 0, next});
      state = next;
    }
  }
}

}  // namespace longhand
