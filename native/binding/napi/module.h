#pragma once

#include <napi.h>

#include <exception>
#include <utility>

namespace longhand::binding {

// A static instance in a binding file adds that file's functions to the addon's exports.
struct Registration {
  explicit Registration(void (*addExports)(Napi::Object exports));
};

// The JavaScript error for a C++ exception: a LonghandError where the cause is one that we expect.
Napi::Error toJsError(Napi::Env env, const std::exception_ptr& failure);

// Sets object[name] to a function from which no C++ exception escapes.
template <typename Body>
void define(Napi::Object object, const char* name, Body body) {
  auto guarded = [body = std::move(body)](const Napi::CallbackInfo& info) -> Napi::Value {
    try {
      return body(info);
    } catch (...) {
      throw toJsError(info.Env(), std::current_exception());
    }
  };
  object.Set(name, Napi::Function::New(object.Env(), std::move(guarded), name));
}

}  // namespace longhand::binding
