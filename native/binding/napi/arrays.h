#pragma once

#include <napi.h>

#include <vector>

#include "binding/napi/values.h"

// Conversions between JavaScript arrays and vectors, item by item.
namespace longhand::binding {

template <typename Convert>
auto fromArray(Napi::Value value, const char* name, Convert convert) {
  if (!value.IsArray()) reject("an array", name);
  const auto array = value.As<Napi::Array>();
  std::vector<decltype(convert(value))> items;
  for (uint32_t index = 0; index < array.Length(); ++index) items.push_back(convert(array.Get(index)));
  return items;
}

template <typename Item, typename Convert>
Napi::Array toArray(Napi::Env env, const std::vector<Item>& items, Convert convert) {
  auto array = Napi::Array::New(env, items.size());
  for (uint32_t index = 0; index < items.size(); ++index) array.Set(index, convert(items[index]));
  return array;
}

}  // namespace longhand::binding
