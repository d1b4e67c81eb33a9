#pragma once

#include <new>

#include "model/log-sum.h"
#include "rank/ranker.h"

namespace longhand {

// The costs of a word being kept, and of its going through each Process, with the level summed out.
struct Rates {
  int64_t kept;
  std::array<int64_t, kProcesses> processes;
};

// -ln P(form | target) by any process.
inline int64_t channelCost(const Reading& reading, const Rates& rates) {
  int64_t cost = kNever;
  for (int process = 0; process < kProcesses; ++process)
    cost = either(cost, rates.processes[process] + costBy(reading, process));
  return cost;
}

// How noisy a sentence is. src/decode/noise.ts has the model.
class Noise {
 public:
  explicit Noise(const Tables& tables);

  // The cost of a word at each level, above its cost at the best.
  const auto& evidenceOf(const Form& form) const { return weighed(form).evidence; }
  // Whether no sentence could leave any of the form's readings live. The reference has no need of this.
  bool isHopeless(const Form& form) const { return weighed(form).hopeful == 0; }
  // Writes an option for each of the span's readings that some sentence could leave live, and returns their
  // end. `options` must have room for all its readings.
  Option* addHopeful(const FormSpan& span, Option* options) const {
    const Reading* reading = span.form->readings.begin();
    // The shift keeps the last bit.
    for (auto bits = static_cast<int32_t>(weighed(*span.form).hopeful);
         bits != 0 && reading != span.form->readings.end(); bits >>= 1, ++reading) {
      if (bits & 1) new (options++) Option(span, *reading);
    }
    return options;
  }

  // The posterior of each level, from unnormalized costs.
  LevelCosts posterior(LevelCosts costs) const;
  // `posterior` must not have heard of `form`, whose own evidence the rates then weigh exactly.
  Rates ratesFor(const Form& form, const LevelCosts& posterior) const;

  LevelCosts priors{};

 private:
  const Form& weighed(const Form& form) const {
    if (!form.weighed) weigh(form);
    return form;
  }
  void weigh(const Form& form) const;
  bool mayLive(const Form& form, const Reading& reading) const;

  const Tables& tables_;
  const Span<const LevelRow> levels_;
  // No mixture of levels makes a process cheaper than this, against keeping.
  Rates noisiest_{};
};

}  // namespace longhand
