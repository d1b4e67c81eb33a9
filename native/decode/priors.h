#pragma once

#include "decode/noise.h"

namespace longhand {

// Sets each choice's noise levels and its options' priors, and leaves live only the options that context
// could carry. An option's channel cost is then against that of keeping.
void weighPriors(const Tables& tables, const Proposer& proposer, const Noise& noise, const Sentence& sentence,
                 Span<Choice> choices);

}  // namespace longhand
