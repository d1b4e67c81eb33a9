#include "layer/places.h"

#include "append.h"

namespace longhand::layer {

inline uint32_t Places::entryAt(const Passage& passage, uint32_t index) {
  const WordId id = passage.ids[index];
  if (id == kUnknown) return table_.texts.find(passage.key(index));
  if (entries_[id] == kNotSought) entries_[id] = table_.texts.find(passage.key(index));
  return entries_[id];
}

inline Place Places::longestAt(const Passage& passage, uint32_t first) {
  const uint32_t from = passage.tokens[first].start, to = passage.tokens[first].end;
  if (!passage.tokens[first].isWordLike()) return {first, first + 1, from, to, kNoEntry};
  uint32_t entry = entryAt(passage, first);
  const bool isHyphenated =
      passage.isPart[first] && unitAt(passage.text, from - 1) != u'/' && unitAt(passage.text, to) != u'/';
  const bool isRead = !isHyphenated || standsByHyphen(passage.key(first), entry);
  Place longest{first, first + 1, from, to, isRead ? entry : kNoEntry};
  for (uint32_t last = first + 1; table_.has(entry, EntryFlag::Opens) && last < passage.size(); ++last) {
    entry = table_.texts.find(passage.key(first, last + 1));
    if (isListed(entry)) longest = {first, last + 1, from, passage.tokens[last].end, entry};
  }
  return longest;
}

Span<const Place> Places::of(const Passage& passage) {
  places_.clear();
  for (const WordId id : passage.ids) LONGHAND_PREFETCH(&entries_[id]);
  for (uint32_t first = 0; first < passage.size();) {
    const Place whole = longestAt(passage, first);
    if (!table_.hasForms() || isListed(whole.entry) || !cut(passage, first)) append(places_, whole);
    first = whole.end;
  }
  if (table_.hasForms() && passage.size() > 0 && passage.tokens[0].letterCase == LetterCase::Title)
    addDots(passage);
  return places_;
}

// Where two or more, and most, of a line's forms have a dot, one that ends no sentence belongs to its form:
// "Cust. adv. of fee."
void Places::addDots(const Passage& passage) {
  const std::vector<Token>& tokens = passage.tokens;
  const auto isShortForm = [&](const Place& place) {
    return table_.isForm(place.entry) && !isOrdinary(passage.folded(place.from, place.to));
  };
  const auto isDotted = [&](const Place& place) {
    return unitAt(passage.text, place.to) == u'.' && place.end < tokens.size() &&
           tokens[place.end].end == place.to + 1 && isShortForm(place);
  };
  const auto dotted = std::count_if(places_.begin(), places_.end(), isDotted);
  if (dotted < 2 || 2 * dotted <= std::count_if(places_.begin(), places_.end(), isShortForm)) return;
  size_t kept = 0;
  uint32_t dot = UINT32_MAX;
  for (Place place : places_) {
    if (place.first == dot) continue;
    if (isDotted(place) && place.end + 1 < tokens.size()) {
      const Token& next = tokens[place.end + 1];
      if (!(next.isWordLike() && next.letterCase == LetterCase::Title) && next.type != TokenClass::Stop) {
        dot = place.end++;
        ++place.to;
      }
    }
    places_[kept++] = place;
  }
  places_.resize(kept);
}

bool Places::isOrdinary(Text word) const {
  return lexicon_.fact(lexicon_.find(word), Fact::Listing) == Listing::Word;
}

// Whether an entry holds for a word beside a hyphen, where "sub" and "re" are prefixes.
bool Places::standsByHyphen(Text word, uint32_t entry) const {
  if (!table_.isForm(entry)) return true;
  return word.size() >= kShortestPiece && !isOrdinary(word);
}

// Adds the pieces of a token, if any of them is a form.
bool Places::cut(const Passage& passage, uint32_t index) {
  const Token& token = passage.tokens[index];
  const bool isSigned = token.type == TokenClass::Code && unitAt(passage.text, token.end) == u'#';
  if (token.isWordLike() ? !passage.traits[index].isUnlisted : token.type != TokenClass::Hashtag && !isSigned)
    return false;
  // The sign of "acct#" is a token too, or opens one.
  if (!places_.empty() && places_.back().to > token.start) return false;
  index_ = index;
  start_ = token.start;
  key_ = passage.folded(token.start, token.end + isSigned);
  const size_t before = places_.size();
  if (token.type != TokenClass::Compound) {
    addWord(0, key_.size());
  } else if (!addNumbered(0, key_.size()) && key_.find_first_of(kCodeJoiners) == Text::npos) {
    addJoined(token.letterCase != LetterCase::Upper && key_.find(u'/') != key_.rfind(u'/'));
  }
  const auto isForm = [&](const Place& place) { return table_.isForm(place.entry); };
  if (std::any_of(places_.begin() + before, places_.end(), isForm)) return true;
  places_.resize(before);
  return false;
}

void Places::add(size_t from, size_t to, uint32_t entry) {
  places_.push_back(
      {index_, index_ + 1, start_ + static_cast<uint32_t>(from), start_ + static_cast<uint32_t>(to), entry});
}

// A word that may have a number against it, or be a form's possessive.
void Places::addWord(size_t from, size_t to) {
  const uint32_t entry = find(from, to);
  const bool mayOwn = to - from >= kShortestPiece + 2 && key_.substr(to - 2, 2) == u"'s";
  const uint32_t owner = mayOwn ? find(from, to - 2) : kNoEntry;
  if (isListed(entry)) {
    add(from, to, entry);
  } else if (table_.isForm(owner)) {
    add(from, to - 2, owner);
  } else if (!addNumbered(from, to)) {
    add(from, to, entry);
  }
}

// "2wks" and "pos2".
bool Places::addNumbered(size_t from, size_t to) {
  size_t after = from, before = to;
  while (after < to && isDigit(key_[after])) ++after;
  while (before > after && isDigit(key_[before - 1])) --before;
  if (after == from ? before == to || to - before > kLongestIndex : before < to) return false;
  numbered_.assign(key_.substr(after, before - after));
  numbered_.insert(after > from ? 0 : numbered_.size(), kNumberMark);
  const uint32_t entry = table_.texts.find(numbered_);
  if (!table_.isForm(entry)) return false;
  if (after > from) add(from, after, kNoEntry);
  add(after, before, entry);
  if (before < to) add(before, to, kNoEntry);
  return true;
}

// The parts between hyphens. With a digit among them, they are a code: "INV-2041".
void Places::addJoined(bool mayBePath) {
  if (key_.find(u'-') != Text::npos && std::any_of(key_.begin(), key_.end(), isDigit)) return;
  for (size_t from = 0, to = 0; from < key_.size(); from = to + 1) {
    to = std::min(key_.find(u'-', from), key_.size());
    const uint32_t entry = find(from, to);
    if (isListed(entry)) {
      add(from, to, standsByHyphen(key_.substr(from, to - from), entry) ? entry : kNoEntry);
    } else {
      addList(from, to, mayBePath);
    }
  }
}

// Words joined by slashes or ampersands. A lone letter makes one form of the whole, but for one such as "w/".
void Places::addList(size_t start, size_t end, bool mayBePath) {
  const uint32_t sign = end - start > 3 && key_[start + 1] == u'/' ? find(start, start + 2) : kNoEntry;
  if (table_.isForm(sign)) {
    add(start, start + 2, sign);
    return addWord(start + 2, end);
  }
  const size_t before = places_.size();
  for (size_t from = start, to = start; from < end; from = to + 1) {
    to = std::min(key_.find_first_of(u"/&", from), end);
    const bool precedesAnd = to < end && key_[to] == u'&';
    const size_t shortest = precedesAnd || (from > start && key_[from - 1] == u'&') ? kShortestPiece : 2;
    if (to - from < shortest || (mayBePath && table_.has(find(from, to), EntryFlag::Own))) {
      places_.resize(before);
      return add(start, end, kNoEntry);
    }
    addWord(from, to);
    if (precedesAnd) add(to, to + 1, find(to, to + 1));
  }
}

}  // namespace longhand::layer
