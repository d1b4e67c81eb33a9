#include "candidates/passage.h"

namespace longhand {

Passage::Passage(const Tables& tables, const Alphabet& alphabet)
    : tables_(tables),
      alphabet_(alphabet),
      tokenizer_(alphabet),
      partTokenizer_(alphabet),
      words_(tables.lexicon) {}

void Passage::start(Text input) {
  text = input;
  tokenizer_.start(input);
}

inline void Passage::add(const Token& token, Entry entry, bool part) {
  tokens.push_back(token);
  ids.push_back(entry.id);
  traits.push_back(entry.traits);
  isPart.push_back(part);
}

bool Passage::next() {
  if (!tokenizer_.nextPassage()) return false;
  tokens.clear();
  ids.clear();
  traits.clear();
  isPart.clear();
  const Entry* entries = words_.findAll(tokenizer_).begin();
  for (const Token& token : tokenizer_.tokens()) {
    const Entry entry = *entries++;
    if (token.type == TokenClass::Stop && alphabet_.kindOf(text[token.start]) == CharKind::LineBreak)
      continue;
    const bool isCompound = token.type == TokenClass::Compound;
    const bool isSigned = isCompound && cutAtSign(token, entry.id);
    if (isSigned || (isCompound && isOpaque(entry.id) && findParts(token))) {
      for (const Token& part : parts_)
        add(part, entryOf(tables_.lexicon, tables_.lexicon.find(tokenizer_.key(part))), !isSigned);
    } else {
      add(token, entry, false);
    }
  }
  return true;
}

static bool hasArcs(const Lexicon& lexicon, WordId id) {
  return lexicon.firstArc(id) < lexicon.firstArc(id + 1);
}

// Finds the two words of "w/friends", if the model has readings of "w/" and none of the whole.
bool Passage::cutAtSign(const Token& compound, WordId id) {
  const Lexicon& lexicon = tables_.lexicon;
  const Text key = tokenizer_.key(compound);
  if (key.size() < kShortestSigned || key[1] != u'/' ||
      tables_.settings.values[Setting::ReadsParts] == Parts::None)
    return false;
  const bool isKnown =
      lexicon.fact(id, Fact::Listing) != Listing::None || lexicon.fact(id, Fact::Flags) & WordFlag::Spared;
  if (isKnown || hasArcs(lexicon, id) || !hasArcs(lexicon, lexicon.find(key.substr(0, 2)))) return false;
  const uint32_t cut = compound.start + 2;
  const Token sign = partTokenizer_.tokenize(text.substr(compound.start, 2))[0];
  const std::vector<Token>& rest = partTokenizer_.tokenize(text.substr(cut, compound.end - cut));
  if (rest.size() != 1 || rest[0].type != TokenClass::Word) return false;
  parts_ = {{compound.start, cut, sign.type, sign.letterCase},
            {cut, compound.end, TokenClass::Word, rest[0].letterCase}};
  return true;
}

// A lone letter makes one abbreviation of the whole ("c/out"), and small letters with a second slash a path.
static bool isList(Text key, bool isUpper) {
  if (!isUpper && key.find(u'/') != key.rfind(u'/')) return false;
  const int size = static_cast<int>(key.size());
  const auto isJoiner = [&](int at) { return kListJoiners.find(key[at]) != Text::npos; };
  const auto isEdge = [&](int at) {
    return at < 0 || at >= size || kHyphens.find(key[at]) != Text::npos || isJoiner(at);
  };
  for (int at = 0; at < size; ++at) {
    if (isJoiner(at) && (isEdge(at - 2) || (at + 1 < size ? isEdge(at + 2) : at == 2))) return false;
  }
  return true;
}

// Finds the words between a compound's joiners, unless it has a digit or a joiner that the model does not cut
// at.
bool Passage::findParts(const Token& compound) {
  parts_.clear();
  const bool cutsList = tables_.settings.values[Setting::ReadsParts] == Parts::Joined &&
                        isList(tokenizer_.key(compound), compound.letterCase == LetterCase::Upper);
  for (uint32_t from = compound.start, at = from; at <= compound.end && from < compound.end; ++at) {
    if (at < compound.end && kHyphens.find(text[at]) == Text::npos &&
        !(cutsList && kListJoiners.find(text[at]) != Text::npos)) {
      if (isDigit(text[at])) return false;
      continue;
    }
    const std::vector<Token>& inside = partTokenizer_.tokenize(text.substr(from, at - from));
    if (inside.size() != 1 || inside[0].type != TokenClass::Word) return false;
    parts_.push_back({from, at, TokenClass::Word, inside[0].letterCase});
    from = at + 1;
  }
  return true;
}

// Whether the model knows nothing of a compound as a whole.
bool Passage::isOpaque(WordId id) const {
  const Lexicon& lexicon = tables_.lexicon;
  if (tables_.settings.values[Setting::ReadsParts] == Parts::None) return false;
  return id == kUnknown || !(hasArcs(lexicon, id) || (tables_.lm && tables_.lm->knows(id)) ||
                             lexicon.fact(id, Fact::Listing) != Listing::None);
}

}  // namespace longhand
