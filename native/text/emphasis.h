#pragma once

#include <vector>

#include "text/characters.h"

namespace longhand {

constexpr Text kEmphasisMarks = u"*_~";

// 1 for each mark that is paired with another around a word or phrase of one line.
std::vector<uint8_t> findEmphasis(const Characters& text);

}  // namespace longhand
