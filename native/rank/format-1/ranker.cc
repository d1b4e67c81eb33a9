#include "rank/format-1/ranker.h"

#include "rank/margin.h"

namespace longhand::format1 {

namespace {

// An unseen word with a capital at its head in mid-sentence is a name.
bool isOffered(const Line& line, const Option& option) {
  if (option.reading->arc != kGuessed) return true;
  const Token& token = line.passage.tokens[option.first];
  const bool titled =
      token.letterCase == LetterCase::Title && line.caseTells() && !line.opensSentence(option.first);
  return token.type == TokenClass::Word && !titled;
}

}  // namespace

void Format1Ranker::rank(const Passage& passage, Span<const Choice> choices, unsigned kinds) {
  const Line line(passage, tables_.lexicon, context_, contextStart_);
  for (const Choice& choice : choices) {
    offered_.clear();
    for (Option& option : choice.options) {
      option.live = isAllowed(option, kinds) && isOffered(line, option);
      if (!option.live) continue;
      const Candidate candidate = candidateOf(option);
      words_.clear();
      appendTargetWords(tables_.lexicon, candidate, words_);
      const Features features = describe(tables_, line, candidate, words_);
      const int flags = candidate.evidence[Evidence::Flags];
      const Cost score = scorer_.score(features, flags);
      option.score = score;
      // The path adds the language model's costs, so the score's own share of them is taken out.
      const Cost gain = features[Feature::Gain] * (kCostPerScore / kWeightOne) * pathWeight();
      option.pathCost = (flags & ArcFlag::Fixed ? 0 : gain) - score;
      offered_.push_back(&option);
    }
    setMargins(offered_);
  }
}

Candidate Format1Ranker::candidateOf(const Option& option) const {
  const Lexicon& lexicon = tables_.lexicon;
  const Form& form = *option.form;
  const Reading& reading = *option.reading;
  Candidate candidate{reading, option.first, option.end, form.text, form.id, kNoRival};
  if (reading.arc != kGuessed) {
    for (uint32_t arc = lexicon.firstArc(form.id); arc < lexicon.firstArc(form.id + 1); ++arc) {
      if (arc != static_cast<uint32_t>(reading.arc))
        candidate.rival = std::max(candidate.rival, lexicon.evidence(arc, Evidence::Prior));
    }
    return candidate;
  }
  for (const Reading& other : form.readings) {
    if (&other != &reading) candidate.rival = std::max<int>(candidate.rival, guessPrior(form, other));
  }
  candidate.evidence = {};
  candidate.evidence[Evidence::Kind] = reading.evidence[Evidence::Kind];
  candidate.evidence[Evidence::Typo] = reading.evidence[Evidence::Typo];
  candidate.evidence[Evidence::Prior] = guessPrior(form, reading);
  return candidate;
}

int8_t Format1Ranker::guessPrior(const Form& form, const Reading& reading) const {
  const auto weight = [&](int setting) { return int64_t{scorer_.settings[setting]}; };
  const int64_t prior =
      weight(reading.second == kUnknown ? Setting::GuessBias : Setting::GuessSplit) +
      weight(Setting::GuessLetter) * std::min<int64_t>(form.text.size(), kLongestCredited) -
      weight(Setting::GuessChannel) * reading.evidence[Evidence::Typo] -
      weight(Setting::GuessRarity) * (targetRarity(tables_.lexicon, reading) / kCostPerRarity);
  return static_cast<int8_t>(std::clamp<int64_t>(prior / kCostPerScore, -127, 127));
}

}  // namespace longhand::format1
