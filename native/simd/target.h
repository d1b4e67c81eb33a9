#pragma once

// Functions defined between LONGHAND_TARGET_BEGIN and LONGHAND_TARGET_END may use the named instructions.
// Only templates over an instruction set belong there. Any other inline function, the standard library's
// included, must be defined before: the linker keeps one copy of it, for every CPU.

#define LONGHAND_PRAGMA(text) _Pragma(#text)

#ifdef __clang__
#define LONGHAND_TARGET_BEGIN(features) \
  LONGHAND_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define LONGHAND_TARGET_END LONGHAND_PRAGMA(clang attribute pop)
#else
#define LONGHAND_TARGET_BEGIN(features) \
  LONGHAND_PRAGMA(GCC push_options) LONGHAND_PRAGMA(GCC target(features))
#define LONGHAND_TARGET_END LONGHAND_PRAGMA(GCC pop_options)
#endif

#ifdef __GNUC__
// An array of vectors stays in registers only if every loop over it is unrolled.
#define LONGHAND_UNROLL LONGHAND_PRAGMA(GCC unroll 32)
#define LONGHAND_INLINE __attribute__((always_inline))
#define LONGHAND_NOINLINE __attribute__((noinline))
#define LONGHAND_OPAQUE(value) asm("" : "+r"(value))
#define LONGHAND_PREFETCH(address) __builtin_prefetch(address)
#else
#define LONGHAND_UNROLL
#define LONGHAND_INLINE
#define LONGHAND_NOINLINE
#define LONGHAND_OPAQUE(value)
#define LONGHAND_PREFETCH(address) static_cast<void>(address)
#endif
