#pragma once

#include <vector>

#include "binding/napi/values.h"
#include "text/alphabet.h"
#include "text/batch.h"

namespace longhand::binding {

// Views of typed arrays, which it keeps from being collected. Destroy it on the JavaScript thread.
class HeldArrays {
 public:
  template <typename T>
  Span<const T> hold(Napi::Object owner, const char* name) {
    const Napi::Value array = owner.Get(name);
    const Span<const T> view = toSpan<const T>(array, name);
    references_.push_back(Napi::Persistent(array.As<Napi::Object>()));
    return view;
  }

  Alphabet holdAlphabet(Napi::Value value) {
    const Napi::Object tables = toObject(value, "alphabet");
    return {hold<uint8_t>(tables, "kinds"), hold<uint16_t>(tables, "folded")};
  }

 private:
  std::vector<Napi::ObjectReference> references_;
};

// Reuses the memory of `text`.
inline void readString(Napi::Value value, const char* name, std::u16string& text) {
  size_t length = 0;
  if (napi_get_value_string_utf16(value.Env(), value, nullptr, 0, &length) != napi_ok)
    reject("a string", name);
  text.resize(length);
  napi_get_value_string_utf16(value.Env(), value, text.data(), length + 1, nullptr);
}

// A copy, which other threads may read.
inline Batch toBatch(Napi::Value value) {
  const Napi::Object batch = toObject(value, "batch");
  std::u16string texts = toString(batch.Get("texts"), "texts").Utf16Value();
  const auto ends = toSpan<const uint32_t>(batch.Get("ends"), "ends");
  return {std::move(texts), {ends.begin(), ends.end()}};
}

}  // namespace longhand::binding
