#include "decode/priors.h"

#include "decode/screen.h"

namespace longhand {

void weighPriors(const Tables& tables, const Proposer& proposer, const Noise& noise, const Sentence& sentence,
                 Span<Choice> choices) {
  const Lexicon& lexicon = tables.lexicon;
  const Span<const int32_t> values = tables.settings.values;
  const Passage& passage = sentence.passage;
  // A name is as likely at any level, and so is a sign or a digit.
  const auto addEvidence = [&](uint32_t index, int sign, LevelCosts& costs) {
    if (passage.tokens[index].type != TokenClass::Word || sentence.standsOut(index) ||
        passage.key(index)[0] < u'a')
      return;
    const auto& evidence = noise.evidenceOf(proposer.formAt(index));
    for (size_t level = 0; level < costs.size(); ++level) costs[level] += sign * evidence[level];
  };
  LevelCosts total = noise.priors;
  for (uint32_t index = sentence.first; index < sentence.end; ++index) addEvidence(index, 1, total);

  for (Choice& choice : choices) {
    LevelCosts others = total;
    addEvidence(choice.first, -1, others);
    choice.levels = noise.posterior(others);
    const Rates rates = noise.ratesFor(proposer.formAt(choice.first), choice.levels);
    const Cost named = sentence.standsOut(choice.first) ? values[Setting::NameCost] : 0;
    int64_t best = 0;
    for (Option& option : choice.options) {
      const Reading& reading = *option.reading;
      const Cost abroad = sentence.region != 0 && sentence.region * regionOf(lexicon, reading.target) < 0
                              ? values[Setting::RegionCost]
                              : 0;
      option.channel = std::min<int64_t>(kNever, channelCost(reading, rates) + named + abroad - rates.kept);
      option.prior = option.form->own - option.channel - targetRarity(lexicon, reading);
      option.posterior = option.prior;
      best = std::max(best, option.prior);
    }
    for (Option& option : choice.options)
      option.live = option.prior >= best - values[Setting::Doubt] || isOwed(*option.reading);
    // The loads then overlap with the sums for the next choice.
    if (tables.lm) expectScreening(*tables.lm, choice);
  }
}

}  // namespace longhand
