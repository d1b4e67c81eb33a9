#pragma once

#include <optional>

#include "text/characters.h"

namespace longhand {

// Tells a piece of a word, cut off by brackets, marks or the end of a line, from a whole one.
class Pieces {
 public:
  explicit Pieces(TextIndex lineStart = 0) : lineStart_(lineStart) {}

  bool isPiece(const Characters& text, TextIndex start, TextIndex end) {
    // Most words lie between two others, and are told apart here.
    if (text.isGap(end) && text.kindAt(start - 1) == CharKind::Space && text.startsWord(start - 2))
      return false;
    return touchesRest(text, start, end);
  }

 private:
  bool touchesRest(const Characters& text, TextIndex start, TextIndex end);
  bool isAffix(const Characters& text, TextIndex bracket, int step);

  // Of the one line that this object serves.
  TextIndex lineStart_;
  std::optional<bool> hasTags_;
};

}  // namespace longhand
