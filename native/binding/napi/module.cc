#include "binding/napi/module.h"

#include <new>
#include <vector>

#include "errors.h"
#include "parallel.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace longhand::binding {
namespace {

std::vector<void (*)(Napi::Object)>& registrations() {
  static std::vector<void (*)(Napi::Object)> all;
  return all;
}

Napi::Error longhandError(Napi::Env env, const char* code, const char* message) {
  const auto* errorClass = env.GetInstanceData<Napi::FunctionReference>();
  if (errorClass == nullptr) return Napi::Error::New(env, message);
  return {env, errorClass->New({Napi::String::New(env, code), Napi::String::New(env, message)})};
}

// glibc reserves an arena for each thread that allocates, until a limit on address space is reached and V8
// aborts. So where the limit is tight, threads share the arenas that there are.
void spareAddressSpace() {
#ifdef __GLIBC__
  constexpr size_t kThreadsOfNode = 16;
  if (affordableThreads(kThreadsOfNode) < kThreadsOfNode) mallopt(M_ARENA_MAX, 1);
#endif
}

Napi::Object initialize(Napi::Env, Napi::Object exports) {
  spareAddressSpace();
  define(exports, "setErrorClass", [](const Napi::CallbackInfo& info) {
    requireArgument(info[0].IsFunction(), "expected a class");
    delete info.Env().GetInstanceData<Napi::FunctionReference>();
    info.Env().SetInstanceData(new Napi::FunctionReference(Napi::Persistent(info[0].As<Napi::Function>())));
    return info.Env().Undefined();
  });
  for (const auto addExports : registrations()) addExports(exports);
  return exports;
}

}  // namespace

Registration::Registration(void (*addExports)(Napi::Object)) { registrations().push_back(addExports); }

Napi::Error toJsError(Napi::Env env, const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const Napi::Error& error) {
    return error;
  } catch (const Error& error) {
    return longhandError(env, error.code(), error.what());
  } catch (const std::bad_alloc&) {
    return longhandError(env, "LIMIT", "out of memory");
  } catch (const std::exception& error) {
    return Napi::Error::New(env, error.what());
  }
}

NODE_API_MODULE(longhand, initialize)

}  // namespace longhand::binding
