#include <cstring>
#include <memory>

#include "binding/module.h"
#include "binding/text.h"
#include "decode/batch-decoder.h"
#include "decode/margin.h"
#include "parallel.h"

namespace longhand::binding {
namespace {

PackedTables holdTables(HeldArrays& arrays, Napi::Object tables) {
  const auto hold = [&](const char* name) { return arrays.hold<uint8_t>(tables, name); };
  return {hold("lexicon"), hold("scorer"), hold("lm"), hold("channel"), hold("trie")};
}

BatchSettings toSettings(Napi::Object settings) {
  return {toInteger(settings.Get("kinds"), "kinds", 0u, 15u),
          toInteger(settings.Get("minMargin"), "minMargin", -kMaxMargin, kMaxMargin),
          toInteger(settings.Get("threads"), "threads", 1u, kMaxThreads)};
}

// Each call under way holds a share of it, so closing frees nothing that is in use.
struct OpenDecoder {
  explicit OpenDecoder(const Napi::CallbackInfo& info)
      : decoder{holdTables(arrays, toObject(info[0], "tables")), arrays.holdAlphabet(info[1]),
                toSettings(toObject(info[2], "settings"))} {}

  HeldArrays arrays;
  BatchDecoder decoder;
};

Napi::Value toFields(Napi::Env env, const std::vector<Rewrite>& rewrites) {
  static_assert(sizeof(Rewrite) == 7 * sizeof(int32_t));
  auto fields = Napi::Int32Array::New(env, 7 * rewrites.size());
  if (!rewrites.empty()) std::memcpy(fields.Data(), rewrites.data(), fields.ByteLength());
  return fields;
}

class DecodeWorker : public Napi::AsyncWorker {
 public:
  DecodeWorker(Napi::Env env, std::shared_ptr<OpenDecoder> open, Batch batch)
      : AsyncWorker(env), open_(std::move(open)), batch_(std::move(batch)), result_(env) {}

  Napi::Promise promise() const { return result_.Promise(); }

 private:
  void Execute() override {
    try {
      rewrites_ = open_->decoder.decode(batch_);
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  void OnOK() override {
    if (failure_) return result_.Reject(toJsError(Env(), failure_).Value());
    result_.Resolve(toFields(Env(), rewrites_));
  }

  std::shared_ptr<OpenDecoder> open_;
  Batch batch_;
  Napi::Promise::Deferred result_;
  std::vector<Rewrite> rewrites_;
  std::exception_ptr failure_;
};

Napi::Value batchDecoder(const Napi::CallbackInfo& info) {
  const auto slot = std::make_shared<std::shared_ptr<OpenDecoder>>(std::make_shared<OpenDecoder>(info));
  const auto open = [slot] {
    if (!*slot) throw Error("CLOSED", "the decoder is closed");
    return *slot;
  };
  auto object = Napi::Object::New(info.Env());
  define(object, "decode", [open](const Napi::CallbackInfo& call) {
    return toFields(call.Env(), open()->decoder.decode(toBatch(call[0])));
  });
  define(object, "decodeAsync", [open](const Napi::CallbackInfo& call) {
    auto* worker = new DecodeWorker(call.Env(), open(), toBatch(call[0]));  // It deletes itself when done.
    worker->Queue();
    return worker->promise();
  });
  define(object, "close", [slot](const Napi::CallbackInfo& call) {
    slot->reset();
    return call.Env().Undefined();
  });
  return object;
}

const Registration registration([](Napi::Object exports) { define(exports, "batchDecoder", batchDecoder); });

}  // namespace
}  // namespace longhand::binding
