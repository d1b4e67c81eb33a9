#pragma once

#include "text/token.h"

namespace longhand {

struct Reference {
  char32_t code;
  size_t end;
};

// What the ampersand at `at` starts: a character reference, however often it was escaped, or else itself.
Reference referenceAt(Text text, size_t at);

}  // namespace longhand
