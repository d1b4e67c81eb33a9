#include "text/quotes.h"

namespace longhand {
namespace {

constexpr Text kBeforeOpener = u"([\"\u201c";

bool mayElide(const Characters& text, TextIndex at) {
  return text.startsWith(at - 2, u"in") && text.startsWord(at - 3) && !text.has(at - 3, u"a");
}

}  // namespace

bool mayOpenQuote(const Characters& text, TextIndex at) {
  const TextIndex before = text.skip(at - 1, kBeforeOpener, -1);
  return (text.isGap(before) || text.has(before, u">\u2014")) && !text.has(text.skip(before, u" ", -1), u"=");
}

bool isClosed(const Characters& text, TextIndex opener) {
  bool isOneWord = true;
  for (TextIndex at = opener + 1; text.inside(at) && text.kindAt(at) != CharKind::LineBreak; ++at) {
    if (text.isGap(at)) isOneWord = false;
    if (!text.has(at, kQuotes)) continue;
    if (!text.startsWord(at + 1)) {
      if (isOneWord || !mayElide(text, at)) return true;
    } else if (!isAlphanumeric(text.kindBefore(at))) {
      return false;
    }
  }
  return false;
}

}  // namespace longhand
