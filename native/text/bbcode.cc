#include "text/bbcode.h"

#include <algorithm>
#include <optional>

// src/text/bbcode.ts gives the reason for each rule.
namespace longhand {
namespace {

constexpr std::array<Text, 28> kNames = {u"b",         u"i",     u"u",     u"s",      u"em",    u"strong",
                                         u"strike",    u"sub",   u"sup",   u"color",  u"size",  u"font",
                                         u"highlight", u"url",   u"email", u"img",    u"quote", u"spoiler",
                                         u"list",      u"li",    u"*",     u"center", u"left",  u"right",
                                         u"indent",    u"table", u"tr",    u"td"};
constexpr size_t kFirstBlock = 14;

struct Tag {
  size_t name;
  bool closes, hasValue;
  TextIndex end;
};

std::optional<Tag> tagAt(const Characters& text, TextIndex start) {
  const bool closes = text.has(start + 1, u"/");
  const TextIndex first = start + (closes ? 2 : 1);
  const auto stemOf = [&](Text name) { return first + static_cast<TextIndex>(name.size()); };
  const auto name = std::find_if(kNames.begin(), kNames.end(), [&](Text name) {
    return text.spells(first, name) && text.has(stemOf(name), u"]= ");
  });
  if (name == kNames.end()) return std::nullopt;
  TextIndex end = stemOf(*name);
  bool hasValue = false;
  for (; text.inside(end) && !text.has(end, u"[]") && text.kindAt(end) != CharKind::LineBreak; ++end)
    hasValue |= text.has(end, u"=");
  if (!text.has(end, u"]") || !(end == stemOf(*name) || hasValue)) return std::nullopt;
  return Tag{static_cast<size_t>(name - kNames.begin()), closes, hasValue, end + 1};
}

bool standsAlone(const Characters& text, TextIndex start, const Tag& tag) {
  if (isAlphanumeric(text.kindBefore(start))) return false;
  return tag.name >= kFirstBlock || tag.hasValue || !isLetter(text.kindAt(tag.end));
}

}  // namespace

std::vector<uint8_t> findTags(const Characters& text) {
  std::vector<uint8_t> shown(text.text().size());
  uint32_t closed = 0;
  for (TextIndex start = static_cast<TextIndex>(shown.size()); start-- > 0;) {
    if (text.kindAt(start) == CharKind::LineBreak) closed = 0;
    const std::optional<Tag> tag = text.has(start, u"[") ? tagAt(text, start) : std::nullopt;
    if (!tag) continue;
    if (tag->closes) closed |= 1u << tag->name;
    if (closed >> tag->name & 1 || standsAlone(text, start, *tag))
      std::fill(shown.data() + start, shown.data() + tag->end,
                tag->name < kFirstBlock ? Shown::Nothing : Shown::Space);
  }
  return shown;
}

}  // namespace longhand
