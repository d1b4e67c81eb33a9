// Stands in for the parts of the C++ runtime that need an operating system or an unwinder.
#include <new>
#include <typeinfo>

#include "errors.h"
#include "simd/level.h"

// Throws a LonghandError in JavaScript. That runs no destructor, so the caller gives up the instance.
extern "C" [[noreturn]] __attribute__((import_module("longhand"), import_name("fail"))) void fail(
    const char* code, const char* message);

// The decoding core never catches, so every `throw` can go straight to JavaScript.
extern "C" void* __cxa_allocate_exception(size_t bytes) noexcept { return ::operator new(bytes); }

extern "C" void __cxa_throw(void* thrown, const std::type_info* type, void (*)(void*)) {
  const bool expected = *type == typeid(longhand::Error);
  fail(expected ? static_cast<longhand::Error*>(thrown)->code() : "LIMIT",
       static_cast<std::exception*>(thrown)->what());
}

// The library's own would print, and so need WASI.
extern "C" void abort_message(const char* message, ...) { fail("BACKEND", message); }

namespace longhand {

[[maybe_unused]] const auto earlierHandler = std::set_new_handler([] { fail("LIMIT", "out of memory"); });

// An engine has 128-bit SIMD or refuses the whole module, so there is nothing to choose.
simd::Level simd::chosenLevel() { return Level::kBaseline; }

}  // namespace longhand
