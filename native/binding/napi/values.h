#pragma once

#include <napi.h>

#include <algorithm>
#include <cstdint>
#include <new>
#include <string>
#include <type_traits>

#include "errors.h"
#include "span.h"

// Checked conversions between JavaScript values and the core's types.
namespace longhand::binding {

template <typename T>
constexpr napi_typedarray_type arrayType() {
  if constexpr (std::is_same_v<T, uint8_t>) return napi_uint8_array;
  if constexpr (std::is_same_v<T, uint16_t>) return napi_uint16_array;
  if constexpr (std::is_same_v<T, uint32_t>) return napi_uint32_array;
  if constexpr (std::is_same_v<T, int32_t>) return napi_int32_array;
  if constexpr (std::is_same_v<T, float>) return napi_float32_array;
  if constexpr (std::is_same_v<T, double>) return napi_float64_array;
}

[[noreturn]] inline void reject(const char* expected, const char* name) {
  throw Error("USAGE", std::string("expected ") + expected + " for " + name);
}

// The view lasts as long as the array does: hold a reference to it to keep the view past the call.
template <typename T>
Span<T> toSpan(Napi::Value value, const char* name) {
  using Element = std::remove_const_t<T>;
  if (!value.IsTypedArray() || value.As<Napi::TypedArray>().TypedArrayType() != arrayType<Element>()) {
    reject("a typed array of the right kind", name);
  }
  auto array = value.As<Napi::TypedArrayOf<Element>>();
  return {array.Data(), array.ElementLength()};
}

inline double toNumber(Napi::Value value, const char* name, double least, double most) {
  if (!value.IsNumber()) reject("a number", name);
  const double number = value.As<Napi::Number>().DoubleValue();
  if (!(number >= least && number <= most)) reject("a number in range", name);
  return number;
}

template <typename T>
T toInteger(Napi::Value value, const char* name, T least, T most) {
  return static_cast<T>(toNumber(value, name, static_cast<double>(least), static_cast<double>(most)));
}

inline Napi::Object toObject(Napi::Value value, const char* name) {
  if (!value.IsObject()) reject("an object", name);
  return value.As<Napi::Object>();
}

inline Napi::String toString(Napi::Value value, const char* name) {
  if (!value.IsString()) reject("a string", name);
  return value.As<Napi::String>();
}

// Where memory runs out, napi_create_arraybuffer ends the process. JavaScript's constructor throws.
template <typename T>
Napi::TypedArrayOf<T> newTypedArray(Napi::Env env, size_t length) {
  const auto construct = env.Global().Get("ArrayBuffer").As<Napi::Function>();
  try {
    const Napi::Object buffer =
        construct.New({Napi::Number::New(env, static_cast<double>(length * sizeof(T)))});
    return Napi::TypedArrayOf<T>::New(env, length, buffer.As<Napi::ArrayBuffer>(), 0, arrayType<T>());
  } catch (const Napi::Error&) {
    throw std::bad_alloc();
  }
}

template <typename Container>
auto toTypedArray(Napi::Env env, const Container& values) {
  using Element = std::remove_const_t<std::remove_pointer_t<decltype(values.data())>>;
  auto array = newTypedArray<Element>(env, values.size());
  std::copy(values.begin(), values.end(), array.Data());
  return array;
}

}  // namespace longhand::binding
