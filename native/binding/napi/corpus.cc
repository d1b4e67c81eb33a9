#include <memory>
#include <optional>

#include "binding/napi/module.h"
#include "binding/napi/text.h"
#include "train/corpus/census.h"

namespace longhand::binding {
namespace {

struct OpenCensus {
  Census& get() {
    if (!census) throw Error("CLOSED", "the census is closed");
    return *census;
  }

  HeldArrays arrays;
  std::optional<Census> census;
};

Napi::Value census(const Napi::CallbackInfo& info) {
  const auto open = std::make_shared<OpenCensus>();
  open->census.emplace(open->arrays.holdAlphabet(info[0]), toBatch(info[1]), toBatch(info[2]),
                       toInteger(info[3], "maxTypes", 1u, 1u << 24));
  auto object = Napi::Object::New(info.Env());
  define(object, "read", [open](const Napi::CallbackInfo& call) {
    const Batch batch = toBatch(call[0]);
    return toTypedArray(call.Env(), open->get().read(batch, call[1].ToBoolean()));
  });
  define(object, "tallies", [open](const Napi::CallbackInfo& call) {
    const auto& usage = open->get().usage();
    const size_t count = usage.size() * sizeof(Census::Usage) / sizeof(double);
    return toTypedArray(call.Env(), Span<const double>(reinterpret_cast<const double*>(usage.data()), count));
  });
  define(object, "word", [open](const Napi::CallbackInfo& call) {
    const double last = static_cast<double>(open->get().usage().size()) - 1;
    const Text word = open->get().word(static_cast<WordId>(toNumber(call[0], "id", 0, last)));
    return Napi::String::New(call.Env(), word.data(), word.size());
  });
  define(object, "close", [open](const Napi::CallbackInfo& call) {
    open->census.reset();
    return call.Env().Undefined();
  });
  return object;
}

const Registration registration([](Napi::Object exports) { define(exports, "census", census); });

}  // namespace
}  // namespace longhand::binding
