#pragma once

#include <optional>

#include "channel/channel.h"
#include "channel/word-trie.h"
#include "lm/language-model.h"
#include "model/lexicon.h"
#include "rank/scorer.h"

namespace longhand {

// All but the lexicon and the scorer may be empty.
struct PackedTables {
  Span<const uint8_t> lexicon, scorer, lm, channel, trie;
  uint32_t tokenizer;
};

// What decoding reads of a model. Threads share one.
struct Tables {
  explicit Tables(const PackedTables& packed)
      : lexicon(packed.lexicon), scorer(packed.scorer), tokenizer(packed.tokenizer) {
    if (!packed.lm.empty()) lm.emplace(packed.lm);
    if (packed.trie.empty()) return;
    channel.emplace(packed.channel);
    trie.emplace(packed.trie);
  }

  Lexicon lexicon;
  Scorer scorer;
  uint32_t tokenizer;
  std::optional<LanguageModel> lm;
  std::optional<Channel> channel;
  std::optional<WordTrie> trie;
};

}  // namespace longhand
