#pragma once

#include <vector>

#include "candidates/reading.h"
#include "candidates/sentence.h"

namespace longhand::format1 {

// A passage as format 1 reads it: all one context, whatever its sentences.
struct Line : Sentence {
  // The two lists are scratch space, which it fills.
  Line(const Passage& passage, const Lexicon& lexicon, std::vector<WordId>& context,
       std::vector<uint32_t>& contextStart)
      : Sentence(passage, 0, passage.size()), context(context), contextStart(contextStart) {
    context.clear();
    contextStart.assign(1, 0);
    for (const WordId id : passage.ids) {
      if (isShorthand(lexicon, id)) {
        appendWords(lexicon, lexicon.target(lexicon.firstArc(id)), context);
      } else {
        context.push_back(id);
      }
      contextStart.push_back(static_cast<uint32_t>(context.size()));
    }
    context.push_back(kSentenceEnd);
  }

  // Whether no word comes before the token in its sentence, or since the handle that it is addressed to.
  bool opensSentence(uint32_t index) const {
    for (uint32_t back = 1; back <= index && back <= kLookBack; ++back) {
      const Token& token = passage.tokens[index - back];
      if (token.type == TokenClass::Stop || token.type == TokenClass::Handle) return true;
      if (token.isWordLike()) return false;
    }
    return true;
  }

  // The text with its usual rewrites made, closed by kSentenceEnd, and where each token starts in that.
  const std::vector<WordId>& context;
  const std::vector<uint32_t>& contextStart;
};

}  // namespace longhand::format1
