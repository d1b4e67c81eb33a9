#pragma once

#include <string>
#include <vector>

#include "text/characters.h"

namespace longhand {

// A text as its reader sees it; src/text/plain-text.ts describes the fields. One serves for many texts.
class PlainText {
 public:
  explicit PlainText(const Alphabet& alphabet) : characters_(alphabet) {}

  // False, with the fields left stale, for a text that is plain already.
  bool read(Text source);

  std::u16string text;
  std::vector<uint32_t> starts, ends;

 private:
  void decode(Text source);
  void drop(const std::vector<uint8_t>& shown);

  Characters characters_;
};

}  // namespace longhand
