#pragma once

#include <vector>

#include "rank/format-1/describe.h"
#include "rank/ranker.h"

namespace longhand::format1 {

// Ranks as release 1.0 did, so that its models give the output that they always gave.
class Format1Ranker final : public Ranker {
 public:
  Format1Ranker(const Tables& tables, const Scorer& scorer) : tables_(tables), scorer_(scorer) {}

  int32_t pathWeight() const override { return tables_.lm ? scorer_.settings[Setting::PathWeight] : 0; }
  void rank(const Passage& passage, Span<const Choice> choices, unsigned kinds) override;

 private:
  Candidate candidateOf(const Option& option) const;
  int8_t guessPrior(const Form& form, const Reading& reading) const;

  const Tables& tables_;
  const Scorer& scorer_;
  std::vector<Option*> offered_;
  std::vector<WordId> context_, words_;
  std::vector<uint32_t> contextStart_;
};

}  // namespace longhand::format1
