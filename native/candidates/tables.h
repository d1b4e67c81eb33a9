#pragma once

#include <optional>

#include "channel/channel.h"
#include "channel/drops.h"
#include "channel/word-trie.h"
#include "lm/language-model.h"
#include "lm/network/context-network.h"
#include "lm/spelling-model.h"
#include "model/lexicon.h"
#include "model/settings.h"

namespace longhand {

struct PackedTables {
  // Indexed by Table. All but the lexicon and the settings may be empty.
  std::array<Span<const uint8_t>, kTableNames.size()> sections;
  // Empty if nothing is laid over the model.
  Span<const uint8_t> layer;
};

template <typename T>
std::optional<T> openUnlessEmpty(Span<const uint8_t> bytes) {
  return bytes.empty() ? std::nullopt : std::optional<T>(std::in_place, bytes);
}

// All that is read before the ranker. Threads share one.
struct Tables {
  explicit Tables(const PackedTables& packed)
      : trie(openUnlessEmpty<WordTrie>(packed.sections[Table::Trie])),
        drops(openUnlessEmpty<Drops>(packed.sections[Table::Drops])),
        lexicon(packed.sections[Table::Lexicon]),
        settings(packed.sections[Table::Settings]),
        lm(openUnlessEmpty<LanguageModel>(packed.sections[Table::Lm])),
        spelling(openUnlessEmpty<SpellingModel>(packed.sections[Table::Spelling])),
        network(openUnlessEmpty<network::NetworkWeights>(packed.sections[Table::Network])) {
    if (trie) channel.emplace(packed.sections[Table::Channel]);
  }

  std::optional<WordTrie> trie;
  std::optional<Drops> drops;
  Lexicon lexicon;
  Settings settings;
  std::optional<LanguageModel> lm;
  std::optional<SpellingModel> spelling;
  std::optional<network::NetworkWeights> network;
  std::optional<Channel> channel;
};

}  // namespace longhand
