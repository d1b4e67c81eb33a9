#include <memory>

#include "binding/napi/module.h"
#include "binding/napi/values.h"
#include "embeddings/cbow.h"
#include "embeddings/neighbours.h"
#include "embeddings/ranking.h"
#include "parallel.h"

namespace longhand::binding {
namespace {

using namespace embeddings;

const Kernels& chosenKernels() { return kernelsFor(simd::chosenLevel()); }

TrainerSetup toSetup(Napi::Value value) {
  const Napi::Object setup = toObject(value, "setup");
  return {toSpan<const float>(setup.Get("initial"), "initial"),
          toSpan<const float>(setup.Get("keepRates"), "keepRates"),
          toSpan<const WordId>(setup.Get("commonWords"), "commonWords"),
          toInteger<size_t>(setup.Get("dim"), "dim", 1, kMaxDim),
          toInteger<size_t>(setup.Get("window"), "window", 1, kMaxWindow),
          toInteger<unsigned>(setup.Get("threads"), "threads", 1, kMaxThreads)};
}

Napi::Value toJsTrainer(Napi::Env env, std::unique_ptr<Trainer> trainer) {
  const auto held = std::make_shared<std::unique_ptr<Trainer>>(std::move(trainer));
  const auto open = [held]() -> Trainer& {
    if (!*held) throw Error("CLOSED", "the trainer is closed");
    return **held;
  };
  Napi::Object object = Napi::Object::New(env);
  define(object, "train", [open](const Napi::CallbackInfo& info) {
    open().train(toSpan<const WordId>(info[0], "tokens"), toInteger<uint32_t>(info[1], "seed", 0, UINT32_MAX),
                 toNumber(info[2], "firstRate", 0, 1), toNumber(info[3], "lastRate", 0, 1));
    return info.Env().Undefined();
  });
  define(object, "copyVectors", [open](const Napi::CallbackInfo& info) {
    open().copyVectors(toSpan<float>(info[0], "into"));
    return info.Env().Undefined();
  });
  define(object, "close", [held](const Napi::CallbackInfo& info) {
    held->reset();
    return info.Env().Undefined();
  });
  return object;
}

const Registration registration([](Napi::Object exports) {
  define(exports, "simdLevel", [](const Napi::CallbackInfo& info) {
    return Napi::String::New(info.Env(), simd::nameOf(simd::chosenLevel()));
  });
  define(exports, "simdLevels", [](const Napi::CallbackInfo& info) {
    Napi::Array names = Napi::Array::New(info.Env());
    for (const simd::Level level : simd::supportedLevels()) names.Set(names.Length(), simd::nameOf(level));
    return names;
  });
  define(exports, "negativeSamplingTrainer", [](const Napi::CallbackInfo& info) {
    return toJsTrainer(info.Env(),
                       negativeSamplingTrainer(chosenKernels(), toSetup(info[0]),
                                               toSpan<const uint32_t>(info[1], "aliasTable"),
                                               toInteger<size_t>(info[2], "negatives", 1, kMaxTargets)));
  });
  define(exports, "hierarchicalSoftmaxTrainer", [](const Napi::CallbackInfo& info) {
    const Napi::Object paths = toObject(info[1], "paths");
    return toJsTrainer(info.Env(),
                       hierarchicalSoftmaxTrainer(chosenKernels(), toSetup(info[0]),
                                                  toSpan<const uint32_t>(paths.Get("offsets"), "offsets"),
                                                  toSpan<const uint32_t>(paths.Get("steps"), "steps")));
  });
  define(exports, "rankingTrainer", [](const Napi::CallbackInfo& info) {
    const Napi::Object layers = toObject(info[2], "layers");
    return toJsTrainer(info.Env(), rankingTrainer(chosenKernels(), toSetup(info[0]),
                                                  toSpan<const uint32_t>(info[1], "aliasTable"),
                                                  toSpan<const float>(layers.Get("weights"), "weights"),
                                                  toSpan<const float>(layers.Get("units"), "units")));
  });
  define(exports, "findNeighbours", [](const Napi::CallbackInfo& info) {
    const Napi::Object search = toObject(info[0], "search");
    findNeighbours(chosenKernels(),
                   {toSpan<const float>(search.Get("data"), "data"),
                    toInteger<size_t>(search.Get("dim"), "dim", 1, kMaxDim),
                    toSpan<const WordId>(search.Get("queries"), "queries"),
                    toSpan<const WordId>(search.Get("targets"), "targets"),
                    toInteger<size_t>(search.Get("k"), "k", 1, kMaxVocabulary),
                    toInteger<unsigned>(search.Get("threads"), "threads", 1, kMaxThreads)},
                   toSpan<WordId>(info[1], "ids"), toSpan<float>(info[2], "cosines"));
    return info.Env().Undefined();
  });
});

}  // namespace
}  // namespace longhand::binding
