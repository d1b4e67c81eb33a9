#include "text/pieces.h"

#include <algorithm>

// src/text/pieces.ts gives the reason for each rule.
namespace longhand {
namespace {

constexpr Text kHyphens = u"-\u00ad\u2010\u2011";
constexpr Text kCuts =
    u"()[]{}\u00ab\u00bb\u2039\u203a\u27e8\u27e9\u3008\u3009\uff08\uff09\uff3b\uff3d\uff5b\uff5d\u3010\u3011"
    u"*_~-\u00ad\u2010\u2011";
constexpr Text kAccents = u"\u2018\u00b4\u2032`";
constexpr Text kLatexAccents = u"\"'`^~=.";
constexpr int kLongestAffix = 4;

bool isCut(const Characters& text, TextIndex edge, int step) {
  if (text.isGap(edge) || text.isGap(edge + step)) return false;
  const TextIndex beyond = text.skip(edge, kCuts, step);
  if (beyond == text.skip(edge, kHyphens, step)) return false;
  if (step > 0) return isLetter(text.kindAt(beyond)) && !text.startsWith(edge, u"](");
  return isLetter(text.kindBefore(beyond + 1));
}

}  // namespace

bool Pieces::touchesRest(const Characters& text, TextIndex start, TextIndex end) {
  return (text.has(end, kHyphens) && text.endsLine(end + 1)) ||
         (text.has(start - 2, u"\\") && text.has(start - 1, kLatexAccents)) ||
         (text.has(end, kAccents) && isLetter(text.kindAt(end + 1))) ||
         (text.has(start - 1, kAccents) && isLetter(text.kindBefore(start - 1))) || isCut(text, end, 1) ||
         isCut(text, start - 1, -1) || (text.has(end, u"<") && isAffix(text, end, 1)) ||
         (text.has(start - 1, u">") && isAffix(text, start - 1, -1));
}

bool Pieces::isAffix(const Characters& text, TextIndex bracket, int step) {
  int letters = 0;
  while (letters < kLongestAffix && isLetter(text.kindAt(bracket + step * (letters + 1)))) ++letters;
  const TextIndex other = bracket + step * (letters + 1);
  if (letters == 0 || !text.has(other, step > 0 ? u">" : u"<")) return false;
  const TextIndex first = std::min(bracket, other) + 1;
  if (letters == 2 && text.has(first, u"bB") && text.has(first + 1, u"rR")) return false;
  if (!hasTags_)
    hasTags_ =
        text.text().substr(lineStart_, text.lineEnd(lineStart_) - lineStart_).find(u"</") != Text::npos;
  return !*hasTags_;
}

}  // namespace longhand
