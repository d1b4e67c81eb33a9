#pragma once

#include <vector>

#include "text/characters.h"

namespace longhand {

// What a reader sees of a character.
struct Shown {
  enum : uint8_t { Itself, Nothing, Space };
};

// How each character is shown, given the BBCode tags of forums.
std::vector<uint8_t> findTags(const Characters& text);

}  // namespace longhand
