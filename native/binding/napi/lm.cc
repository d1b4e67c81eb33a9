#include "binding/napi/arrays.h"
#include "binding/napi/module.h"
#include "binding/napi/values.h"
#include "lm/language-model.h"
#include "lm/runs/sort-records.h"
#include "parallel.h"

namespace longhand::binding {
namespace {

Napi::Value sortRecords(const Napi::CallbackInfo& info) {
  const unsigned width = toInteger(info[2], "width", 2u, kMaxRecordWidth);
  const unsigned keys = toInteger(info[3], "keys", 1u, width - 1);
  const unsigned threads = toInteger(info[4], "threads", 1u, kMaxThreads);
  const size_t length = longhand::sortRecords(toSpan<uint32_t>(info[0], "records"),
                                              toSpan<uint32_t>(info[1], "spare"), width, keys, threads);
  return Napi::Number::New(info.Env(), static_cast<double>(length));
}

Napi::Value scoreTokens(const Napi::CallbackInfo& info) {
  const LanguageModel model(toSpan<const uint8_t>(info[0], "model"));
  const auto block = toSpan<const WordId>(info[1], "block");
  auto costs = newTypedArray<int32_t>(info.Env(), block.size());
  model.score(block, {costs.Data(), block.size()});
  return costs;
}

const Registration registration([](Napi::Object exports) {
  define(exports, "sortRecords", sortRecords);
  define(exports, "scoreTokens", scoreTokens);
});

}  // namespace
}  // namespace longhand::binding
