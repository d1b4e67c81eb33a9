#include "channel/channel.h"

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "binding/napi/module.h"
#include "binding/napi/values.h"
#include "channel/drop-search.h"
#include "channel/word-search.h"
#include "parallel.h"

namespace longhand::binding {
namespace {

std::vector<std::u16string> toWords(Napi::Value value, const char* name) {
  if (!value.IsArray()) reject("an array of strings", name);
  const auto array = value.As<Napi::Array>();
  std::vector<std::u16string> words;
  for (uint32_t index = 0, count = array.Length(); index < count; ++index) {
    const Napi::HandleScope scope(value.Env());
    words.push_back(toString(array.Get(index), name).Utf16Value());
  }
  return words;
}

// Infinity stands for no limit.
template <typename T>
T toLimit(Napi::Object options, const char* name) {
  const double limit = toNumber(options.Get(name), name, 0, std::numeric_limits<double>::infinity());
  return static_cast<T>(std::min<double>(limit, std::numeric_limits<T>::max()));
}

template <typename Search, typename Table>
Napi::Value searchWords(const Napi::CallbackInfo& info) {
  const auto words = toWords(info[2], "words");
  const auto given = toObject(info[3], "options");
  const SearchOptions options{toLimit<uint32_t>(given, "limit"), toLimit<Cost>(given, "beam"),
                              toLimit<Cost>(given, "maxCost"), toLimit<uint32_t>(given, "budget")};
  const auto threads = toInteger(given.Get("threads"), "threads", 1u, kMaxThreads);
  const Table channel(toSpan<const uint8_t>(info[0], "channel"));
  const WordTrie trie(toSpan<const uint8_t>(info[1], "trie"));

  std::vector<std::optional<Search>> searches(threads);
  std::vector<std::vector<FoundWord>> found(words.size());
  parallelFor(words.size(), threads, [&](size_t word, unsigned thread) {
    if (!searches[thread]) searches[thread].emplace(channel, trie);
    const auto best = searches[thread]->find(words[word], options);
    found[word].assign(best.begin(), best.end());
  });

  std::vector<uint32_t> offsets{0};
  std::vector<uint32_t> ids;
  std::vector<Cost> costs;
  for (const auto& best : found) {
    for (const FoundWord& word : best) {
      ids.push_back(word.id);
      costs.push_back(word.cost);
    }
    offsets.push_back(static_cast<uint32_t>(ids.size()));
  }
  auto results = Napi::Object::New(info.Env());
  results.Set("offsets", toTypedArray(info.Env(), offsets));
  results.Set("ids", toTypedArray(info.Env(), ids));
  results.Set("costs", toTypedArray(info.Env(), costs));
  return results;
}

Napi::Value channelCosts(const Napi::CallbackInfo& info) {
  const auto noisy = toWords(info[1], "noisy");
  const auto canonical = toWords(info[2], "canonical");
  requireArgument(noisy.size() == canonical.size(), "expected a canonical word for each noisy word");
  const Channel channel(toSpan<const uint8_t>(info[0], "channel"));
  std::vector<Cost> costs(noisy.size());
  for (size_t pair = 0; pair < costs.size(); ++pair) costs[pair] = channel.cost(noisy[pair], canonical[pair]);
  return toTypedArray(info.Env(), costs);
}

const Registration registration([](Napi::Object exports) {
  define(exports, "searchWords", searchWords<WordSearch, Channel>);
  define(exports, "searchDropped", searchWords<DropSearch, Drops>);
  define(exports, "channelCosts", channelCosts);
});

}  // namespace
}  // namespace longhand::binding
