#include "text/templates.h"

namespace longhand {
namespace {

bool opensBraces(const Characters& text, TextIndex at) {
  return text.has(at, u"{") ? text.has(at + 1, u"{%#") : text.has(at, u"$#%") && text.has(at + 1, u"{");
}

}  // namespace

bool opensTemplate(const Characters& text, TextIndex at) {
  if (text.has(at, u"<"))
    return text.spells(at, u"<%") || text.spells(at, u"<?=") || text.spells(at, u"<?php");
  return opensBraces(text, at) || text.spells(at, u"[code]");
}

TextIndex templateEnd(const Characters& text, TextIndex start) {
  const Text closer = text.has(start, u"[") ? u"[/code]" : text.has(start + 1, u"%") ? u"%>" : u"?>";
  const bool hasBraces = opensBraces(text, start);
  TextIndex end = start;
  for (TextIndex depth = 0; text.inside(end) && text.kindAt(end) != CharKind::LineBreak; ++end) {
    if (!hasBraces) {
      if (text.spells(end, closer)) return end + static_cast<TextIndex>(closer.size());
    } else if (text.has(end, u"{")) {
      ++depth;
    } else if (text.has(end, u"}") && --depth == 0) {
      return end + 1;
    }
  }
  return end;
}

}  // namespace longhand
