#pragma once

#include "text/characters.h"

// src/text/quotes.ts describes these.
namespace longhand {

constexpr Text kQuotes = u"'\u2019\u2018";

bool mayOpenQuote(const Characters& text, TextIndex at);
bool isClosed(const Characters& text, TextIndex opener);

}  // namespace longhand
