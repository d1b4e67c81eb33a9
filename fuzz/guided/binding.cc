// libFuzzer for a target in JavaScript, as two more exports of an addon. instrument.mjs counts its branches.
#if __has_include(<napi.h>)
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "binding/napi/module.h"

extern "C" int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*run)(const uint8_t* data, size_t size));

namespace longhand::binding {
namespace {

alignas(8) __attribute__((used, section("__libfuzzer_extra_counters"))) uint8_t counters[4096];
const Napi::Function* target = nullptr;

int runTarget(const uint8_t* data, size_t size) {
  const Napi::Env env = target->Env();
  const Napi::HandleScope scope(env);
  try {
    target->Call({Napi::String::New(env, reinterpret_cast<const char*>(data), size)});
  } catch (const Napi::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    std::abort();
  }
  return 0;
}

// Takes a function of one string, and libFuzzer's command line. It ends the process.
Napi::Value runFuzzer(const Napi::CallbackInfo& info) {
  const auto function = info[0].As<Napi::Function>();
  target = &function;
  std::vector<std::string> arguments;
  for (size_t index = 1; index < info.Length(); ++index) arguments.push_back(info[index].ToString());
  std::vector<char*> pointers;
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  int count = static_cast<int>(pointers.size());
  char** first = pointers.data();
  std::exit(LLVMFuzzerRunDriver(&count, &first, runTarget));
}

const Registration registration([](Napi::Object exports) {
  exports.Set("branchCounters", Napi::ArrayBuffer::New(exports.Env(), counters, sizeof counters));
  define(exports, "runFuzzer", runFuzzer);
});

}  // namespace
}  // namespace longhand::binding
#endif
