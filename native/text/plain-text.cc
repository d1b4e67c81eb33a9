#include "text/plain-text.h"

#include "text/bbcode.h"
#include "text/emphasis.h"
#include "text/references.h"

// src/text/plain-text.ts gives the reason for each rule.
namespace longhand {
namespace {

// These have no branches, so that the search for markup is vectorized.
inline uint16_t within(char16_t unit, char16_t first, char16_t last) {
  return static_cast<uint16_t>(unit - first) <= last - first;
}

inline uint16_t mayBeInvisible(char16_t unit) {
  return (unit == 0xad) | (unit == 0x61c) | (unit == 0x180e) | within(unit, 0x200b, 0x200f) |
         within(unit, 0x202a, 0x202e) | within(unit, 0x2060, 0x2069) | (unit == 0xfeff);
}

bool hasMarkup(Text text) {
  uint16_t found = 0, bits = 0;
  for (const char16_t unit : text) {
    found |= (unit == u'&') | (unit == u'*') | (unit == u'_') | (unit == u'~') | (unit == u'[');
    bits |= unit;
  }
  if (bits >= 0x80) {
    for (const char16_t unit : text) found |= mayBeInvisible(unit);
  }
  return found;
}

std::vector<uint8_t> findInvisible(const Characters& text) {
  const Text units = text.text();
  std::vector<uint8_t> invisible(units.size());
  for (TextIndex index = 0; text.inside(index); ++index) {
    if (units[index] == 0xad) {
      invisible[index] = !text.endsLine(index + 1);
    } else if (within(units[index], 0x200c, 0x200d)) {
      invisible[index] = (text.isGap(index - 1) || units[index - 1] < 0x80) && text.startsWord(index + 1);
    } else {
      invisible[index] = mayBeInvisible(units[index]);
    }
  }
  return invisible;
}

}  // namespace

bool PlainText::read(Text source) {
  if (!hasMarkup(source)) return false;
  decode(source);
  for (const auto find : {findInvisible, findTags, findEmphasis}) {
    if (find == findTags && text.find(u'[') == Text::npos) continue;
    characters_.view(text);
    drop(find(characters_));
  }
  starts[text.size()] = static_cast<uint32_t>(source.size());
  return true;
}

void PlainText::decode(Text source) {
  text.clear();
  starts.resize(source.size() + 1);
  ends.resize(source.size());
  for (size_t at = 0; at < source.size();) {
    const Reference read = source[at] == u'&' ? referenceAt(source, at) : Reference{source[at], at + 1};
    const auto put = [&](char32_t unit) {
      starts[text.size()] = static_cast<uint32_t>(at);
      ends[text.size()] = static_cast<uint32_t>(read.end);
      text.push_back(static_cast<char16_t>(unit));
    };
    if (read.code > 0xffff) put(0xd800 + ((read.code - 0x10000) >> 10));
    put(read.code > 0xffff ? 0xdc00 + (read.code & 0x3ff) : read.code);
    at = read.end;
  }
}

void PlainText::drop(const std::vector<uint8_t>& shown) {
  size_t length = 0;
  for (size_t index = 0; index < text.size(); ++index) {
    if (shown[index] == Shown::Nothing) continue;
    text[length] = shown[index] == Shown::Space ? u' ' : text[index];
    starts[length] = starts[index];
    ends[length++] = ends[index];
  }
  text.resize(length);
}

}  // namespace longhand
