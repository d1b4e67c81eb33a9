#include "text/tokenizer.h"

#include <algorithm>

#include "append.h"
#include "text/emphasis.h"
#include "text/quotes.h"
#include "text/templates.h"

// src/text/tokenizer.ts gives the reason for each rule.
namespace longhand {
namespace {

constexpr Text kApostrophes = u"'\u2019";
constexpr Text kJoiners = u"-/._\\=+*&@:~^|\u2010\u2011";
constexpr Text kCodeBefore = u"$\u00a3\u20ac\u00a5\u00b0%\\/_=<&:;*~^{";
constexpr Text kCodeAfter = u"$\u00a3\u20ac\u00a5\u00b0%\\/_=+#*@([{";
constexpr Text kAfterSlash = u",!?)@#$\u00a3\u20ac";
constexpr int64_t kLongestEnding = 2;
constexpr Text kSigns = u"&@#+";
constexpr Text kStops = u".!?\u2026";
constexpr Text kPauses = u",;:-\u2013\u2014";
constexpr int64_t kLongestFlag = 3;
constexpr size_t kPassageTokens = 1024;

}  // namespace

inline bool Tokenizer::isVerbatim(Index end) const {
  return !hasMarkup_ || plain_.ends[end - 1] - plain_.starts[at_] == end - at_;
}

inline bool Tokenizer::isJoiningDash(Index index) const {
  return has(index, u"\u2013") && isLetter(kindBefore(index)) && isLetter(kindAt(index + 1));
}

inline bool Tokenizer::startsElision(Index index) const {
  return has(index, kApostrophes) && isGap(index - 1) && isLetter(kindAt(index + 1)) &&
         !isClosed(*this, index);
}

inline bool Tokenizer::isSlippedApostrophe(Index index) const {
  if (!has(index, u";") || !isLetter(kindBefore(index))) return false;
  Index end = index + 1;
  while (end <= index + kLongestEnding && isLetter(kindAt(end))) ++end;
  return !startsWord(end) && !has(end, u";");
}

inline bool Tokenizer::endsSign(Index index) const {
  return has(index, kAfterSlash) || (has(index, u".") && isGap(index + 1));
}

inline bool Tokenizer::startsTag(Index index) const { return has(index, u"@#") && startsWord(index + 1); }

inline bool Tokenizer::isDigitComma(Index index) const {
  return has(index, u",") && kindAt(index - 1) == CharKind::Digit && kindAt(index + 1) == CharKind::Digit;
}

inline void Tokenizer::push(Index end, TokenClass type, LetterCase letterCase) {
  covered_ = hasMarkup_ ? plain_.ends[end - 1] : static_cast<uint32_t>(end);
  append(tokens_, {hasMarkup_ ? plain_.starts[at_] : static_cast<uint32_t>(at_), covered_, type, letterCase});
  at_ = end;
}

inline bool Tokenizer::isFull(size_t enough) const {
  return tokens_.size() >= enough &&
         (tokens_.size() / 2 >= enough || tokens_.back().type == TokenClass::Stop);
}

const std::vector<Token>& Tokenizer::tokenize(Text text) {
  start(text);
  scan(SIZE_MAX);
  return tokens_;
}

bool Tokenizer::nextPassage() {
  scan(kPassageTokens);
  return !tokens_.empty();
}

void Tokenizer::start(Text text) {
  source_ = text;
  folded_.resize(text.size() + kKeyPadding);
  std::transform(text.begin(), text.end(), folded_.begin(),
                 [this](char16_t unit) { return alphabet_.fold(unit); });
  hasMarkup_ = plain_.read(text);
  view(hasMarkup_ ? Text(plain_.text) : text);
  pieces_ = Pieces();
  codeEnd_ = -1;
  covered_ = 0;
  at_ = 0;
  inQuote_ = false;
}

void Tokenizer::scan(size_t enough) {
  tokens_.clear();
  while (!isFull(enough)) {
    if (hasMarkup_ && covered_ < plain_.starts[at_]) {
      markup(plain_.starts[at_]);
    } else if (!inside(at_)) {
      break;
    } else if (kindAt(at_) == CharKind::Space) {
      ++at_;
    } else if (startsWord(at_) || startsElision(at_)) {
      word(at_);
    } else if (kindAt(at_) == CharKind::LineBreak) {
      lineBreak();
      if (enough != SIZE_MAX) break;
    } else if (startsTag(at_)) {
      word(at_ + 1);
    } else if (has(at_, u"`")) {
      backticks();
    } else if (opensTemplate(*this, at_)) {
      templateCode();
    } else {
      symbols();
    }
  }
}

void Tokenizer::markup(uint32_t limit) {
  const uint32_t start = covered_;
  while (covered_ < limit && alphabet_.kindOf(source_[covered_]) != CharKind::Space) ++covered_;
  if (covered_ == start) {
    ++covered_;
  } else {
    tokens_.push_back({start, covered_, TokenClass::Symbol, LetterCase::Lower});
  }
}

void Tokenizer::lineBreak() {
  Index end = at_;
  while (kindAt(end) == CharKind::LineBreak) ++end;
  inQuote_ = false;
  pieces_ = Pieces(end);
  push(end, TokenClass::Stop);
}

void Tokenizer::templateCode() {
  codeEnd_ = templateEnd(*this, at_);
  push(codeEnd_, TokenClass::Code);
}

void Tokenizer::backticks() {
  const Index opened = skip(at_, u"`");
  const Text closer = opened - at_ >= 3 ? u"```" : u"`";
  Index end = opened;
  while (inside(end) && kindAt(end) != CharKind::LineBreak && !startsWith(end, closer)) ++end;
  if (has(end, u"`")) return push(skip(end, u"`"), TokenClass::Code);
  if (closer.size() > 1 && !isGap(opened)) return push(end, TokenClass::Code);
  push(opened, TokenClass::Symbol);
}

void Tokenizer::symbols() {
  Index end = at_;
  TokenClass type = TokenClass::Symbol;
  do {
    if (has(end, kStops)) {
      type = TokenClass::Stop;
    } else if (type == TokenClass::Symbol && has(end, kPauses)) {
      type = TokenClass::Pause;
    } else if (has(end, kQuotes)) {
      inQuote_ = startsWord(end + 1) || (isGap(end - 1) && !isGap(end + 1));
    }
    end = after(end);
  } while (!isGap(end) && !startsWord(end) && !startsTag(end) && !has(end, u"`") &&
           !opensTemplate(*this, end));
  const bool alone = end == at_ + 1 && isGap(at_ - 1) && isGap(end);
  push(end, alone && has(at_, kSigns) && isVerbatim(end) ? TokenClass::Word : type);
}

void Tokenizer::word(Index first) {
  Index end = skipSmallAscii(first);
  uint32_t letters = static_cast<uint32_t>(end - first), capitals = 0;
  bool joined = false, dotted = false, slashed = false, addressed = false, marked = false;
  for (;; end = after(end)) {
    const CharKind kind = kindAt(end);
    if (kind >= CharKind::Letter) {
      letters += kind <= CharKind::Capital;
      capitals += kind == CharKind::Capital;
    } else if (isGap(end) || !startsWord(end + 1)) {
      break;
    } else if (has(end, kJoiners) || isDigitComma(end) || isJoiningDash(end)) {
      joined = true;
      dotted |= has(end, u".");
      slashed |= has(end, u"/\\");
      addressed |= has(end, u"@");
      marked |= has(end, kEmphasisMarks);
    } else if (!has(end, kApostrophes) && !isSlippedApostrophe(end)) {
      break;
    }
  }
  // Most words lie between two others, where none of the rules below applies.
  if (!joined && letters > 0 && isGap(end) && kindAt(first - 1) == CharKind::Space && startsWord(first - 2) &&
      end - first <= kMaxWordLength && isVerbatim(end)) {
    return push(end, TokenClass::Word, caseOf(letters, capitals));
  }
  const bool located = dotted && letters > 0 && (slashed || (has(end, u"/?#") && !isGap(end + 1)));
  if (located || (!isGap(end) && startsWith(end, u"://"))) {
    while (!isGap(end)) end = opensTemplate(*this, end) ? templateEnd(*this, end) : end + 1;
    return push(end, TokenClass::Link);
  }
  if (first > at_) return push(end, has(at_, u"@") ? TokenClass::Handle : TokenClass::Hashtag);
  if (letters == 0 && end > first + 1) return push(end, TokenClass::Number);
  if (dotted && addressed) return push(end, TokenClass::Link);
  if (marked || at_ == codeEnd_ || (!isGap(end) && opensTemplate(*this, end)) ||
      pieces_.isPiece(*this, at_, end))
    return push(end, TokenClass::Code);
  finishWord(end, joined, caseOf(letters, capitals));
}

void Tokenizer::finishWord(Index stem, bool joined, LetterCase letterCase) {
  const bool touched = !isGap(stem);
  const bool slash =
      touched && has(stem, u"/") && (isGap(stem + 1) || (stem == at_ + 1 && endsSign(stem + 1)));
  const bool elided = touched && has(stem, kApostrophes) && !inQuote_ && kindAt(stem + 1) != CharKind::Extend;
  const Index end = slash || elided ? stem + 1 : stem;
  if (end - at_ > kMaxWordLength || (touched && !slash && has(end, kCodeAfter)) || followsCode(end) ||
      !isVerbatim(end)) {
    return push(end, TokenClass::Code);
  }
  push(end, joined || slash ? TokenClass::Compound : TokenClass::Word, letterCase);
}

bool Tokenizer::followsCode(Index end) const {
  const Index before = at_ - 1;
  if (isGap(before)) return false;
  if (has(before, u"-")) return end - at_ <= kLongestFlag || has(before - 1, u"-");
  if (has(before, u".")) return isGap(before - 1) || has(before - 1, u"/\\*(");
  if (has(before, u"([")) return startsWord(before - 1);
  if (!has(before, kQuotes)) return has(before, kCodeBefore);
  const bool isLone = end == at_ + 1 && has(end, kQuotes);
  return isLone || !mayOpenQuote(*this, before) || !isClosed(*this, before);
}

inline LetterCase Tokenizer::caseOf(uint32_t letters, uint32_t capitals) const {
  if (capitals == 0) return LetterCase::Lower;
  if (capitals == 1 && kindAt(skip(at_, kApostrophes)) == CharKind::Capital) return LetterCase::Title;
  return capitals == letters ? LetterCase::Upper : LetterCase::Mixed;
}

}  // namespace longhand
