#include <cstring>
#include <memory>
#include <type_traits>

#include "binding/napi/module.h"
#include "binding/napi/text.h"
#include "decode/batch-decoder.h"
#include "decode/splice.h"
#include "parallel.h"

namespace longhand::binding {
namespace {

PackedTables holdTables(HeldArrays& arrays, Napi::Object tables) {
  PackedTables packed;
  for (size_t table = 0; table < kTableNames.size(); ++table)
    packed.sections[table] = arrays.hold<uint8_t>(tables, kTableNames[table]);
  if (!tables.Get("layer").IsUndefined()) packed.layer = arrays.hold<uint8_t>(tables, "layer");
  return packed;
}

DecodeSettings toSettings(Napi::Value kinds, Napi::Value minMargin) {
  return {toInteger(kinds, "kinds", 0u, 255u), toInteger(minMargin, "minMargin", -kMaxMargin, kMaxMargin)};
}

// Each call under way holds a share of it, so closing frees nothing that is in use.
struct OpenDecoder {
  explicit OpenDecoder(const Napi::CallbackInfo& info)
      : decoder{holdTables(arrays, toObject(info[0], "tables")), arrays.holdAlphabet(info[1]),
                toInteger(info[2], "threads", 1u, kMaxThreads)} {}

  HeldArrays arrays;
  BatchDecoder decoder;
  // Reused by decodeInto, which only the JavaScript thread calls.
  std::u16string text;
  std::vector<Rewrite> rewrites;
};

static_assert(sizeof(Rewrite) == kFields * sizeof(int32_t));

void copyFields(const std::vector<Rewrite>& rewrites, Span<int32_t> fields) {
  requireArgument(kFields * rewrites.size() <= fields.size(), "expected room for every rewrite");
  if (!rewrites.empty()) std::memcpy(fields.data(), rewrites.data(), rewrites.size() * sizeof(Rewrite));
}

Napi::Value toFields(Napi::Env env, const std::vector<Rewrite>& rewrites) {
  auto fields = newTypedArray<int32_t>(env, kFields * rewrites.size());
  copyFields(rewrites, {fields.Data(), fields.ElementLength()});
  return fields;
}

Napi::Value decodeInto(OpenDecoder& open, const Napi::CallbackInfo& call) {
  const Span<int32_t> fields = toSpan<int32_t>(call[0], "fields");
  readString(call[1], "text", open.text);
  open.rewrites.clear();
  open.decoder.decode({open.text.data(), open.text.size()}, toSettings(call[2], call[3]), open.rewrites);
  copyFields(open.rewrites, fields);
  return Napi::Number::New(call.Env(), static_cast<double>(kFields * open.rewrites.size()));
}

Napi::Value toValue(Napi::Env env, const std::vector<Rewrite>& rewrites) { return toFields(env, rewrites); }

Napi::Value toValue(Napi::Env env, const Spliced& spliced) {
  auto object = Napi::Object::New(env);
  object.Set("text", Napi::String::New(env, spliced.text));
  object.Set("left", toTypedArray(env, spliced.left));
  object.Set("fields", toFields(env, spliced.rewrites));
  return object;
}

// Runs work(decoder) on a thread of the pool, and deletes itself when done.
template <typename Work>
class DecodeWorker : public Napi::AsyncWorker {
 public:
  DecodeWorker(Napi::Env env, std::shared_ptr<OpenDecoder> open, Work work)
      : AsyncWorker(env), open_(std::move(open)), work_(std::move(work)), promised_(env) {}

  Napi::Promise start() {
    Queue();
    return promised_.Promise();
  }

 private:
  void Execute() override {
    try {
      result_ = work_(open_->decoder);
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  void OnOK() override {
    try {
      if (failure_) std::rethrow_exception(failure_);
      promised_.Resolve(toValue(Env(), result_));
    } catch (...) {
      promised_.Reject(toJsError(Env(), std::current_exception()).Value());
    }
  }

  std::shared_ptr<OpenDecoder> open_;
  Work work_;
  Napi::Promise::Deferred promised_;
  std::invoke_result_t<Work, BatchDecoder&> result_;
  std::exception_ptr failure_;
};

template <typename Work>
Napi::Promise inPool(Napi::Env env, std::shared_ptr<OpenDecoder> open, Work work) {
  return (new DecodeWorker<Work>(env, std::move(open), std::move(work)))->start();
}

Napi::Value batchDecoder(const Napi::CallbackInfo& info) {
  const auto slot = std::make_shared<std::shared_ptr<OpenDecoder>>(std::make_shared<OpenDecoder>(info));
  const auto open = [slot] {
    if (!*slot) throw Error("CLOSED", "the decoder is closed");
    return *slot;
  };
  auto object = Napi::Object::New(info.Env());
  define(object, "decode", [open](const Napi::CallbackInfo& call) {
    return toFields(call.Env(), open()->decoder.decode(toBatch(call[0]), toSettings(call[1], call[2])));
  });
  define(object, "decodeInto", [open](const Napi::CallbackInfo& call) { return decodeInto(*open(), call); });
  define(object, "decodeAsync", [open](const Napi::CallbackInfo& call) {
    const DecodeSettings settings = toSettings(call[1], call[2]);
    return inPool(call.Env(), open(), [batch = toBatch(call[0]), settings](BatchDecoder& decoder) {
      return decoder.decode(batch, settings);
    });
  });
  define(object, "spliceAsync", [open](const Napi::CallbackInfo& call) {
    const DecodeSettings settings = toSettings(call[1], call[2]);
    std::u16string text;
    readString(call[0], "block", text);
    return inPool(call.Env(), open(), [block = std::move(text), settings](BatchDecoder& decoder) {
      return splice(decoder, block, settings);
    });
  });
  define(object, "close", [slot](const Napi::CallbackInfo& call) {
    slot->reset();
    return call.Env().Undefined();
  });
  return object;
}

Napi::Value describeOptions(const Napi::CallbackInfo& info) {
  HeldArrays arrays;
  BatchDecoder decoder(holdTables(arrays, toObject(info[0], "tables")), arrays.holdAlphabet(info[1]),
                       toInteger(info[3], "threads", 1u, kMaxThreads));
  return toTypedArray(info.Env(), decoder.describe(toBatch(info[2])));
}

const Registration registration([](Napi::Object exports) {
  define(exports, "batchDecoder", batchDecoder);
  define(exports, "describeOptions", describeOptions);
});

}  // namespace
}  // namespace longhand::binding
