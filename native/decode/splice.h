#pragma once

#include <string>
#include <vector>

#include "decode/batch-decoder.h"

namespace longhand {

// src/decode/batch-decoder.ts describes the fields. There is no twin: other backends take each line by
// itself.
struct Spliced {
  std::u16string text;
  std::vector<int32_t> left;
  std::vector<Rewrite> rewrites;
};

// Decodes a block of lines, and makes the edits of each line whose edits need no styling.
Spliced splice(BatchDecoder& decoder, Text block, DecodeSettings settings);

}  // namespace longhand
