#include <cmath>
#include <vector>

#include "binding/napi/arrays.h"
#include "binding/napi/module.h"
#include "binding/napi/values.h"
#include "lm/language-model.h"
#include "lm/ngram-counts.h"
#include "lm/smoothing.h"
#include "parallel.h"

namespace longhand::binding {
namespace {

// Counts each partition, and returns what `use` makes of the counts.
template <typename Use>
auto mapPartitions(Napi::Value value, unsigned order, Napi::Value threads, Use use) {
  const auto partitions =
      fromArray(value, "partitions", [](Napi::Value rows) { return toSpan<const WordId>(rows, "rows"); });
  std::vector<decltype(use({}))> results(partitions.size());
  parallelFor(partitions.size(), toInteger(threads, "threads", 1u, kMaxThreads),
              [&](size_t task, unsigned) { results[task] = use(countRows(partitions[task], order)); });
  return results;
}

Smoothing toSmoothing(Napi::Value value) {
  const auto object = toObject(value, "smoothing");
  const auto discounts = toSpan<const double>(object.Get("discounts"), "discounts");
  if (discounts.size() != 3) reject("three numbers", "discounts");
  const std::array<double, 3> copied{discounts[0], discounts[1], discounts[2]};
  return {object.Get("adjusted").ToBoolean(), toNumber(object.Get("prior"), "prior", 0, INFINITY), copied,
          toNumber(object.Get("minCount"), "minCount", 0, INFINITY)};
}

Napi::Value surveyPartitions(const Napi::CallbackInfo& info) {
  const Napi::Env env = info.Env();
  const auto surveys = mapPartitions(info[0], toInteger(info[1], "order", 2u, kMaxOrder), info[2], survey);
  return toArray(env, surveys, [&](const Survey& found) {
    auto object = Napi::Object::New(env);
    object.Set("tallies",
               toArray(env, found.tallies, [&](const auto& tally) { return toTypedArray(env, tally); }));
    object.Set("continuations", toTypedArray(env, found.continuations));
    return object;
  });
}

Napi::Value smoothPartitions(const Napi::CallbackInfo& info) {
  const Napi::Env env = info.Env();
  const auto smoothings = fromArray(info[1], "smoothings", toSmoothing);
  const auto unigrams = toSpan<const double>(info[2], "unigrams");
  const auto smoothed = mapPartitions(
      info[0], static_cast<unsigned>(smoothings.size() + 1), info[3],
      [&](const std::vector<CountedLevel>& levels) { return smooth(levels, smoothings, unigrams); });
  return toArray(env, smoothed, [&](const std::vector<SmoothedLevel>& shares) {
    return toArray(env, shares, [&](const SmoothedLevel& share) {
      auto object = Napi::Object::New(env);
      object.Set("contexts", toTypedArray(env, share.contexts));
      object.Set("backoffs", toTypedArray(env, share.backoffs));
      object.Set("starts", toTypedArray(env, share.starts));
      object.Set("words", toTypedArray(env, share.words));
      object.Set("probabilities", toTypedArray(env, share.probabilities));
      return object;
    });
  });
}

Napi::Value scoreTokens(const Napi::CallbackInfo& info) {
  const LanguageModel model(toSpan<const uint8_t>(info[0], "model"));
  const auto block = toSpan<const WordId>(info[1], "block");
  auto costs = newTypedArray<int32_t>(info.Env(), block.size());
  model.score(block, {costs.Data(), block.size()});
  return costs;
}

const Registration registration([](Napi::Object exports) {
  define(exports, "surveyPartitions", surveyPartitions);
  define(exports, "smoothPartitions", smoothPartitions);
  define(exports, "scoreTokens", scoreTokens);
});

}  // namespace
}  // namespace longhand::binding
