#include "decode/splice.h"

#include <algorithm>

namespace longhand {
namespace {

// A longer line is left to the caller, which works on it in steps.
constexpr size_t kLongestLine = 4096;
constexpr int32_t kUndecoded = -1;

struct Line {
  size_t start, end;
  bool isDecoded;
};

bool isAlphanumeric(char16_t unit) {
  return (unit >= u'0' && unit <= u'9') || ((unit | 0x20) >= u'a' && (unit | 0x20) <= u'z');
}

// Latin letters, punctuation, symbols and emoji, none of which normal form C changes or joins to another.
bool isComposed(char16_t unit) {
  return unit < 0x300 || (unit >= 0x2002 && unit < 0x20d0) || (unit >= 0x2500 && unit < 0x27c0) ||
         (unit >= 0xd83c && unit <= 0xd83e) || (unit >= 0xdc00 && unit <= 0xdfff) || unit == 0xfe0f ||
         unit == 0xfffd;
}

// True of every line that src/normalizer/run-on.ts takes for cut, and of a few more.
bool mayBeCut(Text line) {
  for (auto unit = line.rbegin(); unit != line.rend() && !isAlphanumeric(*unit); ++unit) {
    if (*unit == u'-' || *unit == 0xad || *unit == 0x2010 || *unit == 0x2011) return true;
  }
  return false;
}

std::vector<Line> findLines(Text block) {
  std::vector<Line> lines;
  bool followsCut = false;
  for (size_t start = 0, end = 0; start < block.size(); start = ++end) {
    bool composed = true;
    for (; end < block.size() && block[end] != u'\n' && block[end] != u'\r'; ++end)
      composed &= isComposed(block[end]);
    const bool isCut = mayBeCut(block.substr(start, end - start));
    lines.push_back({start, end, composed && !isCut && !followsCut && end - start <= kLongestLine});
    followsCut = isCut;
    if (block.substr(end, 2) == u"\r\n") ++end;
  }
  return lines;
}

// A line that is not to be decoded is empty in it.
Batch batchOf(Text block, const std::vector<Line>& lines) {
  std::u16string texts;
  std::vector<uint32_t> ends;
  texts.reserve(block.size());
  for (const auto [start, end, isDecoded] : lines) {
    if (isDecoded) texts.append(block, start, end - start);
    ends.push_back(static_cast<uint32_t>(texts.size()));
  }
  return {std::move(texts), std::move(ends)};
}

// Whether one word takes the place of a form in small letters, with nothing for src/normalizer/style.ts to
// do.
bool isPlain(const Lexicon& lexicon, Text line, const Rewrite& rewrite) {
  const size_t start = rewrite.start, end = rewrite.end;
  if (rewrite.second != kUnknown || rewrite.target >= lexicon.size()) return false;
  if (line[start] < u'a' || line[start] > u'z' || line[end - 1] == u'/') return false;
  if ((start > 0 && isAlphanumeric(line[start - 1])) || (end < line.size() && isAlphanumeric(line[end])))
    return false;
  const Text word = lexicon.word(rewrite.target);
  return !word.empty() && word.find(u' ') == Text::npos &&
         (word.find(u'\'') == Text::npos || line.find(u'\u2019') == Text::npos);
}

}  // namespace

Spliced splice(BatchDecoder& decoder, Text block, DecodeSettings settings) {
  const Lexicon& lexicon = decoder.lexicon();
  const std::vector<Line> lines = findLines(block);
  const std::vector<Rewrite> rewrites = decoder.decode(batchOf(block, lines), settings);
  Spliced spliced;
  spliced.text.reserve(block.size() + block.size() / 8);
  size_t copied = 0;
  auto next = rewrites.begin();
  for (size_t index = 0; index < lines.size(); ++index) {
    const auto [start, end, isDecoded] = lines[index];
    const Text line = block.substr(start, end - start);
    const auto first = next;
    while (next != rewrites.end() && next->text == index) ++next;
    if (isDecoded && std::all_of(first, next, [&](auto& each) { return isPlain(lexicon, line, each); })) {
      for (auto rewrite = first; rewrite != next; ++rewrite) {
        spliced.text.append(block, copied, start + rewrite->start - copied);
        spliced.text.append(lexicon.word(rewrite->target));
        copied = start + rewrite->end;
      }
      continue;
    }
    const auto from = static_cast<int32_t>(spliced.text.size() + start - copied);
    const int32_t count = isDecoded ? static_cast<int32_t>(next - first) : kUndecoded;
    spliced.left.insert(spliced.left.end(), {from, from + static_cast<int32_t>(line.size()), count});
    spliced.rewrites.insert(spliced.rewrites.end(), first, next);
  }
  spliced.text.append(block, copied);
  return spliced;
}

}  // namespace longhand
