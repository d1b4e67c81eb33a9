#pragma once

#include "rank/features.h"
#include "rank/ranker.h"

namespace longhand {

// All the features of an option but its Base and Lead, which need the other options.
Features describe(const Tables& tables, const Proposer& proposer, const Choice& choice, const Option& option);

}  // namespace longhand
