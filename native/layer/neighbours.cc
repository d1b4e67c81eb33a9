#include "layer/neighbours.h"

namespace longhand::layer {

static Text keyOfClass(TokenClass type) { return kClassKeys[Token{0, 0, type, {}}.classKeyIndex()]; }

// In phrasing, all codes are one word, and so are all numbers but the one that takes a singular.
static Text contextKey(Text word) {
  if (word == kOne || std::none_of(word.begin(), word.end(), isDigit)) return word;
  return keyOfClass(isDigit(word[0]) ? TokenClass::Number : TokenClass::Code);
}

Word Neighbours::ofEntry(uint32_t entry) const {
  return {static_cast<WordId>(table_.field(entry, EntryField::Id)), entry,
          static_cast<uint32_t>(table_.field(entry, EntryField::Ending))};
}

std::pair<Word, Word> Neighbours::endsOf(const Option& option) {
  const Text text = targetText(lexicon_, *option.reading, option.form->text, target_);
  return {ofText(contextKey(text.substr(0, text.find(u' ')))), ofText(text.substr(text.rfind(u' ') + 1))};
}

Word Neighbours::written(const Passage& passage, const Place& place) {
  const Token& token = passage.tokens[place.first];
  const bool isClass = !token.isWordLike() && place.from == token.start && place.to == token.end;
  Text word = passage.folded(place.from, place.to);
  if (word.size() > 1 && word.back() == u'.' && !isClass) word.remove_suffix(1);
  if (!isClass || word == kOne) return ofText(contextKey(word));
  // A sign between spaces, such as "//" or ">", parts a note's clauses as a comma does.
  const bool isPause = token.type == TokenClass::Symbol && unitAt(passage.text, place.from - 1) == u' ' &&
                       unitAt(passage.text, place.to) == u' ';
  return ofText(keyOfClass(isPause ? TokenClass::Pause : token.type));
}

std::pair<Word, Word> Neighbours::likely(const Passage& passage, const Place& place, Span<Option> options) {
  for (const Option& option : options) {
    if (option.live && option.end == place.end && option.margin > 0) return endsOf(option);
  }
  const Word word = written(passage, place);
  return {word, word};
}

Word Neighbours::ofText(Text word) {
  uint32_t ending = kNoEntry;
  if (word.size() >= kShortestInflected && word[0] != u'<')
    ending = table_.texts.find(ending_.assign(kEndingMark).append(word.substr(word.size() - kEndingLetters)));
  return {lexicon_.find(word), table_.texts.find(word), ending};
}

}  // namespace longhand::layer
