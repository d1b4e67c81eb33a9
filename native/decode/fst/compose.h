#pragma once

#include "decode/fst/transducer.h"

namespace longhand {

// The transducer that maps x to z wherever `left` maps x to y and `right` maps y to z, at the sum of the
// costs. Between two matches, `left` takes all its epsilon moves before `right` takes any, so that each pair
// of paths gives one path. Only states that the start reaches are built.
Transducer compose(const Transducer& left, const Transducer& right);

}  // namespace longhand
