#include "decode/noise.h"

namespace longhand {

// More than `either` can be out by over all the sums behind one prior: under 1/128 nat for each of about 30.
constexpr Cost kRounding = kCostPerNat / 4;

Noise::Noise(const Tables& tables) : tables_(tables), levels_(tables.settings.levels) {
  noisiest_.processes.fill(kNever);
  for (size_t level = 0; level < levels_.size(); ++level) {
    const LevelRow& row = levels_[level];
    priors[level] = row[Level::Prior];
    for (int process = 0; process < kProcesses; ++process) {
      int64_t& rate = noisiest_.processes[process];
      rate = std::min<int64_t>(rate, row[Level::Habit + process] - row[Level::Kept]);
    }
  }
  priors[levels_.size()] = tables.settings.values[Setting::ForeignCost];
}

void Noise::weigh(const Form& form) const {
  std::array<int64_t, kProcesses> masses;
  masses.fill(kNever);
  for (const Reading& reading : form.readings) {
    const Cost rarity = targetRarity(tables_.lexicon, reading);
    for (int process = 0; process < kProcesses; ++process)
      masses[process] = either(masses[process], costBy(reading, process) + rarity);
  }
  LevelCosts costs{};
  for (size_t level = 0; level < levels_.size(); ++level) {
    costs[level] = levels_[level][Level::Kept] + form.own;
    for (int process = 0; process < kProcesses; ++process)
      costs[level] = either(costs[level], levels_[level][Level::Habit + process] + masses[process]);
  }
  const int64_t best = *std::min_element(costs.begin(), costs.begin() + levels_.size());
  costs[levels_.size()] = form.spelling;
  for (size_t level = 0; level <= levels_.size(); ++level)
    form.evidence[level] =
        static_cast<Cost>(std::clamp<int64_t>(costs[level] - best, -kMostEvidence, kMostEvidence));
  for (size_t index = 0; index < form.readings.size(); ++index)
    form.hopeful |= uint32_t{mayLive(form, form.readings[index])} << std::min<size_t>(index, 31);
  form.weighed = true;
}

// By an upper bound on the prior that weighPriors gives. A rule there that can raise a prior must raise this
// too.
bool Noise::mayLive(const Form& form, const Reading& reading) const {
  // Keeping costs at most this, which is all that a channel cost of kNever can lose to it.
  constexpr Cost kMostKept = kMaxSpellingCost + kMaxLevelCost;
  const int64_t channel = std::min<int64_t>(channelCost(reading, noisiest_), kNever - kMostKept) - kRounding;
  const int64_t prior = form.own - channel - targetRarity(tables_.lexicon, reading);
  return hasFlag(reading, ArcFlag::Fixed) || isOwed(reading) ||
         prior >= -tables_.settings.values[Setting::Doubt];
}

LevelCosts Noise::posterior(LevelCosts costs) const {
  int64_t total = costs[0];
  for (size_t level = 1; level <= levels_.size(); ++level) total = either(total, costs[level]);
  for (int64_t& cost : costs) cost -= total;
  return costs;
}

Rates Noise::ratesFor(const Form& form, const LevelCosts& posterior) const {
  Rates rates{kNever, {}};
  rates.processes.fill(kNever);
  for (size_t level = 0; level < levels_.size(); ++level) {
    rates.kept = either(rates.kept, posterior[level] + levels_[level][Level::Kept]);
    for (int process = 0; process < kProcesses; ++process)
      rates.processes[process] =
          either(rates.processes[process], posterior[level] + levels_[level][Level::Habit + process]);
  }
  rates.kept = either(rates.kept, posterior[levels_.size()] + form.spelling - form.own);
  return rates;
}

}  // namespace longhand
