#pragma once

#include "channel/letters.h"

namespace longhand {

// The edits that apply to any letter. src/channel/edits.ts describes them.
enum class LetterEdit { kSubstitute, kDelete, kInsert, kSwap, kRepeat, kStretch, kCount };

inline LetterEdit insertionAt(const MarkedWord& noisy, size_t at) {
  if (at < 2 || noisy[at] != noisy[at - 1]) return LetterEdit::kInsert;
  return noisy[at] == noisy[at - 2] ? LetterEdit::kStretch : LetterEdit::kRepeat;
}

}  // namespace longhand
