#include <optional>
#include <vector>

#include "binding/napi/arrays.h"
#include "binding/napi/module.h"
#include "binding/napi/values.h"
#include "decode/fst/compose.h"
#include "decode/fst/path-search.h"

namespace longhand::binding {
namespace {

Transducer toTransducer(Napi::Value value) {
  const auto object = toObject(value, "transducer");
  const Napi::Value finals = object.Get("finals"), arcs = object.Get("arcs");
  return {toSpan<const Cost>(finals, "finals"), toSpan<const int32_t>(arcs, "arcs")};
}

Napi::Value fromTransducer(Napi::Env env, const Transducer& transducer) {
  std::vector<Cost> finals;
  for (StateId state = 0; state < transducer.stateCount(); ++state)
    finals.push_back(transducer.finalCost(state));
  std::vector<int32_t> arcs;
  for (ArcId id = 0; id < transducer.arcCount(); ++id) {
    const Arc& arc = transducer.arc(id);
    arcs.insert(arcs.end(), {static_cast<int32_t>(transducer.source(id)), arc.input, arc.output, arc.cost,
                             static_cast<int32_t>(arc.next)});
  }
  auto object = Napi::Object::New(env);
  object.Set("finals", toTypedArray(env, finals));
  object.Set("arcs", toTypedArray(env, arcs));
  return object;
}

Napi::Value composeTransducers(const Napi::CallbackInfo& info) {
  return fromTransducer(info.Env(), compose(toTransducer(info[0]), toTransducer(info[1])));
}

Napi::Value searchLattices(const Napi::CallbackInfo& info) {
  const Napi::Env env = info.Env();
  const auto lattices = fromArray(info[0], "lattices", toTransducer);
  const auto count = toInteger(info[1], "count", 1u, kMaxPaths);
  const auto weight = toInteger(info[3], "weight", 0, kMaxWeight);
  std::optional<LanguageModel> model;
  if (!info[2].IsUndefined()) model.emplace(toSpan<const uint8_t>(info[2], "model"));
  PathSearch search;
  return toArray(env, lattices, [&](const Transducer& lattice) {
    const uint32_t found = search.find(lattice, count, model ? &*model : nullptr, weight);
    auto paths = Napi::Array::New(env, found);
    for (uint32_t index = 0; index < found; ++index) {
      auto path = Napi::Object::New(env);
      path.Set("cost", static_cast<double>(search.cost(index)));
      path.Set("arcs", toTypedArray(env, search.arcs(index)));
      paths.Set(index, path);
    }
    return paths;
  });
}

const Registration registration([](Napi::Object exports) {
  define(exports, "composeTransducers", composeTransducers);
  define(exports, "searchLattices", searchLattices);
});

}  // namespace
}  // namespace longhand::binding
