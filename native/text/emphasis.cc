#include "text/emphasis.h"

// src/text/emphasis.ts gives the reason for each rule.
namespace longhand {
namespace {

constexpr Text kNotBeforeOpener = u"/\\$@#=<)]";
constexpr Text kNotAfterOpener = u"/\\.,;:=)]";
constexpr Text kNotBeforeCloser = u"/\\([";
constexpr Text kNotAfterCloser = u"/\\$@#=`([{";

bool opens(const Characters& text, TextIndex start, TextIndex end) {
  if (text.isGap(end) || text.has(end, kNotAfterOpener)) return false;
  return !isAlphanumeric(text.kindBefore(start)) && !text.has(start - 1, kNotBeforeOpener);
}

bool closes(const Characters& text, TextIndex start, TextIndex end) {
  if (text.isGap(start - 1) || text.has(start - 1, kNotBeforeCloser)) return false;
  return !text.startsWord(end) && !text.has(end, kNotAfterCloser);
}

bool isDoubled(const Characters& text, TextIndex index, Text mark) {
  return text.has(index, mark) && (text.has(index - 1, mark) || text.has(index + 1, mark));
}

}  // namespace

std::vector<uint8_t> findEmphasis(const Characters& text) {
  std::vector<uint8_t> paired(text.text().size());
  std::array<std::vector<TextIndex>, kEmphasisMarks.size()> waiting;
  TextIndex lastGap = -1;
  for (TextIndex start = 0; text.inside(start);) {
    const TextIndex end = text.skip(start, kEmphasisMarks);
    if (end == start) {
      if (text.kindAt(start) == CharKind::LineBreak) waiting = {};
      if (text.isGap(start)) lastGap = start;
      ++start;
      continue;
    }
    const bool opening = opens(text, start, end), closing = closes(text, start, end);
    const bool followsWord = isAlphanumeric(text.kindBefore(start));
    for (; start < end; ++start) {
      if (text.has(start, u"~") && !isDoubled(text, start, u"~")) continue;
      std::vector<TextIndex>& openers = waiting[kEmphasisMarks.find(text.text()[start])];
      if (!closing || openers.empty()) {
        if (opening) openers.push_back(start);
        continue;
      }
      const TextIndex opener = openers.back();
      openers.pop_back();
      const bool isName = followsWord && opener > lastGap && isDoubled(text, opener, u"_");
      if (!isName) paired[opener] = paired[start] = 1;
    }
  }
  return paired;
}

}  // namespace longhand
