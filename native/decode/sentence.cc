#include "decode/sentence.h"

namespace longhand {

constexpr uint32_t kLookBack = 4;

void appendWords(const Lexicon& lexicon, WordId id, std::vector<WordId>& words) {
  Text rest = lexicon.word(id);
  size_t space = rest.find(u' ');
  if (space == Text::npos) return words.push_back(id);
  for (; space != Text::npos; space = rest.find(u' ')) {
    words.push_back(lexicon.find(rest.substr(0, space)));
    rest.remove_prefix(space + 1);
  }
  words.push_back(lexicon.find(rest));
}

Sentence::Sentence(const Lexicon& lexicon, const Alphabet& alphabet, uint32_t tokenizer)
    : lexicon_(lexicon), tokenizer_(alphabet, tokenizer) {}

void Sentence::start(Text input) {
  text = input;
  tokenizer_.start(input);
}

bool Sentence::readPassage() {
  if (!tokenizer_.nextPassage()) return false;
  ids.clear();
  context.clear();
  contextStart.clear();
  words = unlisted = shorthand = informality = capitals = 0;
  for (const Token& token : tokens()) ids.push_back(lexicon_.find(tokenizer_.key(token)));
  for (size_t index = 0; index < ids.size(); ++index) {
    const WordId id = ids[index];
    const WordId usual = usualTarget(lexicon_, id);
    contextStart.push_back(static_cast<uint32_t>(context.size()));
    if (usual == kUnknown) {
      context.push_back(id);
    } else {
      appendWords(lexicon_, usual, context);
    }
    if (!tokens()[index].isWordLike()) continue;
    ++words;
    unlisted += lexicon_.fact(id, fact::Listing) == 0;
    shorthand += usual != kUnknown;
    capitals += tokens()[index].letterCase != LetterCase::Lower;
    informality += lexicon_.fact(id, fact::Informality);
  }
  contextStart.push_back(static_cast<uint32_t>(context.size()));
  context.push_back(kSentenceEnd);
  return true;
}

bool Sentence::opensSentence(uint32_t index) const {
  for (uint32_t back = 1; back <= index && back <= kLookBack; ++back) {
    const TokenClass type = tokens()[index - back].type;
    if (type == TokenClass::Stop || type == TokenClass::Handle) return true;
    if (tokens()[index - back].isWordLike()) return false;
  }
  return true;
}

}  // namespace longhand
