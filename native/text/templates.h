#pragma once

#include "text/characters.h"

// src/text/templates.ts describes these.
namespace longhand {

bool opensTemplate(const Characters& text, TextIndex at);
TextIndex templateEnd(const Characters& text, TextIndex start);

}  // namespace longhand
