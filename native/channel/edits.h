#pragma once

#include "channel/letters.h"

namespace longhand {

// The edits that apply to any letter. src/channel/edits.ts describes them.
enum class LetterEdit { kSubstitute, kDelete, kInsert, kSwap, kRepeat, kStretch, kClip, kCount };

inline LetterEdit insertionAt(const MarkedWord& noisy, size_t at) {
  if (at < 2 || noisy[at] != noisy[at - 1]) return LetterEdit::kInsert;
  return noisy[at] == noisy[at - 2] || noisy[at] == noisy[at + 1] ? LetterEdit::kStretch
                                                                  : LetterEdit::kRepeat;
}

inline LetterEdit deletionAt(const MarkedWord& noisy, size_t at) {
  return at + 1 == noisy.size() ? LetterEdit::kClip : LetterEdit::kDelete;
}

}  // namespace longhand
