#pragma once

#include <cstdint>

namespace longhand {

using WordId = uint32_t;
constexpr WordId kUnknown = 0;
constexpr WordId kSentenceStart = 1;
constexpr WordId kSentenceEnd = 2;
constexpr WordId kMaxVocabulary = (1u << 24) - 1;

}  // namespace longhand
