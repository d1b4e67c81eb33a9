#include <vector>

#include "binding/napi/module.h"
#include "binding/napi/values.h"
#include "lm/network/context-network.h"
#include "lm/network/trainer.h"
#include "parallel.h"

namespace longhand::binding {
namespace {

using namespace network;

TrainedWeights toWeights(Napi::Value value, const char* name) {
  const Napi::Object weights = toObject(value, name);
  return {toSpan<float>(weights.Get("table"), "table"), toSpan<float>(weights.Get("hidden"), "hidden"),
          toSpan<float>(weights.Get("output"), "output")};
}

Round toRound(Napi::Value value) {
  const Napi::Object round = toObject(value, "round");
  const std::optional<Shape> shape = Shape::from(toSpan<const uint32_t>(round.Get("shape"), "shape"));
  if (!shape) reject("sizes in range", "shape");
  return {*shape,
          toWeights(round.Get("weights"), "weights"),
          toWeights(round.Get("squares"), "squares"),
          toSpan<const uint16_t>(round.Get("examples"), "examples"),
          toInteger<size_t>(round.Get("batchSize"), "batchSize", 1, kMaxBatchSize),
          toSpan<const float>(round.Get("schedule"), "schedule"),
          toInteger<unsigned>(round.Get("threads"), "threads", 1, kMaxThreads)};
}

const Registration registration([](Napi::Object exports) {
  define(exports, "trainNetworkRound", [](const Napi::CallbackInfo& info) {
    trainRound(kernelsFor(simd::chosenLevel()), toRound(info[0]));
    return info.Env().Undefined();
  });
  define(exports, "networkLifts", [](const Napi::CallbackInfo& info) {
    const NetworkWeights weights(toSpan<const uint8_t>(info[0], "bytes"));
    const auto words = toSpan<const WordId>(info[1], "words");
    const auto gaps = toSpan<const uint32_t>(info[2], "gaps");
    const auto candidates = toSpan<const WordId>(info[3], "candidates");
    ContextNetwork reader(weights);
    std::vector<Cost> lifts;
    for (size_t gap = 0; gap + 1 < gaps.size(); gap += 2) {
      reader.read(words, gaps[gap], gaps[gap + 1]);
      for (const WordId word : candidates) lifts.push_back(reader.lift(word));
    }
    return toTypedArray(info.Env(), lifts);
  });
});

}  // namespace
}  // namespace longhand::binding
